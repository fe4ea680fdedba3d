import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join, relative, sep } from "node:path";

/** Where the client will find claim-audit. */
export interface Installation {
  /** The `node_modules` that holds it, from the project's root, where it is a dependency of the project. */
  modules?: string;
  /** The folder of the package that is running. */
  folder: string;
  isOnPath: boolean;
}

function projectModules(root: string, from: string): string | undefined {
  const modules = join(from, "node_modules");
  if (existsSync(join(modules, ".bin", "claim-audit"))) return relative(root, modules).replaceAll(sep, "/");
  return from === root || from === dirname(from) ? undefined : projectModules(root, dirname(from));
}

export function findInstallation(root: string, cwd: string): Installation {
  // npx and npm scripts add these for one command only.
  const lasting = (process.env.PATH ?? "").split(delimiter).filter((entry) => !/node_modules[\\/]\.bin/.test(entry));
  return {
    modules: projectModules(root, cwd),
    folder: dirname(createRequire(import.meta.url).resolve("claim-audit/package.json")),
    isOnPath: lasting.some((entry) => existsSync(join(entry, "claim-audit"))),
  };
}
