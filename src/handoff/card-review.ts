import type { WrittenCard } from "../claims/note/cards.js";
import { cardSchema } from "../model/card.js";
import { code } from "../text/quoting.js";

/** A card by hand may leave out where it came from; its chain and conclusion are what must agree. */
const reasoningSchema = cardSchema
  .pick({
    version: true,
    chain: true,
    first_breakpoint: true,
    last_confirmed_stage: true,
    safe_next_check: true,
    stop_condition: true,
  })
  .partial()
  .required({ chain: true });

const NONE = /^(?:none|null|n\/a|无|[—–-]|)$/i;
const named = (stage: string | undefined): string => (stage === undefined ? "none" : code(stage));

function differs(stated: string | null | undefined, stage: string | undefined): boolean {
  if (stated === undefined) return false;
  const written = (stated ?? "").trim().toLowerCase();
  const expected = stage?.trim().toLowerCase();
  // A remark may follow the name.
  const isStage =
    expected !== undefined &&
    written.startsWith(expected) &&
    /^(?:$|[:：,;(（]| [(—–-])/.test(written.slice(expected.length));
  return expected === undefined ? !NONE.test(written.split(/[:：,;(]/)[0]?.trim() ?? "") : !isStage;
}

/** Each way in which a card disagrees with its schema or with itself. */
export function cardProblems({ fields, error, isTable }: WrittenCard): string[] {
  if (!fields) return [`it is not valid YAML or JSON (${error ?? "it has no fields"})`];
  const parsed = reasoningSchema.safeParse(fields);
  if (!parsed.success)
    return parsed.error.issues.slice(0, 3).map(({ path, message }) => `${code(path.join("."))}: ${message}`);
  const card = parsed.data;
  const at = card.chain.findIndex(({ status }) => status !== "passed");
  const broken = card.chain[at];
  const confirmed = (broken ? card.chain.slice(0, at) : card.chain).at(-1);
  const problems = card.chain
    .filter(({ status, observation }) => status !== "not_observed" && NONE.test(observation.trim()))
    .map(({ stage, status }) => `${code(stage)} is marked ${status} with no observation`);
  if (differs(card.first_breakpoint ?? null, broken?.stage) && !(isTable && card.first_breakpoint === undefined)) {
    const shown = broken ? `the first stage that did not pass is ${code(broken.stage)}` : "every stage passed";
    problems.push(`its first breakpoint is ${named(card.first_breakpoint ?? undefined)}, but ${shown}`);
  }
  if (differs(card.last_confirmed_stage, confirmed?.stage))
    problems.push(
      `its last confirmed stage is ${named(card.last_confirmed_stage ?? undefined)}, but its stages make that ${named(confirmed?.stage)}`,
    );
  const owed = broken && !isTable ? (["safe_next_check", "stop_condition"] as const) : [];
  return [
    ...problems,
    ...owed.flatMap((field) => (card[field]?.trim() ? [] : `the chain breaks, and it has no \`${field}\``)),
  ];
}
