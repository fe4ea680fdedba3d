import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import { describe, expect, it } from "vitest";
import { BIN, cli, PROJECT_ROOT } from "../support/cli.js";
import { makeRepository, temporaryFolder } from "../support/repository.js";
import { addAsDependency, FALSE_CLAIM, redTurn } from "./turns.js";

const CLAUDE = ".claude/settings.json";
const PI = ".pi/settings.json";

const init = (root: string, ...args: string[]) => cli(["init", "--hook", ...args], { cwd: root });
const textOf = (root: string, file: string): string => readFileSync(join(root, file), "utf8");
const settingsOf = (root: string, file: string) => JSON.parse(textOf(root, file));
const stopHooks = (...hooks: object[]): string => JSON.stringify({ hooks: { Stop: [{ hooks }] } });

const stopCommand = (root: string): string => settingsOf(root, CLAUDE).hooks.Stop[0].hooks[0].command;

describe("refuses, and leaves the file alone", () => {
  it.each([
    ['{\n  "a": 1\n  "b": 2\n}', "settings.json:3: it is not valid JSON (comma expected)"],
    ["[]", "it is not a JSON object"],
    ['{"hooks":[]}', '"hooks" is not an object'],
    ['{"hooks":{"Stop":{}}}', '"Stop" is not a list'],
  ])("%s", (text, cause) => {
    const { root } = makeRepository({ [CLAUDE]: text });
    for (const flags of [[], ["--remove"]]) {
      const { status, stderr } = init(root, "claude-code", ...flags);
      expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    }
    expect(textOf(root, CLAUDE)).toBe(text);
  });

  it.each([
    [["--remove"], "it needs --hook"],
    [["--hook", "claude"], "Allowed choices are claude-code, codex, gemini-cli, copilot"],
    [["--hook", "auto"], "no sign of an agent was found"],
    [["--hook", "codex", "--block", "--remove"], "cannot be used with"],
  ])("init %j", (args, cause) => {
    const repository = makeRepository({ "a.js": "" });
    expect(cli(["init", ...args], { cwd: repository.root })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(repository.git("status", "--porcelain")).toBe("");
  });
});

describe.each([
  ["claude-code", CLAUDE, "Stop"],
  ["codex", ".codex/hooks.json", "Stop"],
  ["gemini-cli", ".gemini/settings.json", "AfterAgent"],
  ["copilot", ".github/hooks/claim-audit.json", "agentStop"],
  ["cursor", ".cursor/hooks.json", "stop"],
  ["opencode", ".opencode/plugins/claim-audit.js", ""],
])("%s", (agent, file, event) => {
  it("is registered at the root once, changes mode, and is removed without a trace", async () => {
    const { root } = makeRepository({ "src/a.js": "" });
    addAsDependency(root);
    expect(init(join(root, "src"), agent).stdout).toContain(`hook in ${join("..", file)}.`);
    const warning = textOf(root, file);
    expect(init(root, agent).stdout).toContain("Nothing to change");
    init(root, agent, "--block");
    await expect(textOf(root, file)).toMatchFileSnapshot(`snapshots/${agent}.txt`);
    init(root, agent);
    expect(textOf(root, file)).toBe(warning);
    expect(init(root, agent, "--remove").stdout).toContain("Removed");
    expect(init(root, agent, "--remove").stdout).toContain("Nothing to remove");
    expect(readdirSync(root).sort()).toEqual([".git", "node_modules", "src"]);
  });

  it.runIf(/^[A-Z]/.test(event))(
    "runs a package's dependency from any directory, and does not block without it",
    () => {
      const turn = redTurn().say(FALSE_CLAIM).save();
      const { root } = turn.repository;
      addAsDependency(join(root, "web's $app"));
      init(join(root, "web's $app"), agent, "--block");
      const { command } = settingsOf(root, file).hooks[event][0].hooks[0];
      const run = (project: string) =>
        spawnSync("sh", ["-c", command], {
          cwd: project === root ? join(root, dirname(file)) : project,
          env: {
            PATH: process.env.PATH,
            HOME: temporaryFolder(),
            CLAUDE_PROJECT_DIR: project,
            GEMINI_PROJECT_DIR: project,
          },
          input: turn.payload({ hook_event_name: event }),
          encoding: "utf8",
        });
      expect(JSON.parse(run(root).stdout).decision).toBe("block");
      expect(run(temporaryFolder()).status).toBeLessThan(2);
    },
  );
});

describe("a command that the user changed", () => {
  it.each([
    ["timeout 20 claim-audit hook claude-code", ""],
    ['PATH="/opt/a;b:$PATH" NODE_OPTIONS=--no-warnings claim-audit hook claude-code', " || exit 1"],
    ['mise exec -- "$CLAUDE_PROJECT_DIR"/node_modules/.bin/claim-audit hook claude-code --timeout 50', " 2>>log"],
    ["npx --no claim-audit hook claude-code", " 2>&1"],
    ["nice claim-audit hook claude-code", ">>log"],
    ["bash -lc 'claim-audit hook claude-code", "'"],
  ])("keeps its wrapper, for subagents too: %s", (start, end) => {
    const { root } = makeRepository({ [CLAUDE]: stopHooks({ command: start + end }) });
    init(root, "claude-code", "--block");
    expect(stopCommand(root)).toBe(`${start} --block${end}`);
    expect(settingsOf(root, CLAUDE).hooks.SubagentStop).toEqual(settingsOf(root, CLAUDE).hooks.Stop);
    init(root, "claude-code");
    expect(stopCommand(root)).toBe(start + end);
    init(root, "claude-code", "--remove");
    expect(existsSync(join(root, CLAUDE))).toBe(false);
  });

  it("is not removed, or copied to another event, where it does other things too", () => {
    const { root } = makeRepository({
      [CLAUDE]: stopHooks({ command: "lint --block && claim-audit hook claude-code" }),
    });
    init(root, "claude-code", "--block");
    const text = textOf(root, CLAUDE);
    expect(stopCommand(root)).toBe("lint --block && claim-audit hook claude-code --block");
    expect(text.match(/lint/g)).toHaveLength(1);
    expect(init(root, "claude-code", "--remove").stderr).toContain("part of a longer command");
    expect(textOf(root, CLAUDE)).toBe(text);
  });

  it("may be a program with arguments", () => {
    const args = ["tools/claim-audit.js", "hook", "claude-code"];
    const { root } = makeRepository({ [CLAUDE]: stopHooks({ command: "node", args }) });
    init(root, "claude-code", "--block");
    expect(settingsOf(root, CLAUDE).hooks.Stop).toEqual([{ hooks: [{ command: "node", args: [...args, "--block"] }] }]);
  });
});

it.each(["claim-audit", '"$CLAUDE_PROJECT_DIR"/node_modules/.bin/claim-audit'])(
  "updates the command that version 0.1 wrote with %s",
  (program) => {
    const { root } = makeRepository({ [CLAUDE]: stopHooks({ command: `${program} hook claude-code || exit 1` }) });
    init(root, "claude-code");
    expect(stopCommand(root)).toBe("claim-audit hook claude-code");
  },
);

it("leaves an OpenCode plugin that the user added to", () => {
  const file = ".opencode/plugins/claim-audit.js";
  const repository = makeRepository({ "a.js": "" });
  init(repository.root, "opencode");
  repository.write({ [file]: `// Ask before you change this.\n${textOf(repository.root, file)}` });
  init(repository.root, "opencode", "--block");
  expect(init(repository.root, "opencode", "--remove").status).toBe(2);
  expect(textOf(repository.root, file)).toMatch(/^\/\/ Ask before.*block: true/s);
});

it("offers the hooks of the agents that the project uses, and registers them with auto", () => {
  const { root } = makeRepository({ "CLAUDE.md": "", ".cursor/rules/a.mdc": "", "AGENTS.md": "" });
  const offered = () => cli(["init"], { cwd: root }).stderr.match(/(?<=init --hook )\S+/g);
  expect(offered()).toEqual(["claude-code", "cursor"]);
  expect(existsSync(join(root, CLAUDE))).toBe(false);
  expect(init(root, "auto").stdout.match(/^Registered/gm)).toHaveLength(2);
  expect(offered()).toBeNull();
});

describe("keeps what is there", () => {
  it.each([
    '// Shared.\n{\n  "theme": "dark" // mine, all mine\n}\n',
    '{\n    "theme": "dark", /* a */\n    // "hooks": {},\n}',
    '{\n  "hooks": {\n    "Stop": [\n      // Tells me.\n      { "hooks": [{ "command": "notify" }] } // last\n    ]\n  }\n}\n',
    "{\n  // Nothing yet.\n}\n",
    '{"url": "http://a//b",\n"hooks": {"Stop": [ /* none */\n]}}',
  ])("comments, in their places: %j", (text) => {
    const { root } = makeRepository({ [CLAUDE]: text });
    init(root, "claude-code", "--block");
    const errors: ParseError[] = [];
    const { hooks } = parse(textOf(root, CLAUDE), errors, { allowTrailingComma: true });
    expect([errors, hooks.Stop.at(-1).hooks[0].command]).toEqual([[], "claim-audit hook claude-code --block"]);
    init(root, "claude-code", "--remove");
    expect(textOf(root, CLAUDE)).toBe(text);
  });

  it("a comment within the entry that is removed", () => {
    const own = '{ "hooks": [ // Added after the outage.\n{ "command": "claim-audit hook claude-code" }] }';
    const { root } = makeRepository({ [CLAUDE]: `{ "hooks": { "Stop": [${own}] }, "z": 1 }` });
    init(root, "claude-code", "--remove");
    expect(textOf(root, CLAUDE)).toContain("// Added after the outage.");
    expect(parse(textOf(root, CLAUDE))).toEqual({ hooks: { Stop: [] }, z: 1 });
  });

  it("other settings and hooks, the indent and the line ends", () => {
    const settings = { model: "café", hooks: { PreToolUse: [], Stop: [{ hooks: [{ command: "notify" }] }] }, z: 1 };
    const text = `${JSON.stringify(settings, null, "\t")}\n`.replaceAll("\n", "\r\n");
    const { root } = makeRepository({ [CLAUDE]: `\uFEFF${text}` });
    init(root, "claude-code");
    expect(settingsOf(root, CLAUDE).hooks.Stop).toHaveLength(2);
    init(root, "claude-code", "--remove");
    expect(textOf(root, CLAUDE)).toBe(text);
  });

  it("a handler beside its own, and the timeout that the user set", () => {
    const own = { command: "claim-audit hook claude-code --block", timeout: 90 };
    const { root } = makeRepository({ [CLAUDE]: stopHooks({ command: "notify" }, own, own) });
    init(root, "claude-code");
    const updated = { command: "claim-audit hook claude-code", timeout: 90 };
    expect(settingsOf(root, CLAUDE).hooks.Stop).toEqual([{ hooks: [{ command: "notify" }, updated] }]);
    init(root, "claude-code", "--remove");
    expect(JSON.stringify(settingsOf(root, CLAUDE))).toBe(stopHooks({ command: "notify" }));
  });

  it("a link, and the file's mode", () => {
    const { root } = makeRepository({ "shared.json": "{}", ".claude/notes.md": "" });
    chmodSync(join(root, "shared.json"), 0o600);
    symlinkSync("../shared.json", join(root, CLAUDE));
    init(root, "claude-code");
    expect(textOf(root, "shared.json")).toContain("claim-audit hook");
    init(root, "claude-code", "--remove");
    expect(textOf(root, "shared.json")).toBe("{}");
    expect(lstatSync(join(root, CLAUDE)).isSymbolicLink()).toBe(true);
    expect(statSync(join(root, CLAUDE)).mode & 0o777).toBe(0o600);
  });
});

describe("pi", () => {
  it("lists the running package, then the project's dependency in its place", () => {
    const { root } = makeRepository({ [PI]: '{"packages":["npm:other"]}' });
    init(root, "pi");
    expect(settingsOf(root, PI)).toEqual({
      packages: ["npm:other", resolve(PROJECT_ROOT)],
      claimAudit: { block: false },
    });
    addAsDependency(root);
    init(root, "pi", "--block");
    const packages = ["npm:other", "../node_modules/claim-audit"];
    expect(settingsOf(root, PI)).toEqual({ packages, claimAudit: { block: true } });
    init(root, "pi", "--remove");
    expect(settingsOf(root, PI)).toEqual({ packages: ["npm:other"] });
  });

  it("leaves a source that Pi installs itself", () => {
    const { root } = makeRepository({ [PI]: '{"packages":["npm:claim-audit@0.1.0"]}' });
    init(root, "pi", "--block");
    expect(settingsOf(root, PI)).toEqual({ packages: ["npm:claim-audit@0.1.0"], claimAudit: { block: true } });
  });
});

it("tells of the steps that are left", () => {
  const { root } = makeRepository({ "a.js": "" });
  const bin = temporaryFolder();
  symlinkSync(spawnSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).stdout.trim(), join(bin, "git"));
  const steps = () => cli(["init", "--hook", "codex"], { cwd: root, env: { PATH: bin } }).stdout;
  expect(steps()).toMatch(/Install claim-audit.*trust the hooks under \/hooks/s);
  symlinkSync(BIN, join(bin, "claim-audit"));
  expect(steps()).not.toContain("Install");
});
