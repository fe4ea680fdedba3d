import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join, relative, sep } from "node:path";

/** The command's script, from a `node_modules` folder. */
export const SCRIPT = "claim-audit/bin/claim-audit.js";

/** Where the client will find claim-audit. */
export interface Installation {
  /** The `node_modules` that holds it, from the project's root, where it is a dependency of the project. */
  modules?: string;
  /** The folder of the package that is running. */
  folder: string;
  isOnPath: boolean;
  isInRepository: boolean;
}

function projectModules(root: string, from: string): string | undefined {
  const modules = join(from, "node_modules");
  if (existsSync(join(modules, SCRIPT))) return relative(root, modules).replaceAll(sep, "/");
  return from === root || from === dirname(from) ? undefined : projectModules(root, dirname(from));
}

/** PATH as a client will have it: npx and npm scripts add `node_modules/.bin` for one command only. */
export function lastingPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter((entry) => !/node_modules[\\/]\.bin/.test(entry));
}

function packageFolder(): string {
  return dirname(createRequire(import.meta.url).resolve("claim-audit/package.json"));
}

export function findInstallation(root: string, cwd: string): Installation {
  return {
    modules: projectModules(root, cwd),
    folder: packageFolder(),
    isOnPath: lastingPath().some((entry) => existsSync(join(entry, "claim-audit"))),
    isInRepository: existsSync(join(root, ".git")),
  };
}
