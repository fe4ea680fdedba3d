import { operands, type Step } from "../shell/step.js";
import type { PrintedStep } from "./printed-steps.js";

const FAILED_TARGET = /^g?make(?:\[\d+\])?: \*\*\* \[(?:[^\]]*: )?([^\]]+)\] /gm;

/** The goals and all that they depend on, in the order in which make takes them. */
function inOrder(goals: string[], makefile: string): string[] {
  const rules = new Map<string, string[]>();
  for (const [, target = "", needs = ""] of makefile.matchAll(/^(\w[\w./-]*) *:(?![:=])([^#;=\n]*)/gm))
    rules.set(target, needs.match(/\S+/g) ?? []);
  const [seen, order] = [new Set<string>(), [] as string[]];
  const visit = (target: string): void => {
    if (seen.has(target) || seen.size > 200) return;
    seen.add(target);
    for (const need of rules.get(target) ?? []) if (rules.has(need)) visit(need);
    order.push(target);
  };
  for (const goal of goals.length > 0 ? goals : [...rules.keys()].slice(0, 1)) visit(goal);
  return order;
}

/** The targets of a `make` that failed. Without the Makefile, only its goals and the failed target are known. */
export function makeTargets(step: Step, makefile = ""): PrintedStep[] {
  const { output } = step.event;
  const failures = [...output.matchAll(FAILED_TARGET)].map(([, target = ""]) => target);
  const [innermost] = failures;
  if (!/^g?make$/.test(step.program) || innermost === undefined) return [];
  const goals = operands(step.argv).filter(
    (word) => !word.includes("=") && !step.argv.join(" ").includes(`-C ${word}`),
  );
  // With -j or -k, the order of the targets does not tell which of them ran.
  const order = step.argv.some((word) => /^(?:-[a-z]*[jkC]|--jobs|--keep)/.test(word)) ? [] : inOrder(goals, makefile);
  const at = order.indexOf(failures.at(-1) ?? "");
  const others = (names: string[], status: PrintedStep["status"]): PrintedStep[] =>
    names.map((name) => ({ name, status, output: "" }));
  return [
    ...others(order.slice(0, Math.max(0, at)), "done"),
    { name: innermost, status: "failed", output },
    ...others(order.slice(at < 0 && order.length > 1 ? order.length : at + 1), "not_reached"),
  ];
}
