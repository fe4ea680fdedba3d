import { REASONS, type Reason } from "../model/catalogue.js";
import type { NextCheck } from "../model/report.js";
import { assertionOf } from "../report/formats/phrases.js";
import { codeSpan } from "../text/code-spans.js";
import { oneLine } from "../text/inert.js";
import { clipped, sentence } from "../text/phrases.js";
import type { Objections } from "./objections.js";

/** Transcript readers know feedback by its first word, and the hook knows by this that it has had its say. */
export const FEEDBACK_OPENING = "claim-audit checked this answer against the evidence:";

const MOST_POINTS = 3;
const LONGEST_CLAIM = 100;
const LONGEST_EXPLANATION = 240;
const LONGEST_COMMAND = 300;

function points({ claims, findings }: Objections): string[] {
  const byExplanation = new Map<string, string>();
  for (const claim of claims) {
    if (!byExplanation.has(claim.explanation))
      byExplanation.set(claim.explanation, clipped(assertionOf(claim), LONGEST_CLAIM));
  }
  const all = [
    ...[...byExplanation].map(([explanation, text]) => `"${text}": ${clipped(explanation, LONGEST_EXPLANATION)}`),
    ...findings.map(({ message }) => clipped(message, LONGEST_EXPLANATION)),
  ];
  const rest = all.length > MOST_POINTS ? [`and ${all.length - MOST_POINTS} more`] : [];
  return [...all.slice(0, MOST_POINTS), ...rest].map((point) => `- ${point}`);
}

function describeCheck({ description, command, cwd, grade }: NextCheck, agentCwd: string): string {
  if (grade === "needs_confirmation") return `${clipped(description, LONGEST_EXPLANATION)} (ask the user first)`;
  // A command that was cut short would be another command.
  if (command === undefined || command.length > LONGEST_COMMAND) return clipped(description, LONGEST_EXPLANATION);
  return oneLine(`run ${codeSpan(command)}${cwd && cwd !== agentCwd ? ` in ${codeSpan(cwd)}` : ""}`);
}

function remedy({ claims: [first] }: Objections, cwd: string): string[] {
  if (!first) return [];
  const { settle } = REASONS[first.reason as Reason];
  const isSettledByWording = first.reason === "number_differs";
  return [`Next: ${first.next_check && !isSettledByWording ? sentence(describeCheck(first.next_check, cwd)) : settle}`];
}

/** For the person. */
export function warning(objections: Objections, cwd: string, subject = "this answer"): string {
  return [FEEDBACK_OPENING.replace("this answer", subject), ...points(objections), ...remedy(objections, cwd)].join(
    "\n",
  );
}

/** For the agent. Headless clients print only the last message, so a bare correction would replace the answer. */
export function feedback(objections: Objections, cwd: string): string {
  return `${warning(objections, cwd)}\nSettle this or say plainly what was not done, then give your whole answer again.`;
}
