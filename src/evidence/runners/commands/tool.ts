import { rememberedFor } from "../../../text/remembered.js";
import type { CheckCommand, CheckKind, Language, Selection } from "../types.js";
import { type Arguments, hasOption, optionsNamed, parseArguments, valuesOf, words } from "./arguments.js";

/** What a program's options mean. Lists are separated by spaces. */
export interface Usage {
  /** Options that take a value and narrow nothing. */
  values?: string;
  /** Options whose value is a pattern of test names. */
  names?: string;
  /** Other options that narrow the run, kept whole. One that takes a value ends in `=`. */
  narrows?: string;
  paths?: string;
  packages?: string;
  directory?: string;
  /** Options, or first operands, with which it checks nothing. */
  inert?: string;
  /** Options with which it rewrites files. */
  fixesWith?: string;
  /** It rewrites files unless it has one of these options. */
  fixesUnless?: string;
  /** Options, or first operands, with which it runs binaries that were built earlier. */
  prebuiltWith?: string;
  /** First operands that only choose a mode: the `run` of `vitest run`. */
  modes?: string;
  /** What its operands select. Paths, unless told. */
  operands?: keyof Selection | "nothing";
  singleDash?: boolean;
}

export interface Tool extends Usage {
  name: string;
  /** The commands that run it, each a program and at most two subcommands. Its name, unless told. */
  commands?: string[];
  /** Its names in prose, in lower case. Its name, unless told. */
  prose?: string[];
  kinds: CheckKind[];
  includes?: CheckKind[];
  languages: Language[];
  formats?: boolean;
  silent?: boolean;
  /** What the lists can't say. Undefined where this use of the program is no check. */
  refine?: (check: CheckCommand, parsed: Arguments) => CheckCommand | undefined;
}

export const COMPILES: CheckKind[] = ["build", "typecheck"];

/** Rows for tools that share all that is known of them but their names. */
export function alike(names: string[], shared: Omit<Tool, "name">): Tool[] {
  return names.map((name) => ({ ...shared, name }));
}

export const valueOptions: (usage: Usage) => string[] = rememberedFor((usage) => {
  const narrowing = words(usage.narrows).flatMap((name) => (name.endsWith("=") ? name.slice(0, -1) : []));
  const lists = [usage.values, usage.names, usage.paths, usage.packages, usage.directory];
  return [...lists.flatMap((list) => words(list)), ...narrowing];
});

export function parseUsage(usage: Usage, args: string[]): Arguments {
  return parseArguments(args, { values: valueOptions(usage), singleDash: usage.singleDash });
}

const EVERYTHING = /^(?:\.\/?|(?:\.\/|\/\/)?\.\.\.|\*|\*\*|\*\*\/\*|-|)$/;
const STRAY_VALUE = /^(?:[\d.]+%?|true|false|all|none|auto|always|never)$/;

export function selectionOf(usage: Usage, parsed: Arguments): Selection {
  const selection: Selection = {
    paths: valuesOf(parsed, usage.paths),
    names: valuesOf(parsed, usage.names),
    packages: valuesOf(parsed, usage.packages),
  };
  for (const { name, value } of optionsNamed(parsed, usage.narrows?.replaceAll("=", ""))) {
    selection.names.push(value === undefined ? name : `${name}=${value}`);
  }
  if (usage.operands !== "nothing") {
    const skipsMode = words(usage.modes).includes(parsed.operands[0] ?? "");
    const operands = parsed.operands.slice(skipsMode ? 1 : 0).filter((operand) => !STRAY_VALUE.test(operand));
    const selected = usage.operands ?? "paths";
    selection[selected] = selection[selected].concat(operands);
  }
  selection.paths = selection.paths.filter((path) => !EVERYTHING.test(path));
  selection.packages = selection.packages.filter((name) => !EVERYTHING.test(name));
  return selection;
}

export function joinSelections(first: Selection, second: Partial<Selection>): Selection {
  return {
    paths: first.paths.concat(second.paths ?? []),
    names: first.names.concat(second.names ?? []),
    packages: first.packages.concat(second.packages ?? []),
  };
}

function isChosen(list: string | undefined, parsed: Arguments): boolean {
  return hasOption(parsed, list) || words(list).includes(parsed.operands[0] ?? "");
}

/** The parts of a check that follow from its options alone. */
export function readUsage(
  usage: Usage,
  parsed: Arguments,
): Pick<CheckCommand, "selection" | "inert" | "fixes" | "directory"> {
  const inert = hasOption(parsed, "--help -help --version -version") || isChosen(usage.inert, parsed);
  const fixes =
    hasOption(parsed, usage.fixesWith) || (usage.fixesUnless !== undefined && !hasOption(parsed, usage.fixesUnless));
  const directory = valuesOf(parsed, usage.directory).at(-1);
  return {
    selection: selectionOf(usage, parsed),
    ...(inert && { inert }),
    ...(fixes && !inert && { fixes }),
    ...(directory && { directory }),
  };
}

export function checkOfTool(tool: Tool, args: string[]): CheckCommand | undefined {
  const parsed = parseUsage(tool, args);
  const check: CheckCommand = {
    tool: tool.name,
    kinds: [...tool.kinds],
    includes: [...(tool.includes ?? [])],
    languages: [...tool.languages],
    ...readUsage(tool, parsed),
    ...(tool.formats && { formats: true }),
    ...(tool.silent && { silentOnSuccess: true }),
  };
  if (isChosen(tool.prebuiltWith, parsed)) Object.assign(check, { prebuilt: true, includes: [] });
  return tool.refine ? tool.refine(check, parsed) : check;
}

/** Refines a program that is a check only with one of these options. */
export function onlyWith(options: string): NonNullable<Tool["refine"]> {
  return (check, parsed) => (hasOption(parsed, options) ? check : undefined);
}

/** Refines a formatter that lists what it would change and still exits 0. */
export function listsComplaints(check: CheckCommand, parsed: Arguments): CheckCommand {
  if (check.fixes) return check;
  return hasOption(parsed, "-l -d") ? { ...check, outputMeansFailure: true } : { ...check, inert: true };
}
