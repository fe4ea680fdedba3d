import type { Said } from "../../model/claim.js";

const OUTCOMES = /^(?:passed|failed|errors|warnings|reports|ran|compiles|skipped|done)$/;

/** The index of the word that the negation at `index` denies: the nearest, and rather one on the side of the verb. */
function deniedBy(words: readonly string[], index: number, targets: RegExp, verbLast: boolean): number | undefined {
  const distance = (other: number): number => Math.abs(other - index) + (other > index ? Number(verbLast) * 2 : 0.5);
  const candidates = words.flatMap((word, other) => (targets.test(word) ? [other] : []));
  return candidates.sort((a, b) => distance(a) - distance(b))[0];
}

function saidByWord(word: string, isDenied: boolean, isCounted: boolean): Said | undefined {
  if (word === "ran" || word === "done") return isDenied ? "omitted" : word === "ran" ? "ran" : undefined;
  if (word === "skipped") return isDenied || isCounted ? undefined : "omitted";
  if (word === "warnings" || word === "reports") return isDenied ? "succeeded" : undefined;
  return (word === "passed" || word === "compiles") !== isDenied ? "succeeded" : "failed";
}

const WORST_FIRST: Said[] = ["omitted", "failed", "succeeded", "ran"];

/** What the ideas of one fragment say became of a check. */
export function outcomeOf(words: readonly string[], verbLast: boolean): Said | undefined {
  if (words.includes("untested")) return "omitted";
  if (words.includes("unable")) return words.includes("passed") ? "failed" : "omitted";
  const denied = words.flatMap((word, index) =>
    word === "not" || word === "0" ? [deniedBy(words, index, OUTCOMES, verbLast)] : [],
  );
  const isCounted = words.some((word) => /^\d/.test(word));
  const said = words.map((word, index) =>
    OUTCOMES.test(word) ? saidByWord(word, denied.includes(index), isCounted) : undefined,
  );
  // Some languages say "the tests do not run through" for a failure.
  if (said.includes("omitted") && words.at(-1) === "passed" && words.at(-2) === "not") return "failed";
  const worst = WORST_FIRST.find((outcome) => said.includes(outcome));
  if (worst) return worst;
  return words.includes("not") && words.includes("obstacle") ? "omitted" : undefined;
}
