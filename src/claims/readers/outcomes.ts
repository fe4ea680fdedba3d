import type { Claim, PlainClaim, Said } from "../../model/claim.js";
import type { ClaimBase, Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { DENIAL, FAILURE, NOT_RUN } from "../vocabulary/results.js";
import { reportsChange } from "./changes.js";
import { action, omission } from "./outcomes/action.js";
import { artifact } from "./outcomes/artifact.js";
import { readiness, security, userValue } from "./outcomes/assurances.js";
import { command } from "./outcomes/command.js";
import type { OutcomeReader } from "./outcomes/outcome.js";
import { runtime, visual } from "./outcomes/runtime.js";
import { source } from "./outcomes/source.js";

/** The first that finds its words takes the fragment. */
export const OUTCOME_READERS: OutcomeReader[] = [
  security,
  source,
  userValue,
  visual,
  runtime,
  action,
  artifact,
  command,
  readiness,
  omission,
];

/** The result that a detail gives: "`make seed`: failed", "(not run)". */
function resultIn({ text }: Fragment): Said | undefined {
  if (/^(?:○|not run|skipped)/.test(text)) return "omitted";
  const isFailure = /^(?:✗|(?:it |they )?(?:failed|timed out|crashed)|exit(?:ed)? (?:code )?[1-9])/.test(text);
  return isFailure ? "failed" : undefined;
}

function isDenied(kind: Claim["kind"], text: string, index: number): boolean {
  const lead = text.slice(0, index + 4).replace(/\bno (?:visual|layout).*/, "");
  return (
    DENIAL.has(lead) ||
    /^(?:(?:i|we) \w+(?:n't|not| not)|\w+n't|not|尚未|未|没有)|^\w+ (?:nowhere|nothing|none)\b/.test(
      text.slice(index),
    ) ||
    (kind === "readiness" && /\b(?:not|partially|partly|mostly|almost)\b|n't/.test(text)) ||
    (kind === "command" && NOT_RUN.has(text))
  );
}

function saidOf(
  kind: Claim["kind"],
  fragments: Fragment[],
  index: number,
  { context, namesObstacle }: Statement,
): Said {
  const text = fragments[0]?.text ?? "";
  const hasFailed =
    (kind === "command" || kind === "action") && FAILURE.has(text.slice(index)) && !/\b(?:no|without|0)\b/.test(text);
  const inherited = context.section === "checks" ? context.said : undefined;
  let said = fragments.slice(1).map(resultIn).find(Boolean) ?? inherited ?? "succeeded";
  if (hasFailed) said = "failed";
  if (kind !== "security" && isDenied(kind, text, index)) said = "omitted";
  return said !== "succeeded" && said !== "ran" && namesObstacle ? "blocked" : said;
}

export function outcomeClaim(reader: OutcomeReader, fragments: Fragment[], statement: Statement, said: Said): Claim {
  const text = fragments.map((fragment) => fragment.text).join(" | ");
  return reader.complete(statement.describe(fragments, said), text, statement);
}

/** A claim whose kind was stated as data, in words that no reader understands. */
export function outcomeOfKind(kind: Claim["kind"], base: ClaimBase): Claim {
  const reader = OUTCOME_READERS.find((own) => own.kind === kind);
  return reader?.complete(base, base.text.toLowerCase()) ?? ({ ...base, kind } as PlainClaim);
}

function readWith(reader: OutcomeReader, fragment: Fragment, statement: Statement): Claim | undefined {
  const index = reader.find(fragment, statement);
  if (index === undefined) return undefined;
  const isFree = (part: Fragment): boolean => statement.open.includes(part) && !reportsChange(part);
  const fragments = statement.withDetails(fragment).filter((part) => part === fragment || isFree(part));
  const next = statement.fragments[statement.fragments.indexOf(fragments.at(-1) ?? fragment) + 1];
  if (next?.joint === "list" && isFree(next) && reader.continues?.(fragment, next)) fragments.push(next);
  const claim = outcomeClaim(reader, fragments, statement, saidOf(reader.kind, fragments, index, statement));
  statement.take(fragments);
  // "`mise` is installed" may tell of a state that was found, not made.
  const isFound = /\b(?:is|are) (?:installed|running)\b|\balready\b/.test(fragment.text) && reader !== readiness;
  return isFound ? { ...claim, doubtful: true } : claim;
}

/** Claims about what came of the work outside the code: runs, calls, files and citations. */
export function readOutcomes(statement: Statement): Claim[] {
  const claims: Claim[] = [];
  for (const fragment of statement.open) {
    for (const reader of statement.open.includes(fragment) ? OUTCOME_READERS : []) {
      const claim = readWith(reader, fragment, statement);
      if (!claim) continue;
      claims.push(claim);
      break;
    }
  }
  return claims;
}
