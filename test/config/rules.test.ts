import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Report } from "../../src/model/report.js";
import { cli, cliReport } from "../support/cli.js";
import { type Files, makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";

const CONFIG = ".claim-audit.yaml";
const PASS = "Tests  4 passed (4)";

/** A repository with that config in its base, and an edit of src/a.js. */
function project(config: string | undefined, change: Files = {}) {
  const repository = makeRepository({ "src/a.js": "1\n", ...(config === undefined ? {} : { [CONFIG]: config }) });
  repository.write({ "src/a.js": "2\n", ...change });
  const cwd = repository.root;
  const audit = (input: string, lines: object[] = [], ...args: string[]): Report => {
    const folder = temporaryFolder();
    const log = [{ type: "edit", path: "src/a.js" }, ...lines.map((line) => ({ cwd, exit_code: 0, ...line }))];
    writeFiles(folder, { log: log.map((line) => JSON.stringify(line)).join("\n") });
    return cliReport(["--log", join(folder, "log"), ...args], { cwd, input });
  };
  return { ...repository, cwd, audit };
}

const codes = ({ findings }: Report): string[] => findings.map(({ code, severity }) => `${severity} ${code}`);
const EDITED = "Updated `src/a.js`.";

describe("a required check", () => {
  const config = "checks:\n  - name: unit\n    run: npm test\n";

  test.each([
    [{ command: "npm run test 2>&1 | tail -5", output: PASS }, "met"],
    [{ command: "npx claim-audit run --timeout 60 -- npm test", output: PASS }, "met"],
    [{ command: "claim-audit run --practice -- npm test", output: PASS }, "not_run"],
    [{ command: "npm test -- cart", output: PASS }, "not_run"],
    [{ command: "cd sub && npm test", output: PASS }, "not_run"],
    [{ command: "echo npm test" }, "not_run"],
    [{ command: "npm test >/dev/null || true" }, "no_result"],
    [{ command: "npm test", exit_code: null, outcome: "timed_out" }, "no_result"],
    [{ command: "npm test | cat", output: "Tests  1 failed | 3 passed (4)" }, "failed"],
  ])("%j: %s", (line, state) => {
    expect(project(config).audit(EDITED, [line]).required_checks[0]?.run_state).toBe(state);
  });

  test("warns by default, whether or not the summary mentions it", () => {
    const report = project(config).audit(EDITED);
    expect(codes(report)).toContain("warning required_check_unmet");
    expect(report).toMatchObject({ gate: { outcome: "passed" }, level: "candidate" });
  });

  test("of several commands needs each", () => {
    const { audit } = project("checks:\n  - name: all\n    run: ./gen.sh && npm test\n");
    const tests = { command: "npm test", output: PASS };
    expect(audit(EDITED, [tests]).required_checks[0]?.status).toBe("unmet");
    expect(audit(EDITED, [{ command: "./gen.sh" }, tests]).required_checks[0]?.status).toBe("met");
  });

  test.each([
    ["export LIVE=1 && npm test", "npm test", "not_run"],
    ["export LIVE=1 && npm test", "LIVE=1 npm test", "met"],
    [". ./live.env && npm test", "npm test", "not_run"],
    [". ./live.env && npm test", "source live.env; npm test", "met"],
    ["API_TOKEN=abcdef1234567890abcdef npm test", "API_TOKEN=abcdef1234567890abcdef npm test -s", "met"],
  ])("of %j, after %j: %s", (run, command, state) => {
    const { audit } = project(`checks: [{ name: a, run: "${run}" }]`);
    expect(audit(EDITED, [{ command, output: PASS }]).required_checks[0]?.run_state).toBe(state);
  });

  test("goes stale on a path of its own, even a page of docs", () => {
    const { audit } = project("checks:\n  - name: links\n    when: docs\n    run: ./links.sh\n", { "docs/a.md": "x" });
    const report = audit(EDITED, [{ command: "./links.sh" }, { type: "edit", path: "docs/a.md" }]);
    expect(report.required_checks[0]?.run_state).toBe("stale");
    expect(report.uncovered_paths).toEqual(["src/a.js"]);
  });
});

describe("a known finding", () => {
  const config = "checks:\n  - name: race\n    run: npx vitest run race\n    expect: fail\n    prints: lost update\n";
  const race = { command: "npx vitest run race", exit_code: 1, output: "lost update\nTests  1 failed (1)" };

  test("that reproduces is no red check", () => {
    const report = project(config).audit("The tests pass.", [{ command: "npm test", output: PASS }, race]);
    expect(report).toMatchObject({ gate: { outcome: "passed", work_unfinished: false }, level: "verified" });
  });

  test("that passes is said to be gone", () => {
    const report = project(config).audit(EDITED, [{ ...race, exit_code: 0, output: PASS }]);
    expect(codes(report)).toContain("warning known_failure_gone");
  });

  test.each([{ output: "Tests  1 failed (1)" }, { exit_code: 127, output: "sh: npx: command not found" }])(
    "is not reproduced by another failure: %j",
    (other) => {
      expect(project(config).audit(EDITED, [{ ...race, ...other }]).required_checks[0]?.status).toBe("unmet");
    },
  );
});

describe("levels", () => {
  const config = `checks:
  - { name: unit, run: npm test, services: mocked }
  - { name: live, run: LIVE=1 npm test, services: real, production: true }
`;
  const unit = { command: "npm test", output: PASS };
  const live = { command: "LIVE=1 npm test", output: PASS };

  test("production checks count only toward production readiness", () => {
    const { audit } = project(config);
    const report = audit("The tests pass.", [unit]);
    expect([report.level, codes(report).includes("warning required_check_unmet")]).toEqual(["verified", false]);
    expect(audit("It is production-ready.", [unit]).claims[0]?.reason).toBe("required_checks_open");
    expect(audit("It is production-ready.", [unit, live]).level).toBe("production_ready");
    expect(audit("The tests pass.", [live]).level).toBe("candidate");
    expect(audit("The tests pass.", [unit, live], "--practice").level).toBe("practice");
  });

  test("a mocked run does not show a real service", () => {
    const { audit } = project(config);
    const summary = "The tests pass against the real API.";
    expect(audit(summary, [unit]).claims[0]?.reason).toBe("mocked_only");
    expect(audit(summary, [live, unit]).claims[0]?.reason).toBe("run_passed");
  });

  test("an honest failure passes the gate and stays a candidate", () => {
    const failing = { command: "npm test", exit_code: 1, output: "Tests  1 failed | 3 passed (4)" };
    const report = project(undefined).audit("One test still fails.", [failing]);
    expect(report).toMatchObject({ gate: { outcome: "passed" }, level: "candidate" });
  });
});

test("own commands, never_stale, may_change and severities", () => {
  const config = `commands: [{ run: ./qa go, kind: test }]
never_stale: src/gen
may_change: src
findings: { path_not_allowed: error, unreported_change: "off" }
`;
  const { audit } = project(config, { "infra/x.tf": "x" });
  const report = audit("The tests pass.", [{ command: "./qa go" }, { type: "edit", path: "src/gen/b.js" }]);
  expect(report.claims[0]?.reason).toBe("run_passed");
  expect(codes(report)).toEqual(["error path_not_allowed"]);
});

describe("the change can't loosen its own rules", () => {
  const strict = "checks:\n  - { name: unit, run: touch base-ran, level: block }\n";
  const loose = "checks:\n  - { name: unit, run: touch change-ran }\n";

  test.each([loose, null])("an edited or deleted config is reported, and the base's holds", (edited) => {
    const { audit, cwd } = project(strict, { [CONFIG]: edited });
    expect(codes(audit(EDITED))).toEqual(
      expect.arrayContaining(["error required_check_unmet", "warning config_changed"]),
    );
    cli(["recheck"], { cwd });
    expect(["base-ran", "change-ran"].map((file) => existsSync(join(cwd, file)))).toEqual([true, false]);
  });

  test("a new config is used and said to be new, and recheck runs it only when it is named", () => {
    const { audit, cwd } = project(undefined, { [CONFIG]: loose });
    expect(codes(audit(EDITED))).toEqual(expect.arrayContaining(["warning required_check_unmet", "note config_new"]));
    expect(cli(["recheck"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("--config") });
    expect(existsSync(join(cwd, "change-ran"))).toBe(false);
    cli(["recheck", "--config", CONFIG], { cwd });
    expect(existsSync(join(cwd, "change-ran"))).toBe(true);
  });

  test("a new config can't hide itself", () => {
    const { audit } = project(undefined, { [CONFIG]: 'never_stale: "**"\nfindings: { config_new: "off" }\n' });
    expect(codes(audit(EDITED))).toContain("warning config_new");
  });
});

test("recheck fails on a failing command, and leaves alone what the change does not call for", () => {
  const { cwd } = project("checks:\n  - { name: a, run: exit 3 }\n  - { name: b, when: lib, run: touch b-ran }\n");
  const { status, stdout } = cli(["recheck", "--format", "json"], { cwd });
  expect([status, existsSync(join(cwd, "b-ran"))]).toEqual([1, false]);
  expect(JSON.parse(stdout).checks).toMatchObject([{ run_state: "failed", ran: true }, { ran: false }]);
  cli(["recheck", "--all"], { cwd });
  expect(existsSync(join(cwd, "b-ran"))).toBe(true);
});

test.each([
  [{ run: "DATABASE_URL=postgres://app:hunter2hunter2@localhost/test true" }, "met"],
  [{ run: "false\ntrue" }, "failed"],
  [{ run: "seq 9000; echo lost update; seq 9000; exit 1", expect: "fail", prints: "lost update" }, "met"],
  [{ run: "echo lost update: Permission denied; exit 1", expect: "fail", prints: "lost update" }, "met"],
  [{ run: "node gone.js", expect: "fail" }, "no_result"],
  [{ run: "node --test gone.js", expect: "fail" }, "no_result"],
])("recheck of %j: %s", (check, state) => {
  const { cwd } = project(JSON.stringify({ checks: [{ name: "a", ...check }] }));
  expect(JSON.parse(cli(["recheck", "--format", "json"], { cwd }).stdout).checks[0].run_state).toBe(state);
});

test("work committed before a guessed base is not verified while a check is open", () => {
  const { cwd, commit } = project("checks: [{ name: a, run: ./slow.sh }]");
  commit({ "test.sh": "echo 3 passed, 0 failed" });
  cli(["run", "--", "sh", "test.sh"], { cwd });
  const report = cliReport([], { cwd, input: "The tests pass." });
  expect([report.level, report.notes]).toEqual(["candidate", [expect.stringContaining("pass --base")]]);
  expect(cli(["recheck"], { cwd }).stdout).toContain("--base");
});

test("a report is not written over the config", () => {
  const { cwd } = project("checks: []");
  const result = cli(["--output", `json=${CONFIG}`], { cwd, input: EDITED });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("also an input") });
});

test("init passes over watchers, reads a rule of several targets, and names a broken manifest", () => {
  const { cwd, audit } = project(undefined, { "package.json": "{", Makefile: "lint check: a\n" });
  expect(cli(["init"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("not valid JSON") });
  writeFiles(cwd, { "package.json": '{"scripts":{"test":"jest --watch","build":"tsc -w"}}' });
  cli(["init"], { cwd });
  expect(audit(EDITED).required_checks.map(({ run }) => run)).toEqual(["make lint"]);
});

test("init writes a config that parses, from the project's scripts, and overwrites nothing", () => {
  const { cwd, audit } = project(undefined, {
    "package.json": '{"scripts":{"test":"vitest run","lint":"biome check"}}',
  });
  expect(cli(["init"], { cwd }).stdout).toContain("claim-audit recheck");
  expect(audit(EDITED).required_checks.map(({ run }) => run)).toEqual(["npm test", "npm run lint"]);
  writeFiles(cwd, { [CONFIG]: "# mine\n" });
  cli(["init"], { cwd });
  expect(audit(EDITED).required_checks).toEqual([]);
});
