/**
 * Much of a summary describes the work without a verb that says so: a bullet under "Changes", a row of results, the
 * second sentence about a fix. What such a statement is shows only from its place and its neighbours, so a small linear
 * model weighs those. `scripts/train-descriptions.js` fits it. Its claims are doubtful, and so never fail the gate.
 */
import { groupBy } from "../../group-by.js";
import type { Claim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import { splitFragments } from "../text/sentences.js";
import { phrases } from "../vocabulary/phrases.js";
import { behaviorClaim } from "./behavior.js";
import { isCommitMessage } from "./changes/commit-message.js";
import { changeClaim } from "./changes.js";
import { candidatesIn } from "./descriptions/features.js";
import model from "./descriptions/weights.json" with { type: "json" };
import { givesWay, readGaps } from "./gaps.js";
import { kindHintedAt } from "./hints.js";
import { measurementClaim, seemsMeasured } from "./measurements.js";
import { isOutputPath } from "./outcomes/artifact.js";
import { OUTCOME_READERS, outcomeClaim } from "./outcomes.js";

/** How likely a kind must be. A wrong guess costs one line of the report, and a missed claim goes unchecked. */
const LEAST_LIKELIHOOD = { change: 0.25, other: 0.2 };

function likelyKind(features: string[]): string | undefined {
  const weights: Record<string, number[] | undefined> = model.weights;
  const rows = features.map((feature) => weights[feature] ?? []);
  const odds = model.kinds.map((_kind, column) =>
    Math.exp(rows.reduce((sum, row) => sum + (row[column] ?? 0), 0) / model.scale),
  );
  // The odds are against "no claim", whose own are 1.
  const best = Math.max(...odds);
  const kind = model.kinds[odds.indexOf(best)];
  const likelihood = best / odds.reduce((sum, own) => sum + own, 1);
  return likelihood >= LEAST_LIKELIHOOD[kind === "change" ? kind : "other"] ? kind : undefined;
}

const OPENS = "^(?:[✓ ]|i |i've |we |also |then )*";
const RAN = phrases(`${OPENS}(?:re-?)?(?:ran|searched|grepped|scanned|rebuilt|queried|downloaded)(?= \\S)`);
const TRIED = phrases(
  `${OPENS}(?:re-?)?(?:verified|confirmed|tested|exercised)(?= \\S+ \\S+ \\S)`,
  "manual(?:ly)? (?:test|check|run|verif)\\w*|(?:sanity|spot)[- ]check\\w*|dry[- ]run (?:show|succe|pass|print)\\w*",
  "exit(?:s|ed| code)(?: is| with)? \\d+|work(?:s|ed) as expected",
);

/** Kinds that are too rare for the model to learn, and that a word or a figure gives away. */
function hintedKind(statement: Statement): string | undefined {
  const { sentence, passage, context } = statement;
  if (passage.role === "heading" || context.explains) return undefined;
  if (TRIED.has(sentence.text)) return "runtime";
  if (RAN.has(sentence.text)) return "command";
  if (seemsMeasured(statement)) return "measurement";
  return sentence.anchorsOf("path").some((path) => isOutputPath(path.text)) ? "artifact" : undefined;
}

function claimOf(kind: string | undefined, statement: Statement): Claim | undefined {
  if (kind === undefined) return undefined;
  // "See `a.ts:12`" is worded as an instruction, so none of its fragments asserts.
  const fragments = statement.fragments.length > 0 ? statement.fragments : splitFragments(statement.sentence);
  if (kind === "measurement") return measurementClaim(fragments, statement);
  if (kind === "change") {
    const claim = changeClaim(fragments, statement);
    const isOfBehavior =
      statement.passage.role === "prose" &&
      claim.anchors.paths.length === 0 &&
      /\bnow\b|no longer/.test(statement.sentence.text);
    return isOfBehavior ? behaviorClaim(fragments, statement) : claim;
  }
  const reader = OUTCOME_READERS.find((own) => own.kind === kind);
  return reader && outcomeClaim(reader, fragments, statement, "succeeded");
}

/** What the looser rules find beyond the claims that were read already. */
function readLoosely(statements: Statement[], claims: Claim[]): Claim[] {
  const bySentence = groupBy(claims, (claim) => claim.sentenceIndex);
  return statements.flatMap((statement) => {
    const read = bySentence.get(statement.index) ?? [];
    const gaps = readGaps(statement, read);
    return gaps.length > 0 ? gaps : (claimOf(kindHintedAt(statement, read), statement) ?? []);
  });
}

/** The claims that the rules found, and the doubtful ones that can be added to them. */
export function withDescriptions(statements: Statement[], claims: Claim[]): Claim[] {
  const [first] = statements;
  if (!first || first.reading.foreign) return claims;
  // The prose of a commit message mostly says why, and not what.
  const isCommit = isCommitMessage(first.reading.summary);
  const isReport = ({ passage }: Statement): boolean => !isCommit || passage.role !== "prose";
  const loose = readLoosely(statements.filter(isReport), claims);
  const taken = groupBy(loose, (claim) => claim.sentenceIndex);
  const weighed = candidatesIn(statements, claims).flatMap(({ statement, features }) => {
    if (!isReport(statement) || taken.has(statement.index)) return [];
    return claimOf(likelyKind(features) ?? hintedKind(statement), statement) ?? [];
  });
  const kept = claims.filter((claim) => !taken.get(claim.sentenceIndex)?.some((gap) => givesWay(claim, gap)));
  return [...kept, ...[...loose, ...weighed].map((claim) => ({ ...claim, doubtful: true }))];
}
