import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readRepository } from "../../src/sources/git/index.js";
import { cli } from "../support/cli.js";
import { makeRepository, repositoryAt, type TestRepository, temporaryFolder } from "../support/repository.js";

const CONFIG = "checks:\n  - name: unit\n    run: sh check.sh\n    level: block\n";
const OWN_CONFIG = "checks:\n  - name: unit\n    run: touch ran.txt\n";
const START = { ".claim-audit.yaml": CONFIG, "check.sh": "! grep -r broken --include=*.js .\n", "src/a.js": "1\n" };

function withBrokenBranch(defaultBranch = "main"): TestRepository {
  const repository = makeRepository(START);
  repository.git("branch", "--move", "--force", defaultBranch);
  repository.git("checkout", "--quiet", "-b", "feature");
  repository.commit({ "src/a.js": "broken\n", ".claim-audit.yaml": OWN_CONFIG });
  return repository;
}

function cloneOf(origin: TestRepository, ...options: string[]): TestRepository {
  const root = temporaryFolder();
  origin.git("clone", "--quiet", ...options, `file://${origin.root}`, root);
  return repositoryAt(root);
}

describe("recheck", () => {
  test.each(["main", "feature"])("runs nothing in a shallow clone of one branch (remote HEAD: %s)", (remoteHead) => {
    const origin = withBrokenBranch();
    origin.git("checkout", "--quiet", remoteHead);
    const { root } = cloneOf(origin, "--depth=1", "--branch=feature");
    for (const args of [["recheck"], ["recheck", "--all"]]) {
      const { status, stdout } = cli(args, { cwd: root });
      expect(status).toBe(3);
      expect(stdout).toContain("--base");
      expect(stdout).not.toContain("✓");
    }
    expect(existsSync(join(root, "ran.txt"))).toBe(false);
  });

  test.each(["dev", "mainline"])("finds a default branch called %s, and uses its config", (name) => {
    const { root } = withBrokenBranch(name);
    expect(cli(["recheck", "--all"], { cwd: root }).status).toBe(1);
    expect(existsSync(join(root, "ran.txt"))).toBe(false);
  });

  test("finds the branch that this one follows", () => {
    const repository = withBrokenBranch("mainline");
    repository.git("branch", "other");
    expect(cli(["recheck"], { cwd: repository.root }).status).toBe(3);
    repository.git("branch", "--set-upstream-to=mainline");
    expect(cli(["recheck"], { cwd: repository.root }).status).toBe(1);
  });

  test("does not pass work that was committed on the default branch", () => {
    const repository = makeRepository(START);
    repository.commit({ "src/a.js": "broken\n" });
    expect(cli(["recheck"], { cwd: repository.root }).status).toBe(3);
    expect(cli(["recheck", "--all"], { cwd: repository.root }).status).toBe(1);
    repository.commit({ ".claim-audit.yaml": OWN_CONFIG });
    expect(cli(["recheck", "--all"], { cwd: repository.root }).status).toBe(3);
    expect(existsSync(join(repository.root, "ran.txt"))).toBe(false);
  });
});

describe("a checkout that is not the pull request", () => {
  const input = "Changed `src/a.js`.";

  test("is refused if it is shallow and has no merge base", () => {
    const origin = withBrokenBranch();
    origin.git("checkout", "--quiet", "main");
    origin.commit({ "src/b.js": "2\n" });
    const { root } = cloneOf(origin, "--depth=1", "--no-single-branch", "--branch=feature");
    const { status, stderr } = cli(["--base", "origin/main"], { cwd: root, input });
    expect([status, stderr]).toEqual([2, expect.stringContaining("no merge base")]);
  });

  test("is refused under pull_request_target, unless the pull request was checked out", () => {
    const repository = withBrokenBranch();
    const sha = repository.git("rev-parse", "HEAD").trim();
    repository.write({ ".git/event.json": JSON.stringify({ pull_request: { head: { sha } } }) });
    const env = { GITHUB_EVENT_NAME: "pull_request_target", GITHUB_EVENT_PATH: ".git/event.json" };
    expect(cli(["--base", "main"], { cwd: repository.root, input, env }).stderr).toBe("");
    repository.git("checkout", "--quiet", "main");
    const { status, stderr } = cli(["--base", "main"], { cwd: repository.root, input, env });
    expect([status, stderr]).toEqual([2, expect.stringContaining("HEAD is not the pull request")]);
  });
});

describe("a config in the wrong place", () => {
  test.each([
    [".claim-audit.yml", CONFIG],
    [".claim-audit.json", '{ "checks": [] }'],
    ["claim-audit.yaml", CONFIG],
    [".github/claim-audit.yml", CONFIG],
    ["packages/api/.claim-audit.yaml", CONFIG],
  ])("%s is refused", (path, text) => {
    const { status, stderr } = cli([], { cwd: makeRepository({ [path]: text }).root, input: "Done." });
    expect([status, stderr]).toEqual([2, expect.stringContaining(`${path}: it looks like a config`)]);
  });

  test("a workflow, a report and a sample are not taken for one", () => {
    const { root } = makeRepository({
      ".github/workflows/claim-audit.yml": "on: pull_request\npermissions:\n  checks: write\n",
      "claim-audit.json": '{ "gate": {}, "checks": [] }',
      "examples/.claim-audit.yaml": CONFIG,
    });
    expect(cli([], { cwd: root, input: "Done." }).stderr).toBe("");
  });
});

test("a new branch at origin/main with uncommitted work has a known base, with times", async () => {
  const origin = makeRepository();
  origin.commit(START, "Start", 1_700_000_000_000);
  const clone = cloneOf(origin);
  clone.git("checkout", "--quiet", "-b", "feature");
  clone.write({ "src/a.js": "2\n" });
  expect(await readRepository(clone.root, { exclude: [] })).toMatchObject({
    changes: { whole: true },
    base: { at: 1_700_000_000_000 },
    dirty: [{ path: "src/a.js", modifiedAt: statSync(join(clone.root, "src/a.js")).mtimeMs }],
  });
});

test("check is inconclusive where an unknown base would hide a required check", () => {
  const onDefault = makeRepository(START);
  onDefault.commit({ "src/a.js": "broken\n" });
  for (const { root } of [onDefault, cloneOf(withBrokenBranch(), "--depth=1")]) {
    const { status, stdout } = cli([], { cwd: root, input: "I did not run the tests." });
    expect([status, stdout]).toEqual([3, expect.stringContaining("--base")]);
  }
});

test.each(["build/tool.js", "vendor/lib/a.js"])("a tracked change to %s calls for the required check", (path) => {
  const repository = makeRepository({ ...START, [path]: "1\n" });
  repository.git("checkout", "--quiet", "-b", "feature");
  repository.write({ [path]: "2\n" });
  expect(cli(["recheck"], { cwd: repository.root }).status).toBe(0);
  repository.write({ [path]: "broken\n" });
  expect(cli(["recheck"], { cwd: repository.root }).status).toBe(1);
});
