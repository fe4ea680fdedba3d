import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Report } from "../../src/model/report.js";
import { temporaryFolder } from "./repository.js";

export const PROJECT_ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
export const BIN: string = fileURLToPath(new URL("../../bin/claim-audit.js", import.meta.url));

export interface CliOptions {
  cwd?: string;
  input?: string | Buffer;
  env?: Record<string, string>;
}

export interface CliResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the built CLI with a throw-away HOME and none of the caller's settings. */
export function cli(args: string[], { cwd = PROJECT_ROOT, input = "", env }: CliOptions = {}): CliResult {
  const home = env?.HOME ?? temporaryFolder();
  const isolated = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, ...env };
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    cwd,
    input,
    env: isolated,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

export function cliReport(args: string[], options?: CliOptions): Report {
  const { stdout, stderr } = cli([...args, "--format", "json"], options);
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout) as Report;
}

/** Runs shell text with the built CLI on PATH as `claim-audit`, and a throw-away HOME. */
export function shell(script: string, { cwd = PROJECT_ROOT, input = "", env }: CliOptions = {}): CliResult {
  const home = temporaryFolder();
  symlinkSync(BIN, join(home, "claim-audit"));
  const isolated = { PATH: `${home}:${process.env.PATH}`, HOME: home, ...env };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", script], { cwd, input, env: isolated, encoding: "utf8" });
  return { status, stdout, stderr };
}
