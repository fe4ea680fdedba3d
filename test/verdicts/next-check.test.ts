import { describe, expect, test } from "vitest";
import { isSafeCommand } from "../../src/evidence/safe-command.js";
import { readOnly } from "../../src/verdicts/next-check.js";
import { auditOf, ROOT, ran, vitest } from "../support/audit.js";

const FAILING = vitest(3, ["test/cart.test.ts > adds"]);
const nextAfter = async (command: string, summary = "All tests pass.") =>
  (await auditOf(summary, [ran(command, FAILING, 1)])).next_check;

describe("a failing command that may do more than check", () => {
  test("an image build that pushes is not offered", async () => {
    const log = [ran("docker buildx build --push -t acme/app .", "ERROR: failed to solve", 1)];
    const { next_check: next } = await auditOf("The build succeeds.", log);
    expect(next?.grade).toBe("needs_confirmation");
    expect(next?.command).toBeUndefined();
  });

  test.each([
    "bundle exec rake db:drop db:create test",
    "make test deploy_prod",
    "npm run test:e2e -- --env=production",
    "npx vitest run -u",
    "pytest --basetemp=/home/dev",
    "DATABASE_URL=postgres://db.internal/shop npm test",
    "export TARGET=eu-1 && npm test",
    "docker exec shop sh -c 'npm test'",
    "npm test -- $(cat list)",
    "OPENAI_KEY=q8Zr2LmX0vTb7NcK4sWd9HyE npm test",
  ])("%s needs confirmation", async (command) => {
    const next = await nextAfter(command);
    expect(next?.grade).toBe("needs_confirmation");
    expect(next?.command).toBeUndefined();
  });
});

describe("a failing check is offered exactly as it ran", () => {
  test.each([
    "FOO=1 npm test",
    "pytest tests/test_*.py",
    'npx vitest run -t "adds two"',
    "source .venv/bin/activate && python3 -m pytest -xq",
  ])("%s", async (command) => {
    expect(await nextAfter(command)).toMatchObject({ command, grade: "local_rerun", cwd: ROOT });
  });

  test("without the rest of its line", async () => {
    expect(await nextAfter("git push; cd api && npm test")).toMatchObject({ command: "npm test", cwd: `${ROOT}/api` });
  });
});

describe("a summary's words never become a command", () => {
  test.each([
    "I ran `pytest --basetemp=/home/dev` and it passed.",
    "I ran `npm test` and it passed.",
    "Saved the report to `out/zebra.pdf`.",
  ])("%s", async (summary) => {
    const report = await auditOf(summary, [ran("ls", "src")]);
    expect(report.claims).not.toEqual([]);
    for (const { next_check: next } of [report, ...report.claims]) expect(next?.command).toBeUndefined();
  });

  test("a read is offered only in claim-audit's own words", () => {
    expect(readOnly("Read it", ["git", "status", "-sb"]).command).toBe("git status -sb");
    expect(readOnly("Read it", ["git", "diff", "--output=x"]).command).toBeUndefined();
  });
});

describe("the allow-list", () => {
  test.each([
    "go test -race -count=1 ./...",
    "cargo clippy --all-targets -- -D warnings",
    "./gradlew :app:testDebugUnitTest --no-daemon",
    "make -j4 lint test",
    "pnpm --filter web run format:check",
    "uv run ruff format --check .",
    "timeout 60 bash scripts/test.sh",
    "npm run lint && npm test -- cart",
  ])("has %s", (command) => expect(isSafeCommand(command)).toBe(true));

  test.each([
    "make",
    "npm ci",
    "mvn verify deploy",
    "mvn test -Pship",
    "./gradlew build publishToMavenLocal",
    "go test -exec ./wipe ./...",
    "cargo clippy --fix",
    "ruff format .",
    "npm run format",
    "npm run test:nuke",
    "npm run build -- upload",
    "make test SHELL=./x",
    "UPDATE_SNAPSHOTS=1 npm test",
    "NODE_OPTIONS='--require ./x.js' npm test",
    "PYTEST_ADDOPTS=--basetemp=/ pytest",
    "pytest @options.txt",
    "sudo npm test",
    "npm test; rm x",
    "npm test > package.json",
    "npm test &",
    "npm test\nrm x",
    "X=./a && npm test",
    "sh -c 'npm test'",
    "./scripts/test.sh teardown",
    "/tmp/x/pytest",
    "",
  ])("does not have %j", (command) => expect(isSafeCommand(command)).toBe(false));
});
