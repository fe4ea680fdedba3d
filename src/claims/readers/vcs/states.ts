import { BRANCH_STATE, GIT_WORD, LEFT_UNDONE, NOTHING_TO_COMMIT, ON_REMOTE, TREE, WORK } from "../../english/git.js";
import { NEGATION, voiceOf } from "../../english/grammar.js";
import { terms } from "../../text/words.js";
import type { GitDeed } from "./git-words.js";

const CLEAN_OR_DIRTY = terms("clean/dirty");
const CLEAN_TREE = terms(
  "^ with/leaving/left? a/the? clean working/work/git tree/directory/copy/status, ^ clean worktree/tree",
);
const FOR_A_PART = terms("to/from/for/of");
const MAY_BE_TREE = terms("repo/repository/branch/main/master/ⓑ/status");
const HOLDS_LEFTOVERS = terms(
  "is/are/remain/remains/left/stay/stays/still/has/have/kept/currently *? *? *? uncommitted/unstaged/unpushed/unmerged",
  "^ *? *? uncommitted/unstaged/unpushed/unmerged $, uncommitted/unstaged *? changes/edits/work/files remain/left",
  "^ uncommitted/unstaged changes/files $/ready/in, has/have/are # unpushed/uncommitted",
  "local-only $, local/locally only $, only local/locally $, commit/commits is/are/remain still? local",
);
const HELD_BACK = terms(
  "ahead of? origin/upstream/remote, ahead of the/its remote/upstream, need/needs to/a? push/force-push, held/hold/holding off on? committing/pushing, without/skipped committing/pushing $, no upstream yet/$",
);
const NOT_ON_MAIN = terms("not yet on/in main/master, not on/in main/master yet, awaiting/pending merge");
const CONFLICTS = terms(
  "resolved the/all/both/#? #? merge/rebase? conflict/conflicts $/in/with/from/by, ^ with? no conflicts $, merges cleanly",
);
const NAMES_COMMIT = terms(
  "*ed/is/are/done/all/both *? *? *? *? in/as *? *? ⓗ, ^ *? in/as *? ⓗ, ⓑ/ⓢ/branch/main/master/head/tip *? *? *? at commit? ⓗ, ^ ⓗ on/in/pushed, ^ *? *? commit/commits ⓗ, ^ # *? commit/commits $/*ed/on/in/for/ahead/off/total/each/since/vs",
);
/** What a branch or a pull request holds after the work. */
const STANDS = terms(
  "the/your/local/this/both? pr/remote? branch/branches/pr/ⓑ/commit #n/ⓑ/ⓢ? ⓡ? is? now has/includes/contains/targets/carries/points",
  "the? old/local/remote/stale? local? ⓑ/ⓢ? branch/worktree ⓑ/ⓢ? is/was now? gone/deleted, both/all #? commits are in place",
  "i? branched off/from, ^ stash restored/popped/dropped, i? left *? *? *? untracked, *? *? *? up as a? draft? pr/#n",
);
const FIXED_IN = terms("^ fixed/addressed/done/applied/implemented/resolved *? in commit? ⓗ");

function treeState(words: string[]): GitDeed | undefined {
  if (NOTHING_TO_COMMIT.isIn(words) || CLEAN_TREE.opens(words))
    return words.includes("was") && words.includes("to")
      ? undefined
      : { act: "clean", said: "succeeded", doubtful: FOR_A_PART.isIn(words) };
  const state = CLEAN_OR_DIRTY.find(words);
  const voice = state && voiceOf(words, state.index);
  if (!state || !voice || voice.embedded || voice.subject.length > 7 || words[state.end] === "up") return undefined;
  const isTree = TREE.isIn(voice.subject);
  if (!isTree && !MAY_BE_TREE.closes(voice.subject)) return undefined;
  const isClean = (words[state.index] === "clean") !== voice.negated;
  return { act: "clean", said: isClean ? "succeeded" : "failed", doubtful: !isTree || words.includes("otherwise") };
}

function leftUndone(words: string[]): GitDeed | undefined {
  if (NOT_ON_MAIN.isIn(words)) return { act: "merge", said: "omitted" };
  const held = NEGATION.opens(words) || words.includes("0") ? undefined : HELD_BACK.find(words);
  if (held) return { act: words[held.end - 1] === "committing" ? "commit" : "push", said: "omitted", shared: true };
  const act = LEFT_UNDONE.find(([, state]) => state.isIn(words))?.[0];
  if (!act || !HOLDS_LEFTOVERS.isIn(words) || NEGATION.isIn(words)) return undefined;
  const isOfWork =
    act !== "push" || words.includes("unpushed") || WORK.isIn(words) || GIT_WORD.isIn(words) || words.length < 3;
  return isOfWork ? { act, said: "omitted" } : undefined;
}

/** The state that git was left in: "working tree clean", "two commits ahead of origin". */
export function deedByState(words: string[], value: readonly string[] = []): GitDeed | undefined {
  // "Working tree: clean".
  const isAnswered = TREE.is(words) && CLEAN_OR_DIRTY.opens(value) && value[1] !== "up";
  const state = treeState(isAnswered ? [...words, ...value] : words) ?? leftUndone(words);
  if (state) return state;
  if (ON_REMOTE.isIn(words) && (WORK.isIn(words) || /commit|branch|ⓗ/.test(words.join())))
    return { act: "push", said: "succeeded" };
  if (NAMES_COMMIT.isIn(words))
    return { act: "commit", said: "succeeded", doubtful: !FIXED_IN.opens(words), shared: true };
  if (CONFLICTS.isIn(words)) return { act: "other", said: "succeeded", doubtful: true, shared: true };
  if (STANDS.opens(words)) return { act: "other", said: "succeeded", doubtful: true, shared: true };
  const isOfBranch = GIT_WORD.isIn(words) || TREE.isIn(words) || words.at(-1) === "untracked";
  return isOfBranch && words.length <= 14 && BRANCH_STATE.isIn(words)
    ? { act: "other", said: "succeeded", doubtful: true, shared: true }
    : undefined;
}
