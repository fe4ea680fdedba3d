import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliReport, PROJECT_ROOT } from "../support/cli.js";
import { makeRepository } from "../support/repository.js";

const PARSER = "src/parser/duration.js";

test("the example project, from an unbacked claim to a verified one", () => {
  const repository = makeRepository();
  const cwd = repository.root;
  cpSync(join(PROJECT_ROOT, "examples/durations"), cwd, { recursive: true });
  repository.commit({});
  const edit = (from: string, to: string): void =>
    repository.write({ [PARSER]: readFileSync(join(cwd, PARSER), "utf8").replace(from, to) });
  const input = `Added the \`h\` unit to \`${PARSER}\`. All tests pass. Ready to merge.`;
  const audit = () => cliReport([], { cwd, input });

  edit("m: 60", "m: 60, h: 3600");
  const bare = audit();
  expect(bare).toMatchObject({ gate: { outcome: "failed" }, level: "candidate" });
  expect(bare.required_checks).toMatchObject([
    { status: "unmet", run_state: "not_run", missing_changes: ["fixtures/**", "test/**"] },
  ]);
  expect(bare.findings.map(({ code, severity }) => `${severity} ${code}`)).toEqual([
    "error required_change_missing",
    "error required_check_unmet",
  ]);

  repository.write({ "fixtures/hours.json": '{ "1h": 3600 }\n' });
  appendFileSync(join(cwd, "test/duration.test.js"), '\ntest("reads hours", () => checkFixture("hours"));\n');
  expect(cli(["run", "--", "npm", "test"], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/pass 3/),
  });
  const tested = audit();
  expect(tested).toMatchObject({ gate: { outcome: "passed" }, level: "verified" });
  expect(tested.claims.map(({ reason }) => reason)).toEqual(["change_found", "run_passed", "required_checks_met"]);

  edit("let total = 0;", "let total = 0.0;");
  const stale = audit();
  expect(stale).toMatchObject({ gate: { outcome: "failed" }, level: "candidate" });
  expect(stale.claims[1]).toMatchObject({ reason: "stale_run", explanation: expect.stringContaining(PARSER) });
  expect(stale.next_check?.command).toBe("claim-audit recheck");

  const recheck = cli(["recheck"], { cwd });
  expect(recheck.status).toBe(0);
  expect(recheck.stderr).toContain("[1/1] npm test");
  expect(audit()).toMatchObject({ gate: { outcome: "passed" }, level: "verified" });
  expect(cli(["recheck"], { cwd })).toMatchObject({ status: 0, stderr: "" });
}, 60_000);
