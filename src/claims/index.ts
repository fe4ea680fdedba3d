import { type Claim, isCheckClaim, isDisclosure, type ReadSummary } from "../model/claim.js";
import { isForeign } from "./language.js";
import { withParticulars } from "./particulars/index.js";
import { readBackReference } from "./readers/back-reference.js";
import { readBehavior, readPreExisting } from "./readers/behavior.js";
import { readChanges } from "./readers/changes.js";
import { readChecks } from "./readers/checks.js";
import { readDeploy } from "./readers/deploy.js";
import { readMeasurements } from "./readers/measurements.js";
import { readNoChange } from "./readers/no-change.js";
import { readOutcomes } from "./readers/outcomes.js";
import { readVcs } from "./readers/vcs.js";
import { type Reading, Statement } from "./statement.js";
import type { Hints } from "./text/anchors.js";
import { type Context, under } from "./text/context.js";
import { assertedFragments } from "./text/mood.js";
import { type Passage, readPassages } from "./text/passages.js";
import { type Fragment, splitFragments, splitSentences } from "./text/sentences.js";
import { has } from "./vocabulary/index.js";

/** From the most particular wording to the most general, since each takes the fragments that it reads. */
const READERS: ((statement: Statement) => Claim[])[] = [
  readPreExisting,
  readChecks,
  readVcs,
  readDeploy,
  readMeasurements,
  readOutcomes,
  readNoChange,
  readBehavior,
  readChanges,
];

/** A sentence may open with a label of its own: "Verification: …", "Root cause: …". */
function labelled(fragments: Fragment[], outer: Context): Context {
  const [label, next] = fragments;
  if (!label || next?.joiner !== ":" || label.text.split(" ").length > 4 || /[ⓐ-ⓩ]/.test(label.text)) return outer;
  const inner = under(label.phrase, { ...outer, section: undefined });
  const isTopic =
    outer.section === "changes" &&
    inner.section === "aside" &&
    !/^(?:before|expect|next|todo|root cause|problem|usage|follow)/.test(label.text);
  return inner.section && !isTopic && outer.section !== "aside" ? { ...inner, paths: outer.paths } : outer;
}

/** Among plans, usage and history, only an admission or a plain report in a sentence of its own is a claim. */
function standsInAside(claim: Claim, statement: Statement, isLabelled: boolean): boolean {
  if (isDisclosure(claim)) return claim.kind !== "behavior" && claim.kind !== "change";
  if (claim.kind === "behavior" && claim.about === "pre_existing") return true;
  if (statement.passage.role !== "prose" || isLabelled || /\bshould\b/.test(statement.sentence.text)) return false;
  return (
    isCheckClaim(claim) || claim.kind === "vcs" || claim.kind === "no_change" || has("ownDeed", statement.sentence.text)
  );
}

function readPassage(passage: Passage, reading: Reading, claims: Claim[], nextIndex: () => number): void {
  let context = passage.context;
  for (const sentence of splitSentences(passage.phrase)) {
    const all = splitFragments(sentence);
    const own = labelled(all, passage.context);
    const isLabelled = own !== passage.context;
    if (isLabelled) context = own;
    const fragments = assertedFragments(all, context, /[?？]$/.test(sentence.text), passage.ticked);
    const statement = new Statement(reading, passage, context, sentence, nextIndex(), fragments);
    const read = [...readBackReference(statement, claims.at(-1)), ...READERS.flatMap((reader) => reader(statement))];
    claims.push(
      ...(context.section === "aside" ? read.filter((claim) => standsInAside(claim, statement, isLabelled)) : read),
    );
  }
}

export function readClaims(summary: string, hints: Hints): ReadSummary {
  const passages = readPassages(summary, hints);
  const reading = { summary, hints, foreign: isForeign(passages) };
  let sentences = 0;
  const claims: Claim[] = [];
  for (const passage of passages) readPassage(passage, reading, claims, () => sentences++);
  claims.sort((a, b) => a.span.start - b.span.start);
  return { claims: withParticulars(claims, summary), unread: [], openItems: [], foreign: reading.foreign };
}
