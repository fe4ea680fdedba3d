import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cli, shell } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";
import { addAsDependency, Conversation, redTurn, storeInHome } from "./turns.js";

const doctor = (cwd: string, HOME = temporaryFolder()) => cli(["doctor"], { cwd, env: { HOME } });
const stopHook = (command: string, more = {}): string =>
  JSON.stringify({ hooks: { Stop: [{ hooks: [{ command }] }] }, ...more });

it("says what to do where no agent is set up", () => {
  expect(doctor(makeRepository({ "a.js": "" }).root)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("no sign of"),
  });
  const { status, stdout } = doctor(makeRepository({ "GEMINI.md": "" }).root);
  expect([status, stdout]).toEqual([0, expect.stringContaining("run `claim-audit init --hook gemini-cli`")]);
});

it("starts a registered hook, and reads the newest transcript", () => {
  const turn = redTurn().say("One test fails.");
  const { root } = turn.repository;
  addAsDependency(root);
  cli(["init", "--hook", "claude-code", "--block"], { cwd: root });
  expect(doctor(root, storeInHome(turn)).stdout).toMatchInlineSnapshot(`
    "Claude Code
      ✓ The hook is registered in .claude/settings.json, and sends the agent back. It runs.
      ✓ Found 1 transcript. The newest with tool calls is understood: 1 command and 1 edit.

    This project shows no sign of Codex, Gemini CLI, GitHub Copilot CLI, Cursor, OpenCode, Pi.
    Found no problems.
    "
  `);
});

it("starts the one on PATH, and tells where there is none", () => {
  const { root } = makeRepository({ "a.js": "" });
  expect(shell("claim-audit init --hook copilot && claim-audit doctor", { cwd: root }).stdout).toContain("It runs.");
  expect(cli(["doctor"], { cwd: root, env: { PATH: "/usr/bin:/bin" } })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("claim-audit is not on PATH"),
  });
});

it.each(["codex", "cursor", "opencode", "pi"])("tells that the dependency of %s's hook is gone", (agent) => {
  const { root } = makeRepository({ "a.js": "" });
  addAsDependency(root);
  cli(["init", "--hook", agent], { cwd: root });
  expect(doctor(root).status).toBe(0);
  rmSync(join(root, "node_modules"), { recursive: true });
  expect(doctor(root)).toMatchObject({ status: 1, stdout: expect.stringMatching(/✗ .*is missing/) });
});

it.each([
  [".claude/settings.json", "{", "it is not valid JSON"],
  [".claude/settings.json", "// Ours.\n{}", "Claude Code loads nothing"],
  [
    ".claude/settings.local.json",
    stopHook("x claim-audit hook claude-code", { disableAllHooks: true }),
    "switched off",
  ],
  [
    ".cursor/hooks.json",
    '{"hooks":{"stop":[{"command":"x claim-audit hook cursor"}]}}',
    "not registered for postToolUse",
  ],
])("finds the problem in %s", (file, text, problem) => {
  const { status, stdout } = cli(["doctor", "--format", "json"], { cwd: makeRepository({ [file]: text }).root });
  expect([status, JSON.parse(stdout).problems, stdout]).toEqual([1, 1, expect.stringContaining(problem)]);
});

it("finds a hook in the home folder, and never runs a command that was changed", () => {
  const { root } = makeRepository({ "a.js": "" });
  const home = temporaryFolder();
  writeFiles(home, { ".claude/settings.json": stopHook(`touch ${home}/ran; claim-audit hook claude-code`) });
  expect(doctor(root, home).stdout).toContain("changed by hand, so it was not tried");
  expect(existsSync(join(home, "ran"))).toBe(false);
});

it("tells of a transcript whose tool calls are not understood", () => {
  const turn = new Conversation().prompt().call("Launch2", { line: "npm test" }).result("ok").say("Done.");
  const { status, stdout } = doctor(turn.repository.root, storeInHome(turn));
  expect([status, stdout]).toEqual([1, expect.stringMatching(/✗ .*No tool call in .* was understood/)]);
});
