import type { CheckCommand } from "../types.js";
import { type Arguments, parseArguments, words } from "./arguments.js";
import { checkOfFile, checkOfScripts } from "./scripts.js";
import { checkOfTasks } from "./task-runners.js";
import { joinSelections, parseUsage, readUsage, type Usage, valueOptions } from "./tool.js";
import { directCheck } from "./tools/index.js";

interface PackageManager extends Usage {
  /** The subcommands that run a script. */
  runs: string;
  /** A script, or an installed program, may also follow with no subcommand. */
  direct?: boolean;
}

const MANAGERS = new Map<string, PackageManager>([
  [
    "npm",
    { runs: "run run-script", values: "--loglevel --cache", directory: "--prefix -C", packages: "-w --workspace" },
  ],
  [
    "pnpm",
    {
      runs: "run run-script",
      direct: true,
      values: "--reporter --loglevel --workspace-concurrency",
      directory: "-C --dir --prefix",
      packages: "-F --filter",
    },
  ],
  ["yarn", { runs: "run", direct: true, values: "-j", directory: "--cwd", packages: "--include --from" }],
  [
    "bun",
    { runs: "run", direct: true, values: "--env-file --elide-lines", directory: "--cwd", packages: "-F --filter" },
  ],
  ["deno", { runs: "task", values: "-c --config", directory: "--cwd", packages: "-f --filter" }],
  ["composer", { runs: "run run-script", direct: true, directory: "-d --working-dir" }],
]);

/** The managers' own subcommands whose names would pass for checks. */
const BUILT_IN = /^(?:ci|rebuild|approve-builds|ignored-builds|check-platform-reqs)$/;

export function checkOfPackageScript(program: string, args: string[]): CheckCommand | undefined {
  if (program === "node" && args[0] === "--run") return checkOfScripts(program, args.slice(1, 2), args.slice(2));
  const manager = MANAGERS.get(program);
  const call = manager && scriptCall(program, manager, args);
  if (!manager || !call) return undefined;
  const [name = "", ...handedOn] = call.rest;
  const check =
    (manager.direct ? (directCheck(name, handedOn) ?? checkOfTasks(name, handedOn)) : undefined) ??
    (program === "bun" && /\.[cm]?[jt]sx?$/.test(name)
      ? checkOfFile(program, call.rest)
      : checkOfScripts(program, [name], handedOn));
  if (!check) return undefined;
  const own = readUsage({ ...manager, operands: "packages" }, call);
  return { ...check, ...own, selection: joinSelections(own.selection, check.selection) };
}

/** The manager's own options, a workspace as its operand, and as `rest` the script with its arguments. */
function scriptCall(program: string, manager: PackageManager, args: string[]): Arguments | undefined {
  const call: Arguments = { options: [], operands: [], rest: args };
  const skip = (count: number): void => {
    const parsed = parseArguments(call.rest.slice(count), { values: valueOptions(manager), stopsAtOperand: true });
    call.options = call.options.concat(parsed.options);
    call.rest = parsed.rest;
  };
  skip(0);
  if (call.rest[0] === "workspace") {
    call.operands = call.rest.slice(1, 2);
    skip(2);
  } else if (call.rest[0] === "workspaces") skip(call.rest[1] === "foreach" ? 2 : 1);
  const [first = ""] = call.rest;
  if (words(manager.runs).includes(first)) skip(1);
  else if (/^(?:test|t|tst)$/.test(first)) call.rest = ["test", ...call.rest.slice(1)];
  else if (!manager.direct || (BUILT_IN.test(first) && (first !== "ci" || program === "bun"))) return undefined;
  if (program !== "npm") return call;
  // npm keeps every option before `--` for itself, wherever it stands.
  const parsed = parseUsage(manager, call.rest);
  return { options: call.options.concat(parsed.options), operands: [], rest: parsed.operands.concat(parsed.rest) };
}
