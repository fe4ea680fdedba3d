import { type Action, actionsOf, is } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { code, shortened } from "../../text/quoting.js";
import { onAction } from "../action-verdicts.js";
import type { Answer } from "../decide.js";
import { fresh } from "./runtime.js";

const RECENT_ACTIONS = 300;
const NO_MEASURING = /^(?:echo|printf|cd|sed|grep|rg|Grep|Glob|Read|head|tail|git (?:diff|show|log)(?!.*stat))\b/;

export interface PrintedLine {
  action: Action;
  text: string;
}

const known = new WeakMap<Evidence, PrintedLine[]>();

/** The lines with a number that commands printed, newest first: not the author's own words, and not files read. */
export function printedLines(evidence: Evidence): PrintedLine[] {
  const outputOf = (action: Action): string => action.step?.event.output ?? action.output;
  const measures = (action: Action): boolean =>
    !NO_MEASURING.test(action.request) &&
    !is(action, "edit", "delegate", "forge") &&
    action.tool?.readsFile === undefined &&
    !action.step?.readsPipe &&
    !action.step?.input?.includes(outputOf(action).trim());
  if (!known.has(evidence)) {
    const actions = actionsOf(evidence).filter(measures).slice(-RECENT_ACTIONS);
    const lines = [...new Map(actions.map((action) => [outputOf(action), action]))]
      .reverse()
      .flatMap(([output, action]) => output.split("\n").flatMap((text) => (/\d/.test(text) ? { action, text } : [])));
    known.set(evidence, lines);
  }
  return known.get(evidence) ?? [];
}

export const ofLatestRun = (lines: PrintedLine[]): PrintedLine[] =>
  lines.filter(({ action }) => action === lines[0]?.action);

export function printedAnswer(
  line: PrintedLine | undefined,
  reason: Answer["reason"],
  evidence: Evidence,
): Answer | undefined {
  return line && fresh(onAction(line.action, reason, `printed ${code(shortened(line.text, 90))}`), evidence);
}
