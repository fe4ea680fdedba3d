import { type CheckClaim, type Claim, isCheckClaim, isDisclosure, type Said } from "../../../model/claim.js";
import { USUAL_CHECK } from "../../english/checks.js";
import { foreignParts } from "../../languages/check-parts.js";
import type { Statement } from "../../statement.js";
import { terms, wordsOf } from "../../text/words.js";
import { resultUnderHeading, saidByContext, testUnderHeading } from "./by-context.js";
import { englishParts } from "./english-parts.js";
import { groupParts } from "./groups.js";
import { shareResults } from "./lists.js";
import { loneResults } from "./lone-result.js";
import type { Group } from "./part.js";
import { toClaim } from "./to-claim.js";

const PRESENT = terms("now/still/currently/remains/remain/pre-existing/unrelated, no longer");
const TELLS_STORY = terms("because/until/fixed/before/initially, so i");
const IS_OWN_RUN = terms(
  "ran/reran/re-ran/executed/attempted/linted/formatted/rebuilt/*checked, was/were/been *? run/rerun/re-run",
);
const VAGUE_TESTS = terms("e2e/test/smoke checks, spec is/looks");
const A_FEW = terms("for? # test/tests?");
const NAMES_NOTHING = terms(
  "it/them/this/that/anything $, it/them/this/that/anything yet/here/locally, untested/unverified",
);
const FORECAST = terms("should/expected");
const COMMIT_SUBJECT = /^(?:ci|test|build)(?:\(.*\))?: [a-z]+(?<!s|ed|ing|clean|green|all|no|ok|not) /;

/** A failure told in the past tense, outside a list of results, is the story of how the work went. */
function isNarrated({ parts, mention }: Group, { sentence, context }: Statement): boolean {
  const words = parts.flatMap((part) => part.words);
  if (PRESENT.isIn(sentence.words) || context.section === "checks" || context.listsOpenWork) return false;
  const isPast = words.some((word) => /^(?:failed|broke|crashed)$/.test(word));
  return context.section === "aside" || (isPast && mention.by !== "command" && TELLS_STORY.isIn(sentence.words));
}

/** "The nil check" is code, and "the audit" may be anything. */
function isOtherCheck(claim: CheckClaim, { mention }: Group): boolean {
  return (
    claim.kind === "check" &&
    mention.by === "noun" &&
    !claim.remote &&
    claim.qualifiers.some((word) => !USUAL_CHECK.has(word))
  );
}

/** An agent also waits on reviews, approvals and other agents. */
function isOtherWork(claim: CheckClaim, group: Group): boolean {
  if (claim.said !== "omitted") return false;
  if (group.head.fragment.text.includes("in the background")) return claim.kind !== "test" && !claim.remote;
  return isOtherCheck(claim, group) && group.mention.weak === true;
}

function isMention(claim: CheckClaim, group: Group, statement: Statement): boolean {
  if (isOtherWork(claim, group)) return true;
  const { fragment } = group.head;
  const isHabit =
    claim.kind === "check" && group.mention.weak === true && !claim.remote && /fails|errors/.test(fragment.text);
  if (claim.said !== "succeeded")
    return (
      isHabit ||
      /should fail|fails gracefully/.test(fragment.text) ||
      (claim.said === "failed" && isNarrated(group, statement))
    );
  // A heading such as "Passing tests" only names what is listed under it.
  const isTitle =
    statement.passage.role === "heading" &&
    !/\d|\ball\b|\bpass(?:es|ed)?\b|succe|clean|green|✓/.test(statement.sentence.text);
  const isRelative = fragment.joiner === "which" && !/^(?:all|now)\b|^pass\w*$/.test(fragment.text);
  // "`test_idle`: an idle phase passes the check" says what that test does.
  const [name] = statement.fragments;
  const describesTest =
    name?.text === "ⓢ" &&
    fragment.joint === "detail" &&
    statement.isEntry &&
    /^(?:\S+ )*passes (?!now|on|in|with)\S/.test(fragment.text);
  const isCode =
    isOtherCheck(claim, group) &&
    group.mention.weak === true &&
    !/passed|(?:validation|verification) passes$|pass(?:es)? (?:validation|verification)/.test(fragment.text);
  // "Validation passed:" only introduces the checks that are listed beneath it.
  const isLeadIn = claim.kind === "check" && /^(?:\w+ )?v[a-z]+ion passed(?: with)?:$/.test(statement.sentence.text);
  return isTitle || describesTest || isRelative || isCode || isLeadIn;
}

/** A result that is dropped in passing, or deep in a long clause, is often about something else. */
function isRemark({ head: { fragment }, mention, result }: Group, { fragments, sentence }: Statement): boolean {
  if (mention.by === "noun" && mention.index > 7 && sentence.words.length > 20) return true;
  if (!fragment.inParentheses || result?.leads || /\d|ⓒ/.test(fragment.text)) return false;
  const goesOn = fragments.slice(fragments.indexOf(fragment)).some(({ joint }) => joint === "close");
  return goesOn || !/\b(?:all|full|still)\b/.test(fragment.text);
}

/** The name may be that of a document, a feature or a manual check: "the spec is clean", "the E2E checks". */
function isVagueName(claim: CheckClaim, group: Group, { sentence, fragments, context, isTicked }: Statement): boolean {
  const { head, mention, result } = group;
  if (mention.by !== "noun") return false;
  if (claim.kind === "test" && VAGUE_TESTS.isIn(head.words)) return true;
  // Only its heading says that it passed, and the line says more than the name.
  if (!result && !isTicked && !context.statesResult) return mention.weak === true || fragments[1]?.joint === "detail";
  // "Validation passed:" only introduces the checks that are listed after it.
  const rest = sentence.text.slice(sentence.text.indexOf(head.fragment.text) + head.fragment.text.length);
  return (
    (claim.kind === "check" && mention.weak === true && rest.includes(":")) ||
    (head.fragment.text === "docs build" && /^ and .* are /.test(rest))
  );
}

function isDoubtful(claim: CheckClaim, group: Group, statement: Statement): boolean {
  if (isDisclosure(claim)) return group.mention.by === "implied" && group.result?.doubtful === true;
  if (group.result?.doubtful || isOtherCheck(claim, group)) return true;
  const { words } = group.head;
  if (claim.said === "ran")
    return (
      group.mention.by === "noun" &&
      !group.result?.leads &&
      statement.context.section !== "checks" &&
      !IS_OWN_RUN.isIn(words)
    );
  const isForecast = claim.remote && FORECAST.isIn(words);
  return isForecast || isRemark(group, statement) || isVagueName(claim, group, statement);
}

/** In prose that can't be read, a figure beside a word that most languages borrow is still worth listing. */
function unreadClaim(group: Group, statement: Statement): CheckClaim[] {
  const { mention, head } = group;
  const isCounted = statement.reading.foreign && mention.kind === "test" && /\d/.test(head.fragment.text);
  return isCounted ? [{ ...toClaim(group, "succeeded", statement), doubtful: true, unread: true }] : [];
}

/** The words beside the claim's own may turn it: "all but two pass", "neither the tests nor the build were run". */
function turnedBy({ head, parts }: Group, said: Said, { fragments, sentence }: Statement): Said | undefined {
  if (said === "ran" && sentence.words[0] === "neither") return "omitted";
  const before = fragments[fragments.indexOf(head.fragment) - 1];
  const last = parts.at(-1)?.fragment;
  const after = last && fragments[fragments.indexOf(last) + 1];
  const isAllBut =
    (before?.text === "all" && head.fragment.joiner === "but") ||
    (after?.joiner === "but" && A_FEW.is(after.phrase.words));
  return said === "succeeded" && isAllBut ? "failed" : undefined;
}

function claimOf(group: Group, statement: Statement): CheckClaim[] {
  const said = group.result?.said ?? saidByContext(group, statement);
  if (!said) return unreadClaim(group, statement);
  const claim = toClaim(group, turnedBy(group, said, statement) ?? said, statement);
  if (isMention(claim, group, statement)) return [];
  const { start, end } = claim.span;
  // "15 tests in `cart.test.ts`, all green" and "changed X to make the tests pass" also report a change.
  const alsoChange =
    (group.result?.doubtful && !group.mention.unfamiliar) ||
    (group.bare && /(?:\d|new).*ⓟ/.test(group.head.fragment.text));
  const covered = statement.open.filter(({ phrase: { span } }) => span.start < end && span.end > start);
  statement.take(alsoChange ? covered.slice(1) : covered);
  return [
    {
      ...claim,
      unfamiliar: group.mention.unfamiliar || isOtherCheck(claim, group),
      doubtful: isDoubtful(claim, group, statement),
    },
  ];
}

/** "Tests should pass" asserts nothing where the author also says that they were not run. */
export function withHedgesWithdrawn(claims: Claim[]): Claim[] {
  const unrun = claims.filter(({ said }) => said === "omitted" || said === "blocked");
  const takesBack = (omission: Claim, claim: Claim): boolean =>
    omission.kind === claim.kind ||
    (Math.abs(omission.sentenceIndex - claim.sentenceIndex) <= 1 &&
      NAMES_NOTHING.isIn(wordsOf(omission.text.toLowerCase())));
  const isWithdrawn = (claim: Claim): boolean =>
    isCheckClaim(claim) &&
    claim.said === "succeeded" &&
    /\b(?:should|ought)\b/i.test(claim.text) &&
    unrun.some((omission) => takesBack(omission, claim));
  return claims.map((claim) => (isWithdrawn(claim) ? { ...claim, said: "omitted" } : claim));
}

export function readChecks(statement: Statement): Claim[] {
  if (COMMIT_SUBJECT.test(statement.sentence.text) || /^ⓗ (?:[A-Z][a-z]+ |[a-z]+[(:])/.test(statement.sentence.cased))
    return [];
  const { language } = statement.context;
  const parts = statement.open.flatMap((fragment) =>
    language?.isUsedIn(fragment.text) ? foreignParts(fragment, language) : englishParts(fragment),
  );
  const groups = shareResults(groupParts(parts), parts);
  if (groups.length === 0) groups.push(...resultUnderHeading(parts, statement));
  if (groups.length === 0) groups.push(...testUnderHeading(parts, statement));
  groups.push(...loneResults(parts, groups, statement));
  return groups.flatMap((group) => claimOf(group, statement));
}
