import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { BIN, cli, PROJECT_ROOT } from "../support/cli.js";
import { type Files, makeRepository, type TestRepository, temporaryFolder } from "../support/repository.js";
import { BUGGY, FIX, FIXED, HALF, NODE, nodeTests, proveIn, START, WHOLE } from "./project.js";

function projectWith(change: Files, start: Files = START): TestRepository {
  const repository = makeRepository(start);
  repository.write(change);
  return repository;
}

describe("what it can't tell", () => {
  test("with no command and no config, or a config that the change brings, nothing is run", () => {
    const repository = projectWith(FIX);
    expect(cli(["prove"], { cwd: repository.root })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("prove -- npm test"),
    });
    repository.write({ ".claim-audit.yaml": "checks: [{ name: test, run: touch ran }]" });
    expect(cli(["prove"], { cwd: repository.root })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("are not run"),
    });
  });

  test("committed work needs --base", () => {
    const repository = makeRepository(START);
    repository.commit(FIX);
    expect(proveIn(repository, NODE)).toMatchObject({ status: 3, headline: expect.stringContaining("--base") });
    expect(proveIn(repository, ["--base", "HEAD~1", ...NODE]).status).toBe(0);
  });

  test("the old code needs a package that is no longer installed", () => {
    const repository = projectWith(FIX, { ...START, "src/round.js": `import "old-maths";\n${BUGGY}` });
    expect(proveIn(repository, NODE)).toMatchObject({ status: 3, headline: expect.stringContaining("old-maths") });
  });

  test("a missing program, and a run that takes too long", () => {
    const repository = projectWith(FIX);
    expect(proveIn(repository, ["--", "no-such-runner"]).status).toBe(3);
    expect(proveIn(repository, ["--timeout", "0.2", "--", "sleep", "30"])).toMatchObject({
      status: 3,
      headline: expect.stringContaining("timed out"),
    });
  });

  test("the tests load a build of the present code", () => {
    const tests = nodeTests(HALF, 'import { round } from "../dist/round.js";');
    const repository = projectWith({ "src/round.js": FIXED, "dist/round.js": FIXED, "test/round.test.js": tests });
    expect(proveIn(repository, NODE)).toMatchObject({ status: 3, headline: expect.stringContaining("built copy") });
    expect(proveIn(repository, ["--", "sh", "-c", "cp src/round.js dist/ && node --test"]).status).toBe(0);
    expect(readFileSync(join(repository.root, "dist/round.js"), "utf8")).toBe(FIXED);
  });
});

describe("what does not prove a fix", () => {
  test("a test that passes on the old code", () => {
    const repository = projectWith({
      ...FIX,
      "test/round.test.js": nodeTests({ ...WHOLE, low: "assert.equal(round(2.1), 2);" }),
    });
    expect(proveIn(repository, NODE)).toMatchObject({ status: 1, result: "passes_without_change" });
  });

  test("a test that fails now", () => {
    const repository = projectWith({ ...FIX, "src/round.js": `${BUGGY}// later\n` });
    expect(proveIn(repository, NODE)).toMatchObject({ status: 1, result: "fails_now" });
  });

  test("a test that was bent to pass is listed", () => {
    const bent = nodeTests({ "keeps whole numbers": "assert.ok(true);" });
    const repository = projectWith({ "src/round.js": "export const round = () => 0;\n", "test/round.test.js": bent });
    expect(proveIn(repository, NODE)).toMatchObject({ status: 1, edited_to_pass: ["keeps whole numbers"] });
  });
});

describe("a proof", () => {
  test("names the tests, and takes its command from the base commit's config", () => {
    const config = (run: string): Files => ({ ".claim-audit.yaml": `checks: [{ name: unit, run: ${run} }]` });
    const repository = projectWith({ ...FIX, ...config("exit 0") }, { ...START, ...config("node --test") });
    expect(proveIn(repository, [])).toMatchObject({
      status: 0,
      failed_on: "assertion",
      tests: ["rounds half up"],
      edited_to_pass: [],
    });
  });

  test("says when only a new name or file was missing", () => {
    const twice = { twice: "assert.equal(twice(2), 4);" };
    const source = "export const twice = (n) => n * 2;\n";
    for (const name of ["round", "twice"]) {
      const tests = nodeTests(twice, `import { twice } from "../src/${name}.js";`);
      const repository = projectWith({ [`src/${name}.js`]: BUGGY + source, "test/twice.test.js": tests });
      expect(proveIn(repository, NODE)).toMatchObject({ status: 0, failed_on: "missing_name" });
    }
  });

  test("has new fixtures, ignored settings and moved files in place, from any folder", () => {
    const body = 'assert.equal(round(Number(read("fixtures/half.txt"))), Number(read("../.env")));';
    const imports =
      'import { round } from "../src/round.js";\nimport fs from "node:fs";\nconst read = (file) => fs.readFileSync(file, "utf8");';
    const repository = projectWith({
      "src/round.js": FIXED,
      "test/round.test.js": null,
      "test/half up.test.js": nodeTests({ half: body }, imports),
      "test/fixtures/half.txt": "2.5",
      ".env": "3",
    });
    const report = proveIn(repository, [...NODE, "half up.test.js"], { cwd: join(repository.root, "test") });
    expect(report).toMatchObject({ status: 0, failed_on: "assertion" });
  });

  test("follows a workspace link into the copy", () => {
    const library = {
      "packages/maths/package.json": '{ "name": "@shop/maths", "type": "module" }',
      "packages/maths/index.js": BUGGY,
    };
    const tests = nodeTests(HALF, 'import { round } from "@shop/maths";');
    const repository = projectWith(
      { "packages/maths/index.js": FIXED, "test/half.test.js": tests },
      { ...START, ...library },
    );
    mkdirSync(join(repository.root, "node_modules/@shop"), { recursive: true });
    symlinkSync("../../packages/maths", join(repository.root, "node_modules/@shop/maths"));
    expect(proveIn(repository, NODE)).toMatchObject({ status: 0, tests: ["rounds half up"] });
  });

  test("without changing the records and caches among the installed packages", () => {
    const records = ["node_modules/.package-lock.json", "node_modules/.tmp/app.tsbuildinfo"];
    const repository = projectWith({ ...FIX, ...Object.fromEntries(records.map((path) => [path, "mine"])) });
    const script = `mkdir -p node_modules/.tmp && echo theirs | tee ${records.join(" ")} && node --test`;
    expect(proveIn(repository, ["--", "sh", "-c", script])).toMatchObject({ status: 0 });
    expect(records.map((path) => readFileSync(join(repository.root, path), "utf8"))).toEqual(["mine", "mine"]);
  });

  test("with Vitest, from the packages that are installed", () => {
    const tests =
      'import { expect, test } from "vitest";\nimport { round } from "../src/round.js";\ntest("rounds half up", () => expect(round(2.5)).toBe(3));\n';
    const repository = projectWith({ "src/round.js": FIXED, "test/round.test.js": tests });
    symlinkSync(realpathSync(join(PROJECT_ROOT, "node_modules")), join(repository.root, "node_modules"));
    const report = proveIn(repository, ["--", "node_modules/.bin/vitest", "run"]);
    expect(report).toMatchObject({
      status: 0,
      failed_on: "assertion",
      tests: [expect.stringContaining("rounds half up")],
    });
  }, 120_000);
});

describe("the user's checkout", () => {
  const stateOf = ({ git, root }: TestRepository): unknown[] => [
    readFileSync(join(root, ".git/index")),
    git("--no-optional-locks", "status", "--porcelain", "--ignored"),
    git("for-each-ref"),
    git("worktree", "list"),
    readFileSync(join(root, "src/round.js"), "utf8"),
  ];

  test.each(["SIGINT", "SIGKILL"] as const)("is as it was after %s, and the next run clears up", async (signal) => {
    const repository = projectWith({ "src/round.js": "stashed" });
    repository.git("stash");
    repository.write(FIX);
    repository.git("add", "src");
    const [before, scratch, started] = [stateOf(repository), temporaryFolder(), join(temporaryFolder(), "started")];
    const env = { PATH: process.env.PATH, HOME: temporaryFolder(), TMPDIR: scratch };
    const script = `echo spoiled > src/round.js; touch "${started}"; sleep 5`;
    const child = spawn(process.execPath, [BIN, "prove", "--", "sh", "-c", script], {
      cwd: repository.root,
      env,
      stdio: "ignore",
    });
    await vi.waitUntil(() => existsSync(started), { timeout: 30_000 });
    child.kill(signal);
    const [status] = await once(child, "exit");
    expect([status, readdirSync(scratch).length]).toEqual(signal === "SIGINT" ? [130, 0] : [null, 1]);
    expect(stateOf(repository)).toEqual(before);
    expect(proveIn(repository, NODE, { env }).status).toBe(0);
    expect([readdirSync(scratch), stateOf(repository)]).toEqual([[], before]);
  });

  test("is not written through a link", () => {
    const repository = projectWith(
      { ...FIX, "data/a.json": null },
      { ...START, "data/a.json": "old", "store/a.json": "kept" },
    );
    repository.git("rm", "-rq", "data");
    symlinkSync(join(repository.root, "store"), join(repository.root, "data"));
    expect(proveIn(repository, NODE).status).toBe(0);
    expect(readFileSync(join(repository.root, "store/a.json"), "utf8")).toBe("kept");
  });
});
