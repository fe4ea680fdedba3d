import type { CommandEvent } from "../../model/events.js";

export type StepStatus = "passed" | "failed" | "skipped" | "unknown";

/** One simple command out of a logged command line. */
export interface Step {
  event: CommandEvent;
  /** Its place among all that happened. */
  order: number;
  /** As written, without redirections. */
  text: string;
  words: string[];
  /** The words without launchers such as `npx` or `timeout`. */
  argv: string[];
  program: string;
  cwd: string;
  /** Its own exit, as far as the whole line's exit and output tell. */
  status: StepStatus;
  exitCode: number | null;
  /** The commands that its output is piped through. */
  filters: Step[];
  readsPipe: boolean;
  /** Files that its output is redirected to. */
  writes: { path: string; appends: boolean }[];
  hidesOutput: boolean;
  hidesErrors: boolean;
  /** A heredoc or here-string. */
  input?: string;
  inBackground: boolean;
}

export type ShellNode =
  | { type: "step"; step: Step }
  | { type: "pipe"; parts: ShellNode[]; pipefail: boolean }
  | { type: "&&" | "||"; left: ShellNode; right: ShellNode }
  | { type: "list"; parts: ShellNode[]; errexit: boolean }
  /** A branch, loop, negation or background job, whose exit says nothing of its parts. */
  | { type: "opaque"; parts: ShellNode[] };

/** An `echo` that prints the exit code of an earlier command. */
export interface ExitProbe {
  of: ShellNode;
  /** What is printed around the code. */
  before: string;
  after: string;
}

export interface CommandLine {
  tree: ShellNode;
  steps: Step[];
  probes: ExitProbe[];
}

export function stepsOf(node: ShellNode): Step[] {
  if (node.type === "step") return [node.step];
  return ("parts" in node ? node.parts : [node.left, node.right]).flatMap(stepsOf);
}

/** The words that are not options. An option's separate value is among them. */
export function operands(argv: string[]): string[] {
  return argv.slice(1).filter((word) => !word.startsWith("-"));
}

export function skipsHooks(step: Step | undefined): boolean {
  return (
    !step ||
    step.argv.some((word) => /^(?:--no-verify|-n)$/.test(word)) ||
    /^(?:HUSKY=0|SKIP=|LEFTHOOK=0)/.test(step.text)
  );
}

/** The words from git's subcommand on, past options such as `-C DIR`. */
export function gitArguments(step: Step): string[] | undefined {
  if (step.program !== "git") return undefined;
  let index = 1;
  while (step.argv[index]?.startsWith("-")) index += /^-[Cc]$/.test(step.argv[index] ?? "") ? 2 : 1;
  return step.argv.slice(index);
}
