/** What the judges of figures, commands and things seen at run time have in common. */
import type { Action } from "../../evidence/actions/index.js";
import { editsSince, observationAt } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import type { PrintedLine } from "../../evidence/printed/figures.js";
import { code, shortened } from "../../text/quoting.js";
import { onAction } from "../action-verdicts.js";
import type { Answer } from "../decide.js";
import { unlessStale } from "../staleness.js";
import { but, isVerified } from "../verdict.js";

/** An observation holds only until something that it depends on is edited. */
export function fresh(answer: Answer, evidence: Evidence): Answer {
  if (!isVerified(answer) || answer.order === undefined) return answer;
  return unlessStale(answer, editsSince(observationAt(answer.order, evidence), evidence), evidence);
}

export function printedAnswer({ action, text }: PrintedLine, reason: Answer["reason"]): Answer {
  return onAction(action, reason, `printed ${code(shortened(text, 90))}`);
}

/** An answer backs only the names and numbers that these actions show. */
export function withStated(answer: Answer, stated: string[], actions: Action[]): Answer {
  if (!isVerified(answer) || stated.length === 0) return answer;
  const plain = (text: string): string => text.toLowerCase().replaceAll(",", "");
  const cited = (answer.evidence ?? []).map(({ excerpt }) => excerpt ?? "");
  const texts = [...cited, ...actions.flatMap(({ request, output }) => [request, output])].map(plain);
  const missing = stated.find((own) => !texts.some((text) => text.includes(plain(own))));
  return missing === undefined ? answer : but(answer, "particular_missing", `the log does not show ${code(missing)}`);
}
