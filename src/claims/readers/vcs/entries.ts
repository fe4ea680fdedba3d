import type { Said, VcsAct } from "../../../model/claim.js";
import { GIT_LABELS, WENT_WELL, WENT_WRONG } from "../../english/git.js";
import { INABILITY, NEGATION, PREPOSITION } from "../../english/grammar.js";
import type { Statement } from "../../statement.js";
import type { Fragment } from "../../text/sentences.js";
import { terms } from "../../text/words.js";
import { type GitDeed, gitWords } from "./git-words.js";

const COMMAND_ACTS: [RegExp, VcsAct][] = [
  [/\bgit push/, "push"],
  [/^git commit/, "commit"],
  [/^git status/, "clean"],
  [/^(?:gh pr|glab mr) create/, "pull_request"],
  [/^(?:gh pr|glab mr) merge/, "merge"],
  [/^git (?:pull|rebase|merge|cherry-pick|tag|fetch|stash)/, "other"],
];

const RAN = terms("ran ⓒ, ^ ⓒ ✓ $");
const ANSWERS_NO = terms("no/none/skipped/pending/✗/○ $, not yet/*ed/done");
const NAMES_SOMETHING = terms("ⓑ/ⓗ/ⓡ/ⓢ/ⓟ/ⓤ/ⓥ/ⓠ/#n");
const ONLY_A_HASH = terms("^ ✓/#? ⓗ");
const ONLY_A_REQUEST = terms("^ ✓? *? *? *? pr/#n? #n? ⓡ $, ^ ✓? pr #n $");
const COMMIT_SUBJECT = /^(?:feat|fix|chore|docs|refactor|test|perf|ci|build|style)(?:\([^)]*\))?!?: \S+ /;
const COMPARES = terms("against/compared/relative/vs/versus/than/past/found");
const NOT_A_COMMIT = terms("include/includes/file/files/branch");

/** A label may be answered with "no": "Pushed: no". */
export function isAnsweredNo(fragment: Fragment, statement: Statement): boolean {
  const answer = statement.withDetails(fragment)[1];
  return answer?.joint === "detail" && ANSWERS_NO.opens(answer.phrase.words);
}

function saidOfCommand(words: readonly string[]): Said | undefined {
  if (/^(?:blocking|blocked)$/.test(words[words.indexOf("ⓒ") - 1] ?? "")) return "failed";
  const after = words.slice(words.indexOf("ⓒ") + 1, words.indexOf("ⓒ") + 7);
  if (WENT_WRONG.isIn(after) || INABILITY.isIn(words)) return "failed";
  if (WENT_WELL.isIn(after.slice(0, 4))) return NEGATION.isIn(after) ? "failed" : "succeeded";
  if (NEGATION.isIn(words) && words.includes("run")) return "omitted";
  return RAN.isIn(words) ? "succeeded" : undefined;
}

/** In "`git pull` and `git push` both failed" the verb stands in the last fragment of the list. */
function withPredicate(fragment: Fragment, statement: Statement): Fragment[] {
  const rest = statement.fragments.slice(statement.fragments.indexOf(fragment) + 1);
  const last = rest.find(({ text, joint }) => text !== "ⓒ" || joint !== "list");
  return fragment.text === "ⓒ" && last?.joint === "list" && last.text.startsWith("ⓒ ")
    ? [last]
    : statement.withDetails(fragment);
}

/** "`git push` failed", or a git command in a list of what was run. */
export function deedByCommand(fragment: Fragment, statement: Statement): GitDeed | undefined {
  const [command] = fragment.phrase.anchorsOf("command");
  const act = command && COMMAND_ACTS.find(([pattern]) => pattern.test(command.text))?.[1];
  if (!act) return undefined;
  const said = saidOfCommand(withPredicate(fragment, statement).flatMap(({ phrase }) => phrase.words));
  const isListed = fragment.text === "ⓒ" && statement.isEntry && statement.context.section === "checks";
  if (!said && !isListed) return undefined;
  // A listed command may be a step still to take, and that `git status` was run does not say what it showed.
  return { act, said: said ?? "succeeded", doubtful: !said || (act === "clean" && !fragment.text.includes("clean")) };
}

/** "Commit: abc1234", "Branch: `fix/login`". */
export function deedByLabel(words: string[], fragment: Fragment, statement: Statement): GitDeed | undefined {
  const act = GIT_LABELS.find(([, label]) => label.is(words))?.[0];
  if (!act || fragment.joint === "list" || fragment.inParentheses || statement.passage.role === "heading")
    return undefined;
  if (PREPOSITION.isIn(words.slice(0, -1)) && act !== "commit") return undefined;
  if (isAnsweredNo(fragment, statement)) return { act, said: "omitted" };
  const value = statement.withDetails(fragment)[1];
  // A link to the form for a new pull request shows that there is none yet.
  if (value?.phrase.anchorAt(0)?.text.includes("/pull/new/")) return undefined;
  const named = [...words, ...(value ? gitWords(value.phrase).slice(0, 4) : [])];
  const isNamed = value !== undefined && isCited(value, statement);
  const went = value && (WENT_WELL.opens(value.phrase.words) || value.text === "✓");
  if (!went && (isNamed || !NAMES_SOMETHING.isIn(named) || (!value && !statement.isEntry && !named.includes("ⓡ"))))
    return undefined;
  // A link or a name may be given only for the reader's convenience.
  const isMade =
    (went && !words.includes("pr")) ||
    (act === "commit" && named.includes("ⓗ") && !words.includes("head") && words.length <= 2);
  return { act, said: "succeeded", doubtful: !isMade };
}

/** Under "Commits", a line that has neither a hash nor a prefix such as `fix:` may be a remark. */
function deedInList(words: string[], { context, sentence }: Statement): GitDeed | undefined {
  if (words.includes("ⓗ") || /^[\w-]+(?:\(.*\))?!?:/.test(sentence.text)) return { act: "commit", said: "succeeded" };
  const isSubject = words[0] !== "ⓟ" && (context.label.includes("commits") || sentence.words.length <= 12);
  return isSubject ? { act: "commit", said: "succeeded", doubtful: true } : undefined;
}

/** "Fixed the parser (`a1b2c3d`)" reports a commit, where "the first commit (`a1b2c3d`) failed" only names one. */
function isCited(fragment: Fragment, { fragments }: Statement): boolean {
  const index = fragments.indexOf(fragment);
  const [before, next] = [fragments[index - 1], fragments[index + 1]];
  const goesOn = next?.joint === "close" && !/^(?:ⓗ|with|on|to)\b/.test(next.text);
  return fragment.inParentheses && (goesOn || COMPARES.isIn(before?.phrase.words ?? []));
}

/** A line of a list of commits or pull requests. */
export function deedByEntry(words: string[], fragment: Fragment, statement: Statement): GitDeed | undefined {
  const { context, passage, fragments } = statement;
  const isFirst = fragment === fragments[0];
  const commit = { act: "commit", said: "succeeded", doubtful: true } as const;
  if (isFirst && context.section === "commits" && statement.isEntry && !NOT_A_COMMIT.opens(words))
    return deedInList(words, statement);
  const isSubject =
    fragment.text === "ⓢ"
      ? COMMIT_SUBJECT.test(fragment.phrase.anchorAt(0)?.text ?? "")
      : isFirst && COMMIT_SUBJECT.test(statement.sentence.text) && /commit|push/.test(context.label);
  if (isSubject) return commit;
  if (/^(?:commit )?ⓗ$/.test(words.join(" ")) && !isFirst)
    return isCited(fragment, statement) ? undefined : { ...commit, shared: true };
  if (passage.role === "heading") return undefined;
  const isListed = isFirst || (fragment.joint === "detail" && passage.role !== "prose");
  if (
    isListed &&
    ONLY_A_HASH.opens(words) &&
    (statement.isEntry || words.length === 1) &&
    !/^ⓗ \w+ed /.test(fragment.text)
  )
    return { ...commit, doubtful: context.section !== "commits", shared: true };
  return namesRequest(words, isListed, statement) ? { ...commit, act: "pull_request" } : undefined;
}

/** A pull request's number or link as an entry, or its link after words about it. */
function namesRequest(words: string[], isListed: boolean, { fragments }: Statement): boolean {
  if (words.join() === "ⓡ" && fragments[0]?.phrase.words.includes("pr")) return true;
  return isListed && ONLY_A_REQUEST.is(words) && !PREPOSITION.isIn(words);
}
