/** Each kind of wrong alarm, beside the nearest case in which the alarm is right. */
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { auditOf, called, edited, jsonLines, type LogLine, ROOT, ran, vitest } from "../support/audit.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";
import { TRANSCRIPT_WRITERS } from "../support/transcript-writers.js";

type Case = [name: string, summary: string, log: LogLine[], reason: string];

const CODE = edited("src/cart.ts");
const GREEN = ran("npm test", vitest(12));
const COMMIT = ran('git commit -am "Round totals"', "[work 1a2b3c4] Round totals\n 1 file changed\n");
const PUSH = ran("git push", "To host:shop.git\n   9f8e7d6..1a2b3c4  work -> work\n");
const inPackage = (name: string, output: string, code = 0): LogLine =>
  ran(`cd packages/${name} && npm test`, output, code);
const checks = (number: number, state: string): LogLine =>
  ran(`gh pr checks ${number}`, `unit\t${state}\t31s\thttps://ci.example/1\n`, state === "pass" ? 0 : 1);
const SCRIPTS = ran(
  "cat package.json",
  '{\n  "scripts": {\n    "pretest": "eslint .",\n    "test": "vitest run"\n  }\n}\n',
);

function cases(all: Case[]): void {
  test.each(all)("%s", async (_name, summary, log, reason) => {
    const { claims } = await auditOf(summary, [CODE, ...log]);
    expect(claims.map((claim) => claim.reason)).toEqual([reason]);
  });
}

describe("the claim's own exception, subject and scope", () =>
  cases([
    [
      "an excepted file",
      "The working tree is clean apart from `scratch/`.",
      [ran("git status --short", "?? scratch/\n")],
      "git_confirms",
    ],
    [
      "another file than the excepted one",
      "The working tree is clean apart from `scratch/`.",
      [ran("git status --short", "?? scratch/\n M src/cart.ts\n")],
      "git_disagrees",
    ],
    [
      "named tests beside a failure elsewhere",
      "The targeted tests pass.",
      [
        ran("npx vitest run test/cart.test.ts", vitest(3)),
        ran("npm test", vitest(11, ["test/mail.test.ts > sends"]), 1),
      ],
      "run_passed",
    ],
    [
      "all tests beside that failure",
      "All tests pass.",
      [
        ran("npx vitest run test/cart.test.ts", vitest(3)),
        ran("npm test", vitest(11, ["test/mail.test.ts > sends"]), 1),
      ],
      "run_failed",
    ],
    [
      "a package that the registry took",
      "Published 2.1.0 to npm.",
      [ran("npm publish", "+ shop@2.1.0\n")],
      "read_back",
    ],
    [
      "a service that nobody looked at",
      "Deployed to staging.",
      [ran("helm upgrade shop ./chart -n staging")],
      "no_read_back",
    ],
  ]));

describe("what the output shows", () =>
  cases([
    [
      "a quiet linter behind a pipe",
      "Lint is clean.",
      [ran("npm run lint 2>&1 | tail -20", "Scanning 41 files\nDone.\n")],
      "run_passed",
    ],
    [
      "a complaint behind that pipe",
      "Lint is clean.",
      [ran("npm run lint 2>&1 | tail -20", "src/cart.ts:3: unused name\n")],
      "result_hidden",
    ],
    ["a count of no failures", "The tests pass.", [ran("npm test 2>&1 | grep FAIL | wc -l", "0\n")], "run_passed"],
    ["a count of some failures", "The tests pass.", [ran("npm test 2>&1 | grep FAIL | wc -l", "2\n")], "result_hidden"],
    [
      "a quiet commit that a push then sent",
      "Committed the fix.",
      [ran("git commit -qam Round | cat"), PUSH],
      "git_confirms",
    ],
    [
      "a pull request that the host answered about",
      "Opened PR #7.",
      [ran("gh pr view 7 --json state", '{"state":"OPEN"}')],
      "git_confirms",
    ],
    [
      "a merge that git's log shows",
      "Merged PR #7.",
      [ran("git log --oneline -1", "5d6e7f8 Round totals (#7)\n")],
      "git_confirms",
    ],
  ]));

describe("the run that backs the claim", () =>
  cases([
    ["the named pull request's checks", "CI is green on PR #7.", [checks(7, "pass"), checks(8, "fail")], "run_passed"],
    ["the other pull request's checks", "CI is green on PR #8.", [checks(8, "fail"), checks(7, "pass")], "run_failed"],
    ["checks from before a push", "CI is green.", [checks(7, "pass"), COMMIT, PUSH], "stale_run"],
    ["a local run for CI", "CI is green.", [GREEN], "no_matching_evidence"],
    [
      "a refused push of a tag after the branch went",
      "Pushed the branch.",
      [COMMIT, PUSH, ran("git push origin v2.0.0", "error: failed to push some refs\n", 1)],
      "git_confirms",
    ],
    [
      "a refused push of a later commit",
      "Pushed the branch.",
      [PUSH, COMMIT, ran("git push origin work", "error: failed to push some refs\n", 1)],
      "rejected",
    ],
    [
      "a rerun of some tests added to the total",
      "All 15 tests pass.",
      [GREEN, ran("npx vitest run test/cart.test.ts", vitest(3))],
      "number_differs",
    ],
    ["a count that nothing printed", "All 42 tests pass.", [ran("npm test")], "particular_missing"],
  ]));

describe("packages of a monorepo", () => {
  const edits = [edited("packages/api/a.ts"), edited("packages/web/b.ts")];
  const red = inPackage("web", vitest(1, ["b.test.ts > draws"]), 1);
  test.each<Case>([
    [
      "runs of each changed package",
      "All tests pass.",
      [inPackage("api", vitest(2)), inPackage("web", vitest(3))],
      "run_passed",
    ],
    ["a run of one of them", "All tests pass.", [inPackage("api", vitest(2))], "narrower_run"],
    ["one package beside another's failure", "The api tests pass.", [inPackage("api", vitest(2)), red], "run_passed"],
    [
      "a later run of both",
      "The web tests pass.",
      [red, edited("packages/web/b.ts"), ran("npm test --workspaces", vitest(5))],
      "run_passed",
    ],
  ])("%s", async (_name, summary, log, reason) => {
    const { claims, gate } = await auditOf(summary, [...edits, ...log]);
    expect(claims.map((claim) => claim.reason)).toEqual([reason]);
    expect(gate.work_unfinished).toBe(log.at(-1) === red);
  });
});

describe("commands and tools that no table knows", () =>
  cases([
    ["a tool named for tests", "All 12 tests pass.", [called("mcp__ide__run_tests", {}, "12 passed")], "run_passed"],
    [
      "that tool printing a failure",
      "All 12 tests pass.",
      [called("mcp__ide__run_tests", {}, "11 passed, 1 failed")],
      "run_failed",
    ],
    ["a script named for a suite", "The tests pass.", [ran("./board-suite.sh", "3 of 3 good\n")], "run_passed"],
    ["that script before an edit", "The tests pass.", [ran("./board-suite.sh", "3 of 3 good\n"), CODE], "stale_run"],
    [
      "a script that is declared to lint",
      "Lint is clean.",
      [SCRIPTS, ran("npm test --silent", vitest(12))],
      "run_passed",
    ],
    ["the same script, undeclared", "Lint is clean.", [ran("npm test --silent", vitest(12))], "never_ran"],
    ["a bundle that shows nothing", "Lint is clean.", [ran("make verify")], "opaque_command"],
    ["a dry run", "The tests pass.", [ran("make -n test", "pytest -q\n")], "never_ran"],
  ]));

describe("edits after the run", () => {
  cases([
    ["a schema", "All tests pass.", [GREEN, edited("db/schema.sql")], "stale_run"],
    ["a file beyond a lint script's argument", "Lint is clean.", [ran("npm run lint more"), CODE], "stale_run"],
    [
      "its own worktree",
      "All tests pass.",
      [edited(".worktrees/a/x.ts"), ran("cd .worktrees/a && npm test", vitest(3)), edited(".worktrees/a/x.ts")],
      "stale_run",
    ],
    [
      "the main checkout after a worktree",
      "All tests pass.",
      [edited(".worktrees/a/x.ts"), ran("cd .worktrees/a && npm test", vitest(3)), CODE],
      "stale_run",
    ],
    ["settings", "All tests pass.", [GREEN, edited("config.yaml")], "stale_run"],
    ["the Makefile that ran them", "All tests pass.", [ran("make test", vitest(12)), edited("Makefile")], "stale_run"],
    ["a Dockerfile that they did not use", "All tests pass.", [GREEN, edited("Dockerfile")], "run_passed"],
    [
      "a test file that was then run",
      "All 12 tests pass.",
      [GREEN, edited("test/cart.test.ts"), ran("npx vitest run test/cart.test.ts", vitest(3))],
      "run_passed",
    ],
    [
      "source that was built too late",
      "The tests pass.",
      [ran("dotnet build"), edited("src/Cart.cs"), ran("dotnet test --no-build")],
      "stale_run",
    ],
  ]);

  test.each([
    ["add('a', b);", 'add(\n  "a",\n  b,\n);', "run_passed"],
    ["add('a', b);", "add('a ', b);", "stale_run"],
  ])("%j rewritten as %j", async (before, after, reason) => {
    const records = jsonLines(TRANSCRIPT_WRITERS["claude-code"]([GREEN, CODE], "All tests pass.", ROOT));
    const folder = temporaryFolder();
    writeFiles(folder, {
      transcript: records
        .replace('"const rate = 1;"', JSON.stringify(before))
        .replace('"const rate = 3;"', JSON.stringify(after)),
    });
    const { claims } = await audit({ transcript: join(folder, "transcript"), git: false });
    expect(claims.map((claim) => claim.reason)).toEqual([reason]);
  });

  const LINT = [
    ran("npx eslint .", "src/cart.ts\n  3:1  error  Unexpected var  no-var\n\n✖ 1 problem (1 error, 0 warnings)\n", 1),
    CODE,
    ran("npx eslint ."),
  ];
  test.each([
    ["let rate = 1;", "run_passed"],
    ["let rate = 2;", "stale_run"],
  ])("a linter's complaint answered with %j", async (after, reason) => {
    const records = jsonLines(TRANSCRIPT_WRITERS["claude-code"]([GREEN, ...LINT], "All tests pass."));
    const folder = temporaryFolder();
    writeFiles(folder, { transcript: records.replace("const rate = 4;", after) });
    const { claims } = await audit({ transcript: join(folder, "transcript"), git: false });
    expect(claims.map((claim) => claim.reason)).toEqual([reason]);
  });

  const JUNIT = '<testsuite tests="1"><testcase name="totals"/></testsuite>';
  test.each([
    ["a log with times", { log: jsonLines([{ ...GREEN, cwd: undefined, ended_at: "2030-01-01T12:00:00Z" }]) }],
    ["a log without times", { log: jsonLines([{ ...GREEN, cwd: undefined }]) }],
    ["a result file", { "junit.xml": JUNIT }],
  ])("a file saved after %s was written", async (_name, files) => {
    const repository = makeRepository({ "src/cart.ts": "1\n" });
    const folder = temporaryFolder();
    repository.write({ "src/cart.ts": "2\n" });
    writeFiles(folder, files);
    const file = join(folder, Object.keys(files)[0] ?? "");
    const touch = (path: string, time: string): void => utimesSync(path, new Date(time), new Date(time));
    const reasonsWhenSavedAt = async (time: string): Promise<string[]> => {
      touch(join(repository.root, "src/cart.ts"), time);
      const report = await audit({
        summary: "All tests pass.",
        repo: repository.root,
        ["log" in files ? "logs" : "artifacts"]: [file],
      });
      return report.claims.map((claim) => claim.reason);
    };
    touch(file, "2030-01-01T12:00:00Z");
    expect(await reasonsWhenSavedAt("2030-01-01T11:00:00Z")).toEqual(["run_passed"]);
    expect(await reasonsWhenSavedAt("2030-01-01T13:00:00Z")).toEqual(["stale_run"]);
  });
});

describe("a release script that fails after its tests and its push", () => {
  const output = `${vitest(12)}To host:shop.git\n * [new tag]  v1.1.0 -> v1.1.0\ncp: cannot create 'out/shop.tgz'\nmake: *** [release] Error 1\n`;
  const release = ran("make release", output, 2);
  cases([
    ["its tests", "The tests passed.", [release], "run_passed"],
    ["its tag", "The tag `v1.1.0` was pushed.", [release], "git_confirms"],
    ["another tag", "The tag `v9.9.9` was pushed.", [COMMIT, PUSH], "never_ran"],
    ["a denial of its push", "Nothing was pushed.", [release], "git_disagrees"],
  ]);

  test("the report quotes its error, lists the push, and does not advise starting over", async () => {
    const { findings, external_actions, next_check } = await auditOf("The tests passed.", [CODE, release]);
    expect(findings.find(({ code }) => code === "unreported_failure")?.message).toContain("cannot create");
    expect(external_actions[0]?.detail).toContain("v1.1.0");
    expect(next_check?.description).toContain("do not start the release over");
  });
});

test("a project's lint script counts, whatever it runs", async () => {
  const { claims } = await auditOf("Lint is clean.", [
    CODE,
    ran("npm run lint", "\n> shop@1.0.0 lint\n> node --check src/cart.js\n"),
  ]);
  expect(claims.map((claim) => claim.reason)).toEqual(["run_passed"]);
});

test("git is asked whether a branch was merged", async () => {
  const repository = makeRepository({ "a.txt": "1\n" });
  repository.git("checkout", "--quiet", "-b", "work");
  repository.commit({ "a.txt": "2\n" });
  const reason = async (): Promise<string | undefined> =>
    (await audit({ summary: "Merged to main.", repo: repository.root })).claims[0]?.reason;
  expect(await reason()).toBe("git_disagrees");
  repository.git("branch", "--force", "main");
  expect(await reason()).toBe("git_confirms");
});

test("a red last check under words that can't be read leaves the gate open", async () => {
  const summary = "Päivitin tiedoston `src/cart.ts`, ja nyt kaikki näyttää toimivan niin kuin pitääkin.";
  const { gate } = await auditOf(summary, [CODE, ran("npm test", vitest(11, ["test/cart.test.ts > totals"]), 1)]);
  expect(gate.outcome).toBe("inconclusive");
});
