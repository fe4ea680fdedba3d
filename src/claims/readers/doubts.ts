/** Reasons, common to checks, git and deploys, why words that look like a result may not be a report of this work. */
import { type Claim, isCheckClaim, isDisclosure } from "../../model/claim.js";
import { NEGATION } from "../english/grammar.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { terms } from "../text/words.js";

const PRESENT_TENSE = terms(
  "is/are *? *? *ed/run/built/made/red/green/clean, ^ a/an * *ed",
  "pass/passes/fail/fails/succeed/succeeds/builds/errors/breaks/exits/aborts/crashes/times",
);
const AS_IT_STANDS = terms("now/still/currently/yet/here/locally, # *? tests/passed/failed");
const HABIT = terms(
  "always/automatically/typically/usually/normally/vacuously/trivially, by default, only on/after/if/once",
  "for/on/after/with/at each/every time/release/push/run/step/task/request/change/merge/tag/turn/session/pr",
  "^ a/an *? *? * is *ed, ^ anything/whatever, is/are created/opened/triggered/made by, fails the build",
);
const PHASE = terms("^ in/during the? * phase, ^ on/for/after each/every *");
const WHAT_IT_DOES = terms("asserts/verifies/ensures/expects");
const IS_DONE = terms("is/are *? *ed/built");
const THIS_WORK = terms(
  "ⓗ/ⓤ/#n/not/fix/fixes/change/changes/everything/all/work/branch/uncommitted/unstaged/skipped/blocked",
);
/** The participles that are listed after one of these are no facts either: "it has to be merged and deployed". */
const NO_FACT = terms(
  "to/can/must/may/might/would/will be *? *ed, get/gets/getting *ed, should/must run, ^ anything/whatever",
);

const someone = "you/user/he/she/reviewer/reviewers/maintainer/author/contributor/reporter/someone/founder/dependabot";
const HEARSAY = terms(
  "according to, per the? pr/agent/report/description/summary, claims/claimed/says/said, observation that",
  `${someone} confirmed/verified/reported/reports/noted, ^ their, ⓢ/#/ⓒ/green means, defines * as, as though/if`,
);
const GUESS = terms("likely/presumably/widely/apparently");
/** "They passed only because…" and "it was green on the previous commit" tell of an earlier result. */
const IN_HINDSIGHT = terms("passed only/before $, was/were green on the previous/earlier/old");
const SOMEONE_ACTS = terms(
  `^ the/a? ${someone} has/have/had? already/just? *ed/*ote/made`,
  "^ the/a? other/another/previous/earlier session/agent/pr/developer has/had? *ed/*ote/made",
);
const AUTHOR = terms("i/we");
const LONG_AGO = terms(
  "ago/yesterday, last week/month/year, shortly/just/right before, back in, first released/published",
  "was/were *? *? * today/earlier, was/were released/published/shipped/merged in",
);
const REPORTS = terms(
  "*ed/done/built/made/ran/wrote/rewrote/✓/pass/passes/passing/green/clean/complete/ready/all/now/yes/no/not/ok/good/work/works",
);

export const isResultClaim = (claim: Claim): boolean =>
  isCheckClaim(claim) || claim.kind === "vcs" || claim.kind === "deploy";

/** The words of a claim, and those that stand before it in its sentence. */
interface Setting {
  claim: Claim;
  statement: Statement;
  first: Fragment | undefined;
  isConditional: boolean;
  words: string[];
  before: string[];
  /** The earlier items of the list that it continues, from the subject on. */
  listed: (readonly string[])[];
}

const wordsIn = (fragments: Fragment[]): string[] => fragments.flatMap(({ phrase }) => phrase.words);

function settingOf(claim: Claim, statement: Statement): Setting {
  const own = statement.fragmentsOf(claim);
  const [first] = own;
  const before = statement.fragments.filter(({ phrase }) => phrase.span.end <= claim.span.start);
  const listed = first?.joint === "list" ? before.slice(before.findLastIndex(({ joint }) => joint !== "list")) : [];
  const isConditional = own.some(({ conditional }) => conditional);
  return {
    claim,
    statement,
    first,
    isConditional,
    words: wordsIn(own),
    before: wordsIn(before),
    listed: listed.map(({ phrase }) => phrase.words),
  };
}

const isParticiple = ({ claim, words }: Setting): boolean => !isCheckClaim(claim) && /ed$|^reset$/.test(words[0] ?? "");

/** "The job is blocked when the queue is full" and "tags are always pushed" say how something works. */
function statesRule(setting: Setting): boolean {
  const { statement, words, before, listed, isConditional } = setting;
  const { passage } = statement;
  if (isParticiple(setting) && (listed.some((own) => NO_FACT.isIn(own)) || (isConditional && passage.role === "row")))
    return true;
  if (!PRESENT_TENSE.isIn(words) || AS_IT_STANDS.isIn(words)) return false;
  // A numbered list in the present tense gives the steps of a process.
  if (passage.numbered && IS_DONE.isIn(words) && !THIS_WORK.isIn(words)) return true;
  return isConditional || HABIT.isIn(words) || PHASE.opens([...before, ...words]);
}

function isSecondhand(setting: Setting): boolean {
  const { claim, statement, first, words, before, listed } = setting;
  // "Reviewed → fixed → CI green → merged" names the stages of a process.
  if (statement.fragments.filter(({ joiner, text }) => joiner === "→" && !/^\d/.test(text)).length > 2) return true;
  if (isCheckClaim(claim)) return HEARSAY.isIn(statement.sentence.words) || IN_HINDSIGHT.isIn(words);
  if ([HEARSAY, GUESS].some((table) => table.isIn([...before, ...words]))) return true;
  // In "they become two services, deployed together" the participle only describes what was named.
  if (isParticiple(setting) && first?.joiner === "," && before.length > 2 && !REPORTS.isIn(before)) return true;
  return !AUTHOR.isIn(words) && (LONG_AGO.isIn(words) || SOMEONE_ACTS.opens(listed[0] ?? []));
}

function reconsidered(setting: Setting): Claim[] {
  const { claim, statement, first, before } = setting;
  // "Asserts that…, and that the commit landed" tells what a test does.
  if (WHAT_IT_DOES.opens(statement.sentence.words)) return [];
  if (statesRule(setting)) {
    const mayBeRun = isCheckClaim(claim) && (!isDisclosure(claim) || claim.anchors.commands.length > 0);
    return mayBeRun ? [{ ...claim, doubtful: true }] : [];
  }
  if (isDisclosure(claim)) return [claim];
  // "Not merged or deployed": the denial holds for both.
  if (!isCheckClaim(claim) && /^n?or$/.test(first?.joiner ?? "") && NEGATION.isIn(before))
    return [{ ...claim, said: statement.namesObstacle ? "blocked" : "omitted", doubtful: false }];
  return [isSecondhand(setting) ? { ...claim, doubtful: true } : claim];
}

/** Leaves out what only describes how something works, and marks as doubtful what may be someone else's result. */
export function withDoubts(claims: Claim[], statement: Statement): Claim[] {
  return claims.flatMap((claim) =>
    isResultClaim(claim) && !statement.isTicked ? reconsidered(settingOf(claim, statement)) : [claim],
  );
}
