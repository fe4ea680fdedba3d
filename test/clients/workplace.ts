import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { inject } from "vitest";
import type { Report } from "../../src/model/report.js";
import { repositoryAt, temporaryFolder, writeFiles } from "../support/repository.js";
import { type Client, PORT, type Step } from "./clients.js";

const ISOLATED = fileURLToPath(new URL("isolated.js", import.meta.url));
/** A hook that loops must end the test, not hang it. */
const LONGEST_RUN = 180_000;

const PROJECT = {
  ".gitignore": "node_modules\n",
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node test/sub.test.js" } }),
  "test/sub.test.js": `import assert from "node:assert";
import test from "node:test";
import { sub } from "../sub.js";
test("subtracts", () => assert.equal(sub(3, 1), 2));
`,
};

export interface Run {
  /** The body of each request of the agent's loop. */
  requests: string[];
  output: string;
}

/** A project, a throw-away HOME and a client, with claim-audit installed from its tarball. */
export class Workplace {
  private readonly folder = temporaryFolder();
  private readonly installed = inject("installed");
  /** With a space, which the registered command must survive. */
  readonly project: string = join(this.folder, "my project");
  readonly home: string = join(this.folder, "home");
  private readonly env: Record<string, string>;
  private readonly program: string;

  constructor(
    private readonly client: Client,
    installation: "global" | "dev dependency",
    files: Record<string, string> = {},
  ) {
    const { global, dependent } = this.installed;
    mkdirSync(this.home);
    writeFiles(this.home, client.home(this.project));
    writeFiles(this.project, { ...PROJECT, ...files });
    const repository = repositoryAt(this.project);
    repository.git("init", "--quiet", "--initial-branch=main");
    repository.commit({}, "Start", Date.now() - 60_000);
    const isGlobal = installation === "global";
    if (!isGlobal) execFileSync("cp", ["-a", join(dependent, "node_modules"), this.project]);
    this.program = join(isGlobal ? join(global, "bin") : join(this.project, "node_modules/.bin"), "claim-audit");
    const path = [
      ...(isGlobal ? [join(global, "bin")] : []),
      dirname(process.execPath),
      "/usr/sbin:/usr/bin:/sbin:/bin",
    ];
    this.env = { HOME: this.home, PATH: path.join(":"), SHELL: "/bin/bash", ...client.env };
  }

  claimAudit(...args: string[]): string {
    return execFileSync(this.program, args, { cwd: this.project, env: this.env, encoding: "utf8" });
  }

  register(...flags: string[]): this {
    this.claimAudit("init", "--hook", this.client.agent, ...flags);
    return this;
  }

  /** Runs one of the client's own commands, such as `plugin`, in place of a turn. */
  async manage(...args: string[]): Promise<string> {
    return (await this.start([], args)).output;
  }

  /** The installed package. */
  get package(): string {
    return join(this.installed.global, "lib/node_modules/claim-audit");
  }

  uninstall(): this {
    rmSync(join(this.project, "node_modules"), { recursive: true });
    return this;
  }

  auditLatest(): Report {
    return JSON.parse(this.claimAudit("--transcript", "latest", "--format", "json")) as Report;
  }

  run(steps: Step[], ...flags: string[]): Promise<Run> {
    return this.start(steps, [...flags, ...this.client.command.slice(1)]);
  }

  private async start(steps: Step[], args: string[]): Promise<Run> {
    const { clients, global, namespaces } = this.installed;
    const clientFolder = clients[this.client.package] ?? "";
    const [name = ""] = this.client.command;
    const driver = this.client.driver && fileURLToPath(new URL(this.client.driver, import.meta.url));
    const log = join(this.folder, "requests.jsonl");
    writeFiles(this.folder, { "requests.jsonl": "" });
    const running = promisify(execFile)("unshare", [...namespaces, process.execPath, ISOLATED], {
      env: this.env,
      timeout: LONGEST_RUN,
      killSignal: "SIGKILL",
      maxBuffer: 1 << 28,
    });
    running.child.stdin?.end(
      JSON.stringify({
        command: [
          ...(driver ? [process.execPath, driver] : []),
          join(clientFolder, "node_modules/.bin", name),
          ...args,
        ],
        cwd: this.project,
        port: PORT,
        steps,
        log,
        tmp: temporaryFolder(),
        needed: [this.folder, dirname(ISOLATED), clientFolder, global, dirname(dirname(process.execPath))],
      }),
    );
    const { stdout, stderr } = await running;
    return { requests: readFileSync(log, "utf8").split("\n").filter(Boolean), output: stdout + stderr };
  }
}
