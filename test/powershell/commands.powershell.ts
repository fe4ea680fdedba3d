/** Needs `pwsh` on PATH. Nothing here is written for a POSIX shell, so it runs on Windows as it is. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { addAsDependency, FALSE_CLAIM, redTurn } from "../hooks/turns.js";
import { BIN, cli, cliReport } from "../support/cli.js";
import { makeRepository, temporaryFolder } from "../support/repository.js";

function powerShell(script: string, cwd: string, input = "", variables: Record<string, string> = {}) {
  const home = temporaryFolder();
  const { PATH, PATHEXT, ComSpec } = process.env;
  const quiet = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const env = { PATH, PATHEXT, ComSpec, HOME: home, USERPROFILE: home, ...quiet, ...variables };
  const ended = spawnSync("pwsh", ["-NoProfile", "-Command", script], { cwd, env, input, encoding: "utf8" });
  if (ended.error) throw new Error(`These tests need PowerShell: ${ended.error.message}`);
  return ended;
}

it.each([
  ["claude-code", ".claude/settings.json", "CLAUDE", 0],
  ["codex", ".codex/hooks.json", "", 0],
  ["gemini-cli", ".gemini/settings.json", "GEMINI", 0],
  ["copilot", ".github/hooks/claim-audit.json", "COPILOT", 2],
  ["cursor", ".cursor/hooks.json", "CURSOR", 0],
])("the command that is registered for %s runs", (agent, file, variable, exitCode) => {
  const turn = redTurn().say(FALSE_CLAIM).save();
  const { root } = turn.repository;
  const folder = join(root, "web's $app");
  addAsDependency(folder);
  cli(["init", "--hook", agent], { cwd: folder });
  const [[entry]] = Object.values(JSON.parse(readFileSync(join(root, file), "utf8")).hooks) as [
    [{ hooks?: [{ command: string }]; command: string; powershell?: string }],
  ];
  const command = entry.hooks?.[0].command ?? entry.powershell ?? entry.command;
  const payload = turn.payload(agent === "cursor" ? { conversation_id: "c" } : {});
  const { status, stdout, stderr } = powerShell(command, folder, payload, { [`${variable}_PROJECT_DIR`]: root });
  expect([status, stdout + stderr]).toEqual([exitCode, expect.stringContaining("claim-audit checked this answer")]);
});

it.each(["run -- npm test", "recheck --base HEAD"])("`%s` starts npm and records its result", (args) => {
  const repository = makeRepository({
    "package.json": '{"scripts":{"test":"node test.js"}}',
    "test.js": 'console.log("3 passed, 0 failed");\n',
    ".claim-audit.yaml": "checks: [{ name: test, run: npm test }]",
  });
  repository.write({ "a.js": "1\n" });
  expect(powerShell(`node $env:SCRIPT ${args}`, repository.root, "", { SCRIPT: BIN }).status).toBe(0);
  const { claims } = cliReport([], { cwd: repository.root, input: "All 3 tests pass." });
  expect(claims.map(({ status }) => status)).toEqual(["verified"]);
});
