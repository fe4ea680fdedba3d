import type { CheckCommand, CheckKind } from "../../types.js";
import { parseArguments } from "../arguments.js";
import { checkOfTool, type Tool, valueOptions } from "../tool.js";
import { GO_TOOLS } from "./go.js";
import { JAVASCRIPT_TOOLS } from "./javascript.js";
import { JAVASCRIPT_TEST_TOOLS } from "./javascript-tests.js";
import { NATIVE_TOOLS } from "./native.js";
import { OTHER_TOOLS } from "./others.js";
import { PYTHON_TOOLS } from "./python.js";
import { RUST_TOOLS } from "./rust.js";

const TOOLS: Tool[] = [
  ...JAVASCRIPT_TEST_TOOLS,
  ...JAVASCRIPT_TOOLS,
  ...PYTHON_TOOLS,
  ...GO_TOOLS,
  ...RUST_TOOLS,
  ...NATIVE_TOOLS,
  ...OTHER_TOOLS,
];

const BY_PROGRAM = new Map<string, { tool: Tool; subcommands: string[] }[]>();
const BY_PROSE_NAME = new Map<string, { tool: string; kind: CheckKind }>();
for (const tool of TOOLS) {
  for (const command of tool.commands ?? [tool.name]) {
    const [program = "", ...subcommands] = command.split(" ");
    BY_PROGRAM.set(program, [...(BY_PROGRAM.get(program) ?? []), { tool, subcommands }]);
  }
  const [kind] = tool.kinds;
  for (const name of tool.prose ?? [tool.name]) if (kind) BY_PROSE_NAME.set(name, { tool: tool.name, kind });
}

export function isToolProgram(program: string): boolean {
  return BY_PROGRAM.has(program);
}

/** The check that a known program runs. The first row that fits decides. */
export function directCheck(program: string, args: string[]): CheckCommand | undefined {
  for (const { tool, subcommands } of BY_PROGRAM.get(program) ?? []) {
    const own = withoutSubcommands(tool, subcommands, args);
    const check = own && checkOfTool(tool, own);
    if (check) return check;
  }
  return undefined;
}

/** Options may stand before a subcommand, as in `git -C app diff`. */
function withoutSubcommands(tool: Tool, subcommands: string[], args: string[]): string[] | undefined {
  const syntax = { values: valueOptions(tool), singleDash: tool.singleDash, stopsAtOperand: true };
  let own = args;
  for (const subcommand of subcommands) {
    const { rest } = parseArguments(own, syntax);
    if (rest[0] !== subcommand) return undefined;
    own = own.toSpliced(own.length - rest.length, 1);
  }
  return own;
}

/** The tool that a name in prose stands for, with its main job. */
export function kindOfTool(word: string): { tool: string; kind: CheckKind } | undefined {
  return BY_PROSE_NAME.get(word.trim().toLowerCase());
}
