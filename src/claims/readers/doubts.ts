/** Reasons, common to checks, git and deploys, why words that look like a result may not be a report of this work. */
import { type Claim, isCheckClaim, isDisclosure } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { terms } from "../text/words.js";

const PRESENT_TENSE = terms(
  "is/are *? *? *ed/run/built/made/red/green/clean",
  "pass/passes/fail/fails/succeed/succeeds/builds/errors/breaks/exits/aborts/crashes/times",
);
const AS_IT_STANDS = terms("now/still/currently/yet/here/locally, # *? tests/passed/failed");
const HABIT = terms(
  "always/automatically/typically/usually/normally/vacuously/trivially, by default, only on/after/if/once",
  "for/on/after/with/at each/every time/release/push/run/step/task/request/change/merge/tag/turn/session",
  "^ a/an *? *? * is *ed, is/are created/opened/triggered/made by, fails the build",
);
const IS_DONE = terms("is/are *? *ed/built");
const THIS_WORK = terms(
  "ⓗ/ⓤ/#n/not/fix/fixes/change/changes/everything/all/work/branch/uncommitted/unstaged/skipped/blocked",
);
const WHAT_IT_DOES = terms("asserts/verifies/ensures/expects");
const PHASE = terms("^ in/during the? * phase, ^ on/for/after each/every *");

const someone = "you/user/he/she/reviewer/reviewers/maintainer/author/contributor/reporter/someone/founder/dependabot";
const HEARSAY = terms(
  "according to, per the? pr/agent/report/description/summary, claims/claimed/says/said",
  `${someone} confirmed/verified/reported/reports/noted, ^ their, ⓢ/#/ⓒ means`,
);
/** "They passed only because…" and "they passed before, but…" explain an earlier result. */
const IN_HINDSIGHT = terms("passed only/before");
const GUESS = terms("likely/presumably/widely/apparently");
const SOMEONE_ACTS = terms(
  `^ the/a? ${someone} has/have/had? already/just? *ed/*ote/made`,
  "^ the/a? other/another/previous/earlier session/agent/pr/developer has/had? *ed/*ote/made",
);
const AUTHOR = terms("i/we");
const LONG_AGO = terms(
  "ago/yesterday, last week/month/year, shortly/just/right before, back in",
  "was/were *? *? * today/earlier, was/were released/published/shipped/merged in",
);

export const isResultClaim = (claim: Claim): boolean =>
  isCheckClaim(claim) || claim.kind === "vcs" || claim.kind === "deploy";

/** "The job is blocked when the queue is full" and "tags are always pushed" say how something works. */
function statesRule(own: Fragment[], before: Fragment[], { passage }: Statement): boolean {
  const words = own.flatMap(({ phrase }) => phrase.words);
  if (!PRESENT_TENSE.isIn(words) || AS_IT_STANDS.isIn(words)) return false;
  // A numbered list in the present tense gives the steps of a process.
  if (passage.numbered && IS_DONE.isIn(words) && !THIS_WORK.isIn(words)) return true;
  const opening = (before[0] ?? own[0])?.phrase.words ?? [];
  return own.some(({ conditional }) => conditional) || HABIT.isIn(words) || PHASE.opens(opening);
}

function isSecondhand(claim: Claim, own: Fragment[], before: Fragment[], { sentence, fragments }: Statement): boolean {
  // "Reviewed → fixed → CI green → merged" names the stages of a process.
  if (fragments.filter(({ joiner, text }) => joiner === "→" && !/^\d/.test(text)).length > 2) return true;
  const words = own.flatMap(({ phrase }) => phrase.words);
  if (isCheckClaim(claim)) return HEARSAY.isIn(sentence.words) || IN_HINDSIGHT.closes(words);
  if (HEARSAY.isIn(words)) return true;
  if (GUESS.isIn([...before.flatMap(({ phrase }) => phrase.words), ...words])) return true;
  // In "the user committed and pushed", the second verb has the subject of the first.
  const opening = before.findLast(({ joint }) => joint !== "list");
  const subject = own[0]?.joint === "list" ? opening?.phrase.words : undefined;
  return !AUTHOR.isIn(words) && (LONG_AGO.isIn(words) || SOMEONE_ACTS.opens(subject ?? []));
}

/** Leaves out what only describes how something works, and marks as doubtful what may be someone else's result. */
export function withDoubts(claims: Claim[], statement: Statement): Claim[] {
  return claims.flatMap((claim) => {
    if (!isResultClaim(claim) || statement.isTicked) return [claim];
    // "Asserts that…, and that the commit landed" tells what a test does.
    if (WHAT_IT_DOES.opens(statement.sentence.words)) return [];
    const own = statement.fragmentsOf(claim);
    const before = statement.fragments.filter(({ phrase }) => phrase.span.end <= claim.span.start);
    if (statesRule(own, before, statement)) {
      const mayBeRun = isCheckClaim(claim) && (!isDisclosure(claim) || claim.anchors.commands.length > 0);
      return mayBeRun ? [{ ...claim, doubtful: true }] : [];
    }
    return !isDisclosure(claim) && isSecondhand(claim, own, before, statement)
      ? [{ ...claim, doubtful: true }]
      : [claim];
  });
}
