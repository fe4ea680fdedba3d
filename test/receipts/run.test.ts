import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readLog } from "../../src/sources/logs/index.js";
import { BIN, cli, cliReport } from "../support/cli.js";
import { makeRepository, repositoryAt, temporaryFolder } from "../support/repository.js";

const STORE = ".git/claim-audit/receipts.jsonl";
const FILES = { "src/a.js": "1\n", "limits.json": "{}\n", "test.sh": 'echo "3 passed, 0 failed"\n' };

const linesOf = (file: string) =>
  readFileSync(file, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const runTests = (cwd: string, ...flags: string[]) => cli(["run", ...flags, "--", "sh", "test.sh"], { cwd });
const verdict = (cwd: string, ...flags: string[]) => cliReport(flags, { cwd, input: "The tests pass." }).claims[0];

function started(cwd: string, ...command: string[]): ChildProcess {
  const env = { PATH: process.env.PATH, HOME: temporaryFolder() };
  return spawn(process.execPath, [BIN, "run", "--", ...command], { cwd, env, detached: true });
}

describe("run", () => {
  test("leaves input, both outputs and the exit code as they are, and masks only the receipt", () => {
    const { root: cwd } = makeRepository(FILES);
    const token = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
    const result = cli(["run", "--", "sh", "-c", "cat; echo err > /dev/stderr; exit 7"], { cwd, input: token });
    expect(result).toEqual({ status: 7, stdout: token, stderr: "err\n" });
    expect(linesOf(join(cwd, STORE))).toMatchObject([{ outcome: "running" }, { version: 1, exit_code: 7, cwd }]);
    expect(readFileSync(join(cwd, STORE), "utf8")).not.toContain(token);
  });

  test("fingerprints as git would, and touches neither index nor tree", () => {
    const repository = makeRepository(FILES);
    repository.write({ "src/a.js": "2\n", "new/é b.js": "x", "limits.json": null });
    const index = () => [readFileSync(join(repository.root, ".git/index")), repository.git("count-objects")];
    const before = index();
    runTests(repository.root);
    expect(index()).toEqual(before);
    repository.git("add", "--all");
    expect(linesOf(join(repository.root, STORE))[1].receipt.before.tree).toBe(repository.git("write-tree").trim());
  });

  test("a missing program exits 127, and outside a repository --log is asked for", () => {
    expect(cli(["run", "--", "no-such-program"], { cwd: makeRepository(FILES).root }).status).toBe(127);
    expect(cli(["run", "--", "true"], { cwd: temporaryFolder() })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--log"),
    });
  });

  test("twenty at once lose and garble nothing", async () => {
    const { root } = makeRepository(FILES);
    const runs = Array.from({ length: 20 }, (_, index) => started(root, "seq", `${index}`, "5000"));
    await Promise.all(
      runs.map((child) =>
        once(child.stdout?.resume() ?? child, "close").then(() => child.exitCode ?? once(child, "exit")),
      ),
    );
    const { events, skippedLines } = await readLog(join(root, STORE));
    expect(skippedLines).toEqual([]);
    expect(events.map((event) => event.type === "command" && event.exitCode)).toEqual(Array(20).fill(0));
  }, 60_000);

  test.each([
    ["SIGKILL", "running"],
    ["SIGTERM", "interrupted"],
  ] as const)("a run ended by %s is on record as %s", async (signal, outcome) => {
    const { root } = makeRepository({ ...FILES, "test.sh": "echo up; exec sleep 30" });
    const child = started(root, "sh", "test.sh");
    await once(child.stdout ?? child, "data");
    process.kill((signal === "SIGKILL" ? -1 : 1) * (child.pid as number), signal);
    expect((await once(child, "exit"))[1]).toBe(signal);
    expect(linesOf(join(root, STORE)).at(-1).outcome).toBe(outcome);
    expect(verdict(root)?.reason).toBe("never_finished");
  });

  test.each(["SIGUSR1", "SIGUSR2"] as const)("%s is passed on, and interrupts nothing", async (signal) => {
    const script = `trap 'exit 0' ${signal.slice(3)}; echo up; while :; do sleep 0.1; done`;
    const { root } = makeRepository({ "test.sh": script });
    const child = started(root, "sh", "test.sh");
    await once(child.stdout ?? child, "data");
    child.kill(signal);
    await once(child, "exit");
    expect(linesOf(join(root, STORE)).at(-1)).toMatchObject({ outcome: "exited", exit_code: 0 });
  });

  test("--timeout ends the whole process group", () => {
    const { root: cwd } = makeRepository(FILES);
    const { status, stdout } = cli(["run", "--timeout", "1", "--", "sh", "-c", "sleep 60 & echo $!; wait"], { cwd });
    expect(status).toBe(124);
    expect(spawnSync("ps", ["-o", "stat=", "-p", stdout.trim()], { encoding: "utf8" }).stdout ?? "").toMatch(
      /^Z?\w?\s*$/,
    );
    expect(linesOf(join(cwd, STORE)).at(-1).outcome).toBe("timed_out");
  });

  test("a full disk gives a clear error and harms no earlier or later receipt", () => {
    const { root: cwd } = makeRepository(FILES);
    runTests(cwd);
    const earlier = readFileSync(join(cwd, STORE), "utf8");
    const blocks = Math.ceil(statSync(join(cwd, STORE)).size / 512) + 2;
    const script = `trap '' XFSZ; ulimit -f ${blocks}; exec "$0" "$1" run -- seq 3000`;
    const full = spawnSync("sh", ["-c", script, process.execPath, BIN], { cwd, encoding: "utf8" });
    expect(full).toMatchObject({ status: 2, stderr: expect.stringContaining("there is no room") });
    expect(readFileSync(join(cwd, STORE), "utf8").startsWith(earlier)).toBe(true);
    runTests(cwd);
    expect(verdict(cwd)?.reason).toBe("run_passed");
  });

  test("--log refuses a file that is no log, before the command runs", () => {
    const { root: cwd } = makeRepository(FILES);
    expect(cli(["run", "--log", "src/a.js", "--", "touch", "ran"], { cwd }).status).toBe(2);
    expect([existsSync(join(cwd, "ran")), readFileSync(join(cwd, "src/a.js"), "utf8")]).toEqual([false, "1\n"]);
  });
});

describe("freshness", () => {
  test.each(["src/a.js", "src/new.js", "limits.json"])(
    "an edit of %s is named, and undoing it restores the pass",
    (path) => {
      const repository = makeRepository(FILES);
      runTests(repository.root);
      repository.write({ [path]: "changed\n" });
      expect(verdict(repository.root)).toMatchObject({
        reason: "stale_run",
        explanation: expect.stringContaining(path),
      });
      repository.git("stash", "--include-untracked");
      expect(verdict(repository.root)?.reason).toBe("run_passed");
    },
  );

  test.each(["packages/b/index.js", "vendor/lib.js", "build/make.js"])("committed code in %s counts", (path) => {
    const { root, write } = makeRepository({ "packages/a/test.sh": FILES["test.sh"], [path]: "1" });
    runTests(join(root, "packages/a"));
    write({ [path]: "2" });
    expect(verdict(root)).toMatchObject({ reason: "stale_run", explanation: expect.stringContaining(path) });
  });

  test("an edit inside a submodule counts", () => {
    const { root, git, commit, write } = makeRepository(FILES);
    git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", makeRepository(FILES).root, "lib");
    commit({});
    runTests(root);
    expect(verdict(root)?.reason).toBe("run_passed");
    write({ "lib/src/a.js": "2" });
    expect(verdict(root)).toMatchObject({ reason: "stale_run", explanation: expect.stringContaining("`lib`") });
  });

  test("a commit, a rebase and a page of docs keep the receipt good", () => {
    const repository = makeRepository(FILES);
    repository.git("switch", "--create", "work");
    repository.write({ "src/a.js": "2\n" });
    runTests(repository.root);
    repository.commit({ "README.md": "words" });
    repository.git("rebase", "--force-rebase", "--reset-author-date", "main");
    expect(verdict(repository.root)?.reason).toBe("run_passed");
  });

  test("an edit made while the command ran was not tested", () => {
    const { root } = makeRepository({ ...FILES, "test.sh": `${FILES["test.sh"]}echo 2 > src/a.js` });
    runTests(root);
    expect(verdict(root)?.reason).toBe("stale_run");
  });

  test("a receipt travels to another clone", () => {
    const origin = makeRepository(FILES);
    const log = join(temporaryFolder(), "receipts.jsonl");
    runTests(origin.root, "--log", log);
    const clone = repositoryAt(temporaryFolder());
    clone.git("clone", "--quiet", origin.root, ".");
    expect(verdict(clone.root, "--log", log)?.reason).toBe("run_passed");
    clone.commit({ "src/a.js": "2\n" });
    expect(verdict(clone.root, "--log", log)?.explanation).toContain("edited after that: `src/a.js`");
  });

  test("a practice receipt is no evidence, and receipts prove no absence", () => {
    const { root } = makeRepository(FILES);
    runTests(root, "--practice");
    expect(verdict(root)).toMatchObject({ status: "unverified", reason: "no_log" });
  });

  test("a failure on another branch is not this work's", () => {
    const repository = makeRepository(FILES);
    repository.git("switch", "--create", "other");
    repository.commit({ "test.sh": "exit 1" });
    runTests(repository.root);
    repository.git("switch", "main");
    expect(verdict(repository.root)?.reason).toBe("no_log");
  });
});

test("stored version 1 receipts open whole", async () => {
  const { events, skippedLines, practiceRuns } = await readLog("test/fixtures/stored/receipts-v1.jsonl");
  expect([skippedLines, practiceRuns]).toEqual([[], 1]);
  expect(events).toMatchObject([
    {
      command: "sh test.sh",
      exitCode: 0,
      output: "3 passed, 0 failed\n",
      receipt: { before: { changes: { "a.js": expect.any(String) } } },
    },
    { command: "sleep 5", outcome: "timed_out" },
  ]);
});
