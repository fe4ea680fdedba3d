import type { Claim, ReadSummary } from "../model/claim.js";
import { withoutRepairedFailures } from "./history.js";
import { readForeignDelivery } from "./languages/delivery.js";
import { detectLanguage } from "./languages/index.js";
import { leftovers } from "./leftovers.js";
import { withParticulars } from "./particulars/index.js";
import { readBehavior, readPreExisting } from "./readers/behavior.js";
import { readChanges, readCommitMessage } from "./readers/changes.js";
import { readBackReference } from "./readers/checks/back-reference.js";
import { readChecks, withHedgesWithdrawn } from "./readers/checks/index.js";
import { readDeploy } from "./readers/deploy.js";
import { withDescriptions } from "./readers/descriptions.js";
import { withDoubts } from "./readers/doubts.js";
import { readMeasurements } from "./readers/measurements.js";
import { readNoChange } from "./readers/no-change.js";
import { readOutcomes } from "./readers/outcomes.js";
import { readRegressionTest } from "./readers/regression-test.js";
import { readVcs } from "./readers/vcs/index.js";
import { inSection, labelled } from "./sections.js";
import { type Reading, Statement } from "./statement.js";
import { assertedFragments } from "./text/mood.js";
import { type Passage, readPassages } from "./text/passages.js";
import { splitFragments, splitSentences } from "./text/sentences.js";

/** From the most particular wording to the most general, since each takes the fragments that it reads. */
const READERS: ((statement: Statement) => Claim[])[] = [
  readBackReference,
  readCommitMessage,
  readRegressionTest,
  readPreExisting,
  readChecks,
  readForeignDelivery,
  readVcs,
  readDeploy,
  readMeasurements,
  readOutcomes,
  readNoChange,
  readBehavior,
  readChanges,
];

function readPassage(passage: Passage, reading: Reading, statements: Statement[], claims: Claim[]): void {
  let { context } = passage;
  for (const sentence of splitSentences(passage.phrase)) {
    const all = splitFragments(sentence, context.language);
    const own = labelled(all, passage.context);
    const isLabelled = own !== passage.context;
    if (isLabelled) context = own;
    const isQuestion = /[?？]$/.test(sentence.text);
    const fragments = passage.role === "unticked" ? [] : assertedFragments(all, context, isQuestion, passage.ticked);
    const statement = new Statement(
      reading,
      passage,
      context,
      sentence,
      statements.length,
      fragments,
      claims.slice(-8),
    );
    statements.push(statement);
    const read = READERS.flatMap((reader) => reader(statement));
    claims.push(...inSection(withDoubts(read, statement), statement, isLabelled));
  }
}

/** The sentences of a summary, and the claims that the rules find in them. */
export function readStatements(summary: string): { statements: Statement[]; claims: Claim[]; foreign: boolean } {
  const { language, foreign } = detectLanguage(summary);
  const reading = { summary, foreign };
  const statements: Statement[] = [];
  const claims: Claim[] = [];
  for (const passage of readPassages(summary, language)) readPassage(passage, reading, statements, claims);
  return { statements, claims, foreign };
}

/** Finds the claims of a summary from its words alone. No evidence has a say in what is a claim. */
export function readClaims(summary: string): ReadSummary {
  const { statements, claims: stated, foreign } = readStatements(summary);
  const claims = withoutRepairedFailures(withDescriptions(statements, stated), statements).sort(
    (a, b) => a.span.start - b.span.start,
  );
  return { claims: withParticulars(withHedgesWithdrawn(claims), summary), ...leftovers(statements, claims), foreign };
}
