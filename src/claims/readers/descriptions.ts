/**
 * Much of a summary describes the work without a verb that says so: a bullet under "Changes", a row of results, the
 * second sentence about a fix. And a verb of change may belong to a plan or a review. What such a statement is shows
 * only from its place and its neighbours, so a small linear model weighs those. The claims that it adds are doubtful,
 * and so never fail the gate.
 */
import type { Claim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import { splitFragments } from "../text/sentences.js";
import { behaviorClaim } from "./behavior.js";
import { changeClaim } from "./changes/claim.js";
import { isCommitMessage } from "./changes/commit-message.js";
import { type Described, describeAll, type Features, featuresAmong } from "./descriptions/features.js";
import { kindHintedAt } from "./descriptions/hints.js";
import { type Likelihoods, loadModel, MODEL_KINDS } from "./descriptions/model.js";
import stored from "./descriptions/weights.json" with { type: "json" };
import { givesWay, readGaps } from "./gaps.js";
import { measurementClaim } from "./measurements.js";
import { OUTCOME_READERS, outcomeClaim } from "./outcomes.js";

/**
 * How likely each kind must be. A wrong guess costs one line of the report, and a missed claim goes
 * unchecked. They were chosen on repositories that the weights were not fitted to.
 */
const LEAST = {
  change: 0.33,
  no_change: 0.2,
  measurement: 0.18,
  runtime: 0.18,
  action: 0.3,
  source: 0.15,
  readiness: 0.15,
};
/** What it takes to count among plans and usage, or beside another claim. */
const PLAIN = 0.6;
/** A summary in which nothing else is found gets its likeliest claim, if that is at least this likely. */
const LEAST_OF_ALL = 0.1;
/** A shorter summary gives the model too little to overrule a verb. */
const FEWEST_TO_OVERRULE = 6;
/** In a summary of this many statements, a claim that is less likely than this is taken for part of a plan or review. */
const UNLIKELY = { statements: 15, likelihood: 0.15 };

type Model = (features: Features[]) => Likelihoods;
let fitted: Model | undefined;

const familyOf = ({ kind }: Claim): string => (kind === "behavior" ? "change" : kind);

function claimOf(kind: Claim["kind"], statement: Statement): Claim[] {
  const { open, fragments: asserted, sentence, passage } = statement;
  // "See `a.ts:12`" is worded as an instruction, so none of its fragments asserts.
  const fragments = asserted.length > 0 ? asserted : splitFragments(sentence);
  if (kind === "measurement") return [measurementClaim(fragments, statement)];
  if (kind === "no_change")
    return [{ ...statement.describe(fragments, "succeeded"), kind, about: "anything", allowsTests: false }];
  if (kind === "change") {
    const own = open.length > 0 ? open : fragments;
    const isOfBehavior =
      passage.role === "prose" &&
      !sentence.text.includes("ⓟ") &&
      ["now", "longer"].some((word) => sentence.words.includes(word));
    return [isOfBehavior ? behaviorClaim(own, statement) : changeClaim(own, statement)];
  }
  const reader = OUTCOME_READERS.find((own) => own.kind === kind);
  return reader ? [outcomeClaim(reader, fragments, statement, "succeeded")] : [];
}

/** It rests on a word such as "now" or "added", and names nothing whose absence would be an alarm. */
function isLooselyWorded(claim: Claim): boolean {
  if (claim.kind === "behavior") return claim.about === "function";
  if (claim.kind !== "change") return false;
  const namesFile = claim.anchors.paths.some(({ role }) => role);
  return claim.doubtful === true || (!namesFile && claim.addedSymbols.length === 0 && claim.addedTests === undefined);
}

function canClaim({ passage, sentence, reading }: Statement): boolean {
  // The prose of a commit message mostly says why, and not what.
  if (passage.role === "unticked" || (passage.role === "prose" && isCommitMessage(reading.summary))) return false;
  return !"?？".includes(sentence.text.slice(-1)) && !(sentence.words.length === 1 && (sentence.words[0] ?? "") < ":");
}

const likelihoodOf = (kind: string, likelihoods: Likelihoods): number =>
  likelihoods[(MODEL_KINDS as readonly string[]).indexOf(kind)] ?? 1;

/** What the model leaves of a claim that the rules found. `length` is the number of statements in the summary. */
function overruled(claim: Claim, likelihoods: Likelihoods, length: number): Claim[] {
  if (claim.said !== "succeeded" || length < FEWEST_TO_OVERRULE) return [claim];
  const least = claim.anchors.paths.length > 0 ? UNLIKELY.likelihood : LEAST.change;
  if (isLooselyWorded(claim) && likelihoodOf("change", likelihoods) < least) return [];
  const isUnlikely = length >= UNLIKELY.statements && likelihoodOf(claim.kind, likelihoods) < UNLIKELY.likelihood;
  return [isUnlikely ? { ...claim, doubtful: true } : claim];
}

/** What a statement seems to claim beyond the claims that were `kept`: a change, one other kind, or both. */
function guessedKinds(described: Described, likelihoods: Likelihoods, kept: Claim[]): Claim["kind"][] {
  const { open, context, fragments } = described.statement;
  if (kept.some((claim) => claim.kind === "behavior" && claim.about === "fails_without")) return [];
  const hasRoom = kept.length === 0 ? fragments.length > 0 : open.length > 0;
  const likely = MODEL_KINDS.filter(
    (kind) => hasRoom && likelihoodOf(kind, likelihoods) >= (context.section === "aside" ? PLAIN : LEAST[kind]),
  ).sort((a, b) => likelihoodOf(b, likelihoods) - likelihoodOf(a, likelihoods));
  const isPlainChange = likelihoodOf("change", likelihoods) >= PLAIN;
  const hint = kindHintedAt(described, isPlainChange);
  // A figure or a citation may stand beside any claim. Other kinds would only be another reading of the same words.
  const isFree = kept.every((claim) => familyOf(claim) === "change");
  const other =
    hint ?? likely.find((kind) => kind === "measurement" || kind === "source" || (isFree && kind !== "change"));
  const isChange =
    likely.includes("change") && (hint ? hint === "measurement" && isPlainChange : isPlainChange || kept.length === 0);
  return [...(isChange ? ["change" as const] : []), ...(other ? [other] : [])].filter(
    (kind) => !kept.some((claim) => familyOf(claim) === kind),
  );
}

function revised(described: Described, likelihoods: Likelihoods, length: number): Claim[] {
  const { statement, claims } = described;
  const gaps = readGaps(statement, claims);
  const kept = claims
    .filter((claim) => !gaps.some((gap) => givesWay(claim, gap)))
    .flatMap((claim) => overruled(claim, likelihoods, length));
  const added =
    gaps.length > 0 ? gaps : guessedKinds(described, likelihoods, kept).flatMap((kind) => claimOf(kind, statement));
  return [...kept, ...added.map((claim) => ({ ...claim, doubtful: true }))];
}

function likeliest(weighed: Map<Described, Likelihoods>): Claim[] {
  const guesses = [...weighed].flatMap(([{ statement }, likelihoods]) =>
    statement.fragments.length > 0 && statement.context.section !== "aside"
      ? MODEL_KINDS.map((kind, index) => ({ kind, statement, likelihood: likelihoods[index] ?? 0 }))
      : [],
  );
  const [best] = guesses
    .filter(({ likelihood }) => likelihood >= LEAST_OF_ALL)
    .sort((a, b) => b.likelihood - a.likelihood);
  return best ? claimOf(best.kind, best.statement).map((claim) => ({ ...claim, doubtful: true })) : [];
}

/** The claims that the rules found, less those that the model rules out and with the doubtful ones that it adds. */
export function withDescriptions(statements: Statement[], claims: Claim[], model?: Model): Claim[] {
  const [first] = statements;
  if (!first || first.reading.foreign) return claims;
  fitted ??= loadModel(stored);
  const weigh = model ?? fitted;
  const all = describeAll(statements, claims);
  const featuresOf = featuresAmong(all);
  const weighed = new Map(all.filter((own) => canClaim(own.statement)).map((own) => [own, weigh(featuresOf(own))]));
  // The model was fitted to English summaries of sessions, and knows nothing of other languages or of the imperative.
  const length = first.context.language || isCommitMessage(first.reading.summary) ? 0 : statements.length;
  const read = all.flatMap((own) => {
    const likelihoods = weighed.get(own);
    return likelihoods ? revised(own, likelihoods, length) : own.claims;
  });
  return read.length > 0 ? read : likeliest(weighed);
}
