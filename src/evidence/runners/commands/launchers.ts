import { type Arguments, hasOption, parseArguments, valuesOf, words } from "./arguments.js";
import { LAUNCHERS, type Launcher } from "./launcher-table.js";
import { isToolProgram } from "./tools/index.js";

export interface Launched {
  argv: string[];
  directory?: string;
  packages?: string[];
}

const MOST_LAUNCHERS = 16;
const ASSIGNMENT = /^[A-Za-z_]\w*=(?!=)/;
const INSTALLED_FOLDER = /^\/(?:s?bin|usr|opt|nix|snap)\/|(?:^|\/)(?:\.[\w-]+|\w*env\d*|vendor|go|Program Files)\//;
const INSTALLED_ON_WINDOWS = /\/(?:Program ?(?:Files|Data)[^/]*|AppData|Windows|Python\d*|nodejs|tools)\//i;
const NODE_PACKAGE_FILE = /(?:^|\/)node_modules\/.*?([\w-]+)(?:\.[cm]?js)?$/;

/** The command that is left once assignments, launchers and the folders of installed tools are taken away. */
export function withoutLaunchers(argv: string[]): Launched {
  const launched: Launched = { argv };
  for (let depth = 0; depth < MOST_LAUNCHERS; depth++) {
    const start = launched.argv.findIndex((word) => !ASSIGNMENT.test(word));
    const [path, ...args] = start < 0 ? [] : launched.argv.slice(start);
    if (path === undefined) return { ...launched, argv: [] };
    const program = programName(path);
    launched.argv = [program, ...args];
    const inner = throughInterpreter(program, args) ?? throughLauncher(program, args);
    if (!inner?.argv.length) break;
    Object.assign(launched, inner);
  }
  return launched;
}

function programName(written: string): string {
  const path = written.replaceAll("\\", "/");
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const name = path.slice(folder.length).replace(/\.(?:exe|cmd|bat)$|(?<=^(?:np[mx]|pnpm|yarn))\.ps1$/i, "");
  if (folder === "" || /^@[\w-]+\/$/.test(folder)) return name.replace(/(?<=\w)(?:@|==).*/, "");
  if (/^(?:gradlew|mvnw)$/.test(name)) return name;
  if (/^(?:~|\$HOME)\/\.[\w-]+\/$/.test(folder) && isToolProgram(name)) return name;
  if (/^[A-Za-z]:\//.test(folder) && name !== path.slice(folder.length) && INSTALLED_ON_WINDOWS.test(folder))
    return name;
  const inBin = /(?:^|\/)(?:\.?s?bin|Scripts|shims)\/$/.test(folder);
  return inBin && (INSTALLED_FOLDER.test(folder) || isToolProgram(name)) ? name : written;
}

export function isPython(program: string): boolean {
  return /^(?:python|pypy)[\d.]*$|^py$/.test(program);
}

function throughInterpreter(program: string, args: string[]): Launched | undefined {
  const [first = "", ...others] = args;
  if (program === "cargo" && first.startsWith("+")) return { argv: [program, ...others] };
  if (program === "cargo" && first === "xtask") return { argv: args };
  if (program === "pnpm" && first === "node") return { argv: args };
  if (program === "go" && first === "run") {
    const tool = /^[\w-]+\.[\w./-]*\/([\w-]+)(?:@\S+)?$/.exec(others[0] ?? "")?.[1];
    return tool && isToolProgram(tool) ? { argv: [tool, ...others.slice(1)] } : undefined;
  }
  if (isPython(program)) {
    const parsed = parseArguments(args, { values: ["-W", "-X"], stopsAtOperand: true });
    return hasOption(parsed, "-m") ? { argv: parsed.rest } : undefined;
  }
  if (program !== "node" && program !== "php") return undefined;
  const [file = "", ...rest] = parseArguments(args, { values: words("-d -r --import"), stopsAtOperand: true }).rest;
  const tool = NODE_PACKAGE_FILE.exec(file.slice(-200))?.[1] ?? programName(file);
  return file.includes("/") && isToolProgram(tool) ? { argv: [tool, ...rest] } : undefined;
}

const BY_PROGRAM = new Map<string, Launcher[]>();
for (const launcher of LAUNCHERS) {
  for (const program of words(launcher.programs))
    BY_PROGRAM.set(program, [...(BY_PROGRAM.get(program) ?? []), launcher]);
}

function throughLauncher(program: string, args: string[]): Launched | undefined {
  for (const launcher of BY_PROGRAM.get(program) ?? []) {
    for (const subcommand of launcher.subcommands ? words(launcher.subcommands) : [""]) {
      const parsed = launcherArguments(launcher, subcommand ? subcommand.split("+") : [], args);
      if (!parsed || hasOption(parsed, launcher.unless)) continue;
      const directory = valuesOf(parsed, launcher.directory).at(-1);
      const packages = valuesOf(parsed, launcher.packages);
      return { argv: parsed.rest, ...(directory && { directory }), ...(packages.length > 0 && { packages }) };
    }
  }
  return undefined;
}

/** The launcher's own options, on either side of its subcommand, with the launched command as `rest`. */
function launcherArguments(launcher: Launcher, subcommand: string[], args: string[]): Arguments | undefined {
  const values = [launcher.values, launcher.directory, launcher.packages].flatMap((list) => words(list));
  const syntax = { values, stopsAtOperand: true };
  let parsed = parseArguments(args, syntax);
  for (const word of subcommand) {
    if (parsed.rest[0] !== word) return undefined;
    const next = parseArguments(parsed.rest.slice(1), syntax);
    parsed = { ...next, options: [...parsed.options, ...next.options] };
  }
  if (!launcher.after) return { ...parsed, rest: parsed.rest.slice(launcher.operands ?? 0) };
  const markers = words(launcher.after);
  const marker = args.findIndex((word) => markers.includes(word));
  return marker < 0 ? undefined : { ...parsed, rest: args.slice(marker + 1) };
}
