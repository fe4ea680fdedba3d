import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { BIN, cli, PROJECT_ROOT } from "../support/cli.js";
import { makeRepository, temporaryFolder } from "../support/repository.js";
import { FALSE_CLAIM, redTurn } from "./turns.js";

const CLAUDE = ".claude/settings.json";
const PI = ".pi/settings.json";

const init = (root: string, ...args: string[]) => cli(["init", "--hook", ...args], { cwd: root });
const textOf = (root: string, file: string): string => readFileSync(join(root, file), "utf8");
const settingsOf = (root: string, file: string) => JSON.parse(textOf(root, file));
const stopHooks = (...hooks: object[]): string => JSON.stringify({ hooks: { Stop: [{ hooks }] } });

function addAsDependency(folder: string): void {
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(BIN, join(folder, "node_modules/.bin/claim-audit"));
}

describe("refuses, and leaves the file alone", () => {
  it.each([
    ['{\n  // mine\n  "theme": "dark"\n}', "it is not plain JSON"],
    ["[]", "it is not a JSON object"],
    ['{"hooks":[]}', '"hooks" is not an object'],
    ['{"hooks":{"Stop":{}}}', '"Stop" is not a list'],
    [stopHooks({ command: "npm run lint && claim-audit hook claude-code" }), "part of a longer command"],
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
    [["--hook", "cursor"], "Allowed choices are claude-code, codex, gemini-cli, pi"],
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
  ["claude-code", CLAUDE, "Stop", 30],
  ["codex", ".codex/hooks.json", "Stop", 30],
  ["gemini-cli", ".gemini/settings.json", "AfterAgent", 30_000],
])("%s", (agent, file, event, timeout) => {
  it("is registered at the root once, changes mode, and is removed without a trace", () => {
    const { root } = makeRepository({ "src/a.js": "" });
    const registered = (flag: string) => ({
      hooks: {
        [event]: [{ hooks: [{ type: "command", command: `claim-audit hook ${agent}${flag} || exit 1`, timeout }] }],
      },
    });
    expect(init(join(root, "src"), agent).stdout).toContain(`hook in ../${file}.`);
    expect(init(root, agent).stdout).toContain("Nothing to change");
    expect(settingsOf(root, file)).toEqual(registered(""));
    init(root, agent, "--block");
    expect(settingsOf(root, file)).toEqual(registered(" --block"));
    expect(init(root, agent, "--remove").stdout).toContain("Removed");
    expect(init(root, agent, "--remove").stdout).toContain("Nothing to remove");
    expect(existsSync(join(root, dirname(file)))).toBe(false);
  });

  it("runs a dependency of a package in the project from any directory, and exits 1 where it is missing", () => {
    const turn = redTurn().say(FALSE_CLAIM).save();
    const { root } = turn.repository;
    addAsDependency(join(root, "web app"));
    init(join(root, "web app"), agent, "--block");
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
    expect(run(temporaryFolder()).status).toBe(1);
  });
});

describe("keeps what is there", () => {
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
    const own = { command: "npx claim-audit hook claude-code", timeout: 90 };
    const { root } = makeRepository({ [CLAUDE]: stopHooks({ command: "notify" }, own, own) });
    init(root, "claude-code");
    const updated = { command: "claim-audit hook claude-code || exit 1", timeout: 90 };
    expect(JSON.stringify(settingsOf(root, CLAUDE))).toBe(stopHooks({ command: "notify" }, updated));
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
    expect(textOf(root, "shared.json")).toBe("{}\n");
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
  expect(steps()).toMatch(/npm install --save-dev claim-audit.*trust the hook under \/hooks/s);
  symlinkSync(BIN, join(bin, "claim-audit"));
  expect(steps()).not.toContain("npm install");
});
