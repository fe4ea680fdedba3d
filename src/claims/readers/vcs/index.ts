import type { Claim, VcsClaim } from "../../../model/claim.js";
import { GIT_THINGS, GIT_VERBS, GIT_WORD, WORK } from "../../english/git.js";
import { EXCEPTION } from "../../english/grammar.js";
import { OWN_OMISSION } from "../../english/mood.js";
import type { Statement } from "../../statement.js";
import type { Fragment } from "../../text/sentences.js";
import { terms } from "../../text/words.js";
import { readDirective } from "./directives.js";
import { deedByCommand, deedByEntry, deedByLabel, isAnsweredNo } from "./entries.js";
import { type GitDeed, gitWords } from "./git-words.js";
import { deedByState } from "./states.js";
import { deedByThing } from "./things.js";
import { deedByVerb } from "./verbs.js";

const OPENS_WITH_DEED = terms("i/we? have? committed/pushed/merged/squash-merged/rebased");
const PLAIN_OBJECT = terms("the/it/them/everything/all/both/this/these/a/my/your/*ly/as/to/with/#/ⓢ/ⓟ/ⓠ/ⓤ/✓");
const ON_BRANCH = terms("on main/master/ⓑ now?");
const TRIED_TO_PUSH = terms("tried/attempted *? *? *? push/pushing");

/** In "I did not commit or push" and "no commit, push or PR", each act after the first shares its denial. */
function sharedDenial(words: string[], fragment: Fragment, isAfterDenial: boolean): GitDeed | undefined {
  if (!isAfterDenial || fragment.joint !== "list" || fragment.joiner === "and") return undefined;
  const rest = words.slice(/^(?:open|create|make)$/.test(words[0] ?? "") ? 1 : 0).filter((word) => !/^an?$/.test(word));
  const verb = GIT_VERBS.find(({ plain, done }) => plain?.opens(rest) || (fragment.joiner !== "," && done.opens(rest)));
  const act = verb?.act ?? GIT_THINGS.find(([, thing]) => fragment.joiner !== "," && thing.opens(rest))?.[0];
  return act && { act, said: "omitted" };
}

function deedOf(fragment: Fragment, statement: Statement, previous: VcsClaim | undefined): GitDeed | undefined {
  if (fragment.joiner === "which" || fragment.text.includes("to the point")) return undefined;
  // "I tried to push, but it failed."
  const tried =
    /^(?:it|that) (?:failed|was (?:rejected|denied|blocked))/.test(fragment.text) &&
    TRIED_TO_PUSH.isIn(statement.sentence.words);
  if (tried) return { act: "push", said: "failed" };
  const words = gitWords(fragment.phrase);
  const told =
    sharedDenial(
      words,
      fragment,
      previous?.said === "omitted" || (fragment.joiner === "or" && OWN_OMISSION.isIn(statement.sentence.words)),
    ) ??
    deedByCommand(fragment, statement) ??
    deedByVerb(words) ??
    deedByThing(words);
  if (told) return isAnsweredNo(fragment, statement) ? { ...told, said: "omitted" } : told;
  // "On `main`, a missing token was ignored" only says where.
  if (ON_BRANCH.is(words) && statement.sentence.words.length <= 8)
    return { act: "other", said: "succeeded", doubtful: true };
  const value = statement.withDetails(fragment)[1]?.phrase.words;
  return (
    deedByLabel(words, fragment, statement) ?? deedByState(words, value) ?? deedByEntry(words, fragment, statement)
  );
}

/** The fragment, with the names, links, commit subject and exceptions that follow it. */
function clauseOf(fragment: Fragment, deed: GitDeed, statement: Statement): Fragment[] {
  const rest = statement.fragments.slice(statement.fragments.indexOf(fragment) + 1);
  const details = statement.withDetails(fragment);
  const hasSubject =
    deed.act === "commit" && (statement.context.section === "commits" || /^commit\b/.test(fragment.text));
  const end = rest.findIndex((next) => {
    if (EXCEPTION.opens(next.phrase.words)) return false;
    if (!details.includes(next) || /^\d+ files?/.test(next.text)) return true;
    if ((hasSubject && !next.inParentheses) || (deed.act === "clean" && /^(?:clean|dirty)/.test(next.text)))
      return false;
    const words = gitWords(next.phrase);
    if (deedByVerb(words) ?? deedByThing(words)) return true;
    return !/[ⓗⓤⓢ]|#\d|^(?:yes|no|none|not yet)$/.test(next.text) && !(deed.act === "clean" && next.inParentheses);
  });
  return [fragment, ...(end < 0 ? rest : rest.slice(0, end))];
}

/** Late in a sentence, "committed" may describe a noun: "a lock file and committed scripts", "both committed and new files". */
function mayBeAdjective(fragment: Fragment, statement: Statement): boolean {
  const words = gitWords(fragment.phrase);
  const next = statement.fragments[statement.fragments.indexOf(fragment) + 1];
  if (/^both \w+ed$/.test(fragment.text)) return next?.joiner === "and" && !/^\w+ed\b/.test(next.text);
  const after = words.slice(1);
  if (fragment.joiner === "and" && /^merged (?:prs|branches)$/.test(fragment.text)) return true;
  const isLate = fragment.joint === "list" && /^(?:committed|pushed|merged)$/.test(words[0] ?? "");
  return (
    isLate && after.length > 2 && !PLAIN_OBJECT.opens(after) && !GIT_WORD.isIn(after) && !WORK.isIn(after.slice(0, 4))
  );
}

/** A status in a table, a title or a passing remark may be about earlier work, or someone else's. */
function isMention(fragment: Fragment, deed: GitDeed, statement: Statement): boolean {
  const { role } = statement.passage;
  const isRemark = fragment.inParentheses || /^(?:because|since|although|though)$/.test(fragment.joiner);
  if (role === "heading") return isRemark || fragment.phrase.words.length === 1 || deed.act === "merge";
  if (statement.sentence.words.length > 20 && fragment.phrase.words.length > 14) return true;
  return deed.act === "merge"
    ? isRemark || role === "row" || fragment.joint === "detail"
    : isRemark && deed.act !== "push";
}

/** In "tagged and pushed v1.0" the version is what was tagged, too. */
function sharedVersion(fragment: Fragment, { act }: GitDeed, { fragments }: Statement): Fragment[] {
  const next = fragments[fragments.indexOf(fragment) + 1];
  const isShared = act === "tag" && fragment.text.endsWith("tagged") && next?.joiner === "and";
  return isShared && gitWords(next.phrase).includes("ⓥ") ? [next] : [];
}

export function readVcs(statement: Statement): Claim[] {
  const directive = readDirective(statement);
  if (directive) return [directive];
  const claims: VcsClaim[] = [];
  const used = new Set<Fragment>();
  const { open } = statement;
  // "Merged once all checks had passed" reports a merge as well as the checks.
  const opensWithDeed = ({ phrase }: Fragment): boolean => OPENS_WITH_DEED.opens(phrase.words);
  for (const fragment of statement.fragments.filter((own) => open.includes(own) || opensWithDeed(own))) {
    const deed = used.has(fragment) ? undefined : deedOf(fragment, statement, claims.at(-1));
    if (!deed) continue;
    const version = sharedVersion(fragment, deed, statement);
    const fragments = clauseOf(fragment, deed, statement);
    const isStopped = deed.said !== "succeeded" && deed.act !== "clean" && statement.namesObstacle;
    const doubtful =
      deed.said === "succeeded" &&
      version.length === 0 &&
      (deed.doubtful || isMention(fragment, deed, statement) || mayBeAdjective(fragment, statement));
    claims.push({
      ...statement.describe([...fragments, ...version], isStopped ? "blocked" : deed.said),
      kind: "vcs",
      act: deed.act,
      doubtful,
    });
    for (const part of fragments) used.add(part);
    if (!deed.shared) statement.take(fragments);
  }
  return claims;
}
