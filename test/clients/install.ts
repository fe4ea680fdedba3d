import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { TestProject } from "vitest/node";
import { CLIENTS } from "./clients.js";

export interface Installed {
  /** Each client's folder, by its package. */
  clients: Record<string, string>;
  /** The prefix under which the packed claim-audit is installed globally. */
  global: string;
  /** A project that has the packed claim-audit as a dev dependency. */
  dependent: string;
  /** Options of `unshare`. */
  namespaces: string[];
}

declare module "vitest" {
  export interface ProvidedContext {
    installed: Installed;
  }
}

const NAMESPACES = [
  ...(process.getuid?.() === 0 ? [] : ["--map-root-user"]),
  ...["--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"],
];

function npm(...args: string[]): string {
  return execFileSync("npm", [...args, "--no-audit", "--no-fund", "--loglevel=error"], { encoding: "utf8" });
}

function checkMachine(): void {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major * 100 + minor < 2219) throw new Error(`The clients need Node 22.19 or later; this is ${process.version}.`);
  const { status, stderr, error } = spawnSync("unshare", [...NAMESPACES, "true"], { encoding: "utf8" });
  if (status !== 0) throw new Error(`These tests need Linux namespaces, through unshare: ${error?.message ?? stderr}`);
}

function installClient(cache: string, spec: string): string {
  const folder = join(cache, spec.replace(/\W+/g, "-").slice(1));
  if (!existsSync(join(folder, "package-lock.json"))) {
    console.log(`Installing ${spec}`);
    npm("install", "--prefix", folder, spec);
  }
  return realpathSync(folder);
}

export default function install(project: TestProject): () => void {
  checkMachine();
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "claim-audit-clients-")));
  const cache = resolve(process.env.CLIENTS_CACHE ?? scratch);
  const clients = Object.fromEntries(CLIENTS.map((client) => [client.package, installClient(cache, client.package)]));

  const tarball = join(scratch, npm("pack", "--pack-destination", scratch).trim().split("\n").at(-1) ?? "");
  const global = join(scratch, "global");
  npm("install", "--global", "--prefix", global, tarball);
  const dependent = join(scratch, "dependent");
  mkdirSync(dependent);
  writeFileSync(join(dependent, "package.json"), "{}");
  npm("install", "--save-dev", "--prefix", dependent, tarball);

  project.provide("installed", { clients, global, dependent, namespaces: NAMESPACES });
  return () => rmSync(scratch, { recursive: true, force: true });
}
