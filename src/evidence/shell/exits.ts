import { type CommandLine, gitArguments, type ShellNode, type Step, type StepStatus, stepsOf } from "./step.js";

/** What the output shows of a step: that it ran, how it ended, or (`skipped`) that it never began. */
export type Sign = StepStatus | "ran";

const CANNOT_FAIL =
  /^(?:cd|pushd|popd|export|set|unset|source|\.|echo|printf|true|:|mkdir|pwd|sleep|date|clear|tail|head|tee|cat|wc|sort)$/;

function ownSign(step: Step): Sign {
  const { output, lost, outcome } = step.event;
  if (step.program === "echo" && !step.hidesOutput && step.filters.length === 0) {
    const printed = step.argv
      .slice(1)
      .join(" ")
      .replace(/^-[ne] /, "");
    if (printed.length < 2 || /[$`\\]/.test(printed)) return "unknown";
    if (output.split("\n").some((line) => line.trim() === printed.trim())) return "passed";
    return lost || outcome !== "exited" || output.includes(printed) ? "unknown" : "skipped";
  }
  const [subcommand] = gitArguments(step) ?? [];
  if (subcommand === "commit" && /^\[[^\]\n]+ [0-9a-f]{7,}\] /m.test(output)) return "passed";
  return subcommand === "push" && /^To \S+$/m.test(output) ? "ran" : "unknown";
}

class ExitResolver {
  private readonly printed = new Map<ShellNode, number>();

  constructor(
    line: CommandLine,
    private readonly signOf: (step: Step) => Sign,
  ) {
    const lines = line.probes.length > 0 ? (line.steps[0]?.event.output.split("\n") ?? []) : [];
    let from = 0;
    for (const { of, before, after } of line.probes) {
      const codeIn = (text: string): string =>
        text.startsWith(before) && text.endsWith(after) ? text.slice(before.length, text.length - after.length) : "";
      const matches = (text: string, index: number): boolean => index >= from && /^\d{1,3}$/.test(codeIn(text));
      // Jobs that run side by side end in any order.
      const isLabelled = line.probes.filter((probe) => probe.before === before).length === 1;
      if (isLabelled) from = 0;
      const index = isLabelled ? lines.findLastIndex(matches) : lines.findIndex(matches);
      if (index < 0) continue;
      this.printed.set(of, Number(codeIn(lines[index] ?? "")));
      from = index + 1;
    }
  }

  /** `code` is null where only success or failure is known. */
  resolve(node: ShellNode, given: StepStatus, givenCode: number | null): void {
    const printed = this.printed.get(node);
    const code = printed ?? (given === "passed" ? 0 : givenCode);
    const status = printed === undefined ? given : printed === 0 ? "passed" : "failed";
    if (node.type === "step") Object.assign(node.step, { status, exitCode: code });
    else if (status === "skipped") for (const step of stepsOf(node)) step.status = "skipped";
    else if ("left" in node) this.resolvePair(node, status, code);
    else this.resolveParts(node, status, code);
  }

  private resolvePair(node: Extract<ShellNode, { left: unknown }>, status: StepStatus, code: number | null): void {
    const [left, right] =
      node.type === "&&" ? this.both(node.left, node.right, status) : this.either(node.right, status);
    this.resolve(node.left, left, left === "failed" && node.type === "&&" ? code : null);
    this.resolve(node.right, right, right === "failed" ? code : null);
  }

  private resolveParts(node: Extract<ShellNode, { parts: unknown }>, status: StepStatus, code: number | null): void {
    const decider = this.decider(node, status);
    const coversAll =
      status === "passed" && ((node.type === "list" && node.errexit) || (node.type === "pipe" && node.pipefail));
    for (const part of node.parts) {
      // `set -e` does not stop at a failure on the left of `&&`.
      const isCovered = coversAll && !("left" in part);
      if (part === decider) this.resolve(part, status, code);
      else this.resolve(part, isCovered ? "passed" : "unknown", null);
    }
  }

  /** The part whose exit is the whole's. */
  private decider(node: Extract<ShellNode, { parts: unknown }>, status: StepStatus): ShellNode | undefined {
    if (node.type === "opaque") return undefined;
    const anyMayFail = node.type === "pipe" ? node.pipefail : node.errexit;
    if (status !== "failed" || !anyMayFail) return node.parts.at(-1);
    const suspects = node.parts.filter((part) => !this.cannotFail(part));
    return suspects.length === 1 ? suspects[0] : undefined;
  }

  private cannotFail(node: ShellNode): boolean {
    if (node.type === "pipe" && !node.pipefail) return this.cannotFail(node.parts.at(-1) ?? node);
    return stepsOf(node).every(
      (step) => CANNOT_FAIL.test(step.program) && !(step.program === "cd" && /cd:.*no such/i.test(step.event.output)),
    );
  }

  private began(node: ShellNode): boolean | undefined {
    const signs = stepsOf(node).map(this.signOf);
    if (signs.some((sign) => sign !== "unknown" && sign !== "skipped")) return true;
    return signs[0] === "skipped" ? false : undefined;
  }

  private both(left: ShellNode, right: ShellNode, status: StepStatus): [StepStatus, StepStatus] {
    const began = this.began(right);
    if (status === "passed" || began) return ["passed", status];
    const last = "right" in left ? left.right : left;
    const shownFailed = stepsOf(left).some((step) => step.filters.length === 0 && this.signOf(step) === "failed");
    if (began === false || shownFailed || (status === "failed" && this.cannotFail(right))) return ["failed", "skipped"];
    const shownPassed = last.type === "step" && this.signOf(last.step) === "passed";
    return this.cannotFail(left) || shownPassed ? ["passed", status] : ["unknown", "unknown"];
  }

  private either(right: ShellNode, status: StepStatus): [StepStatus, StepStatus] {
    const began = this.began(right);
    if (status === "failed" || began) return ["failed", status];
    const aborts =
      /^(?:exit|false|return)$/.test(stepsOf(right).at(-1)?.program ?? "") && stepsOf(right).at(-1)?.argv[1] !== "0";
    return began === false || (aborts && status === "passed") ? ["passed", "skipped"] : ["unknown", "unknown"];
  }
}

/** Works out each step's own exit from the line's exit, the shell's rules and what the output shows. */
export function resolveExits(line: CommandLine, shown: (step: Step) => Sign): void {
  const event = line.steps[0]?.event;
  if (!event) return;
  const signs = new Map(line.steps.map((step) => [step, shown(step) === "unknown" ? ownSign(step) : shown(step)]));
  const hasCode = event.outcome === "exited" && event.exitCode !== null;
  const status = hasCode && event.exitCode === 0 ? "passed" : hasCode || event.failed ? "failed" : "unknown";
  new ExitResolver(line, (step) => signs.get(step) ?? "unknown").resolve(
    line.tree,
    status,
    hasCode ? event.exitCode : null,
  );
}
