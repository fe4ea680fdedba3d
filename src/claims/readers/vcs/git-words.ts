import type { Said, VcsAct } from "../../../model/claim.js";
import type { Anchor } from "../../text/anchors.js";
import type { Phrase } from "../../text/phrase.js";

/** What a fragment says was done in git. */
export interface GitDeed {
  act: VcsAct;
  said: Said;
  doubtful?: boolean;
  /** The words are also a report of something else, which other readers may take. */
  shared?: boolean;
}

const LONG_LIVED_BRANCH = /^(?:(?:origin|upstream)(?:\/\S+)?|main|master|develop|dev|trunk|HEAD|main\.\.\.\S+)$/;
const TOPIC_BRANCH =
  /^(?:feat|feature|fix|bugfix|hotfix|chore|refactor|release|codex|claude|cursor|copilot|wip|perf)\/(?:[\w/-]+|v?[\d.]+)$/;
const IMAGE = /^[\w.-]+\.(?:io|com|dev)\/\S+:[\w.-]+$|^(?:ghcr|gcr|quay|docker)\.io\/|^[\w/-]+:(?:latest|v?\d[\w.-]*)$/;
const MAY_BE_BRANCH = /^[a-z\d]+\/[a-z\d]+(?:-[a-z\d]+)+$/;
const BEFORE_BRANCH = /^(?:on|onto|out|merged|rebased|pushed|branch)$/;
const VERSION = /^(?:v\d+(?:\.\d+)*|\d+\.\d+\.\d+)(?:-[\w.]+)?$|\S@v?\d+\.\d/;

function markOf({ type, text }: Anchor): string | undefined {
  if (type === "url") return /\/(?:pull|pull-requests|merge_requests)\/\d+\/?(?:files)?$/.test(text) ? "ⓡ" : undefined;
  if (LONG_LIVED_BRANCH.test(text) || TOPIC_BRANCH.test(text)) return "ⓑ";
  if (text.endsWith(".sqlite") || text.endsWith(".db")) return "database";
  if (IMAGE.test(text)) return "ⓘ";
  return VERSION.test(text) ? "ⓥ" : undefined;
}

/** The words of a phrase, with ⓑ for a branch, ⓡ for a link to a pull request ⓘ for an image and ⓥ for a version. */
export function gitWords(phrase: Phrase): string[] {
  return phrase.words.map((word, index) => {
    const anchor = phrase.anchorOfWord(index);
    const isBranch =
      anchor?.type === "symbol" && BEFORE_BRANCH.test(phrase.words[index - 1] ?? "") && MAY_BE_BRANCH.test(anchor.text);
    if (isBranch) return "ⓑ";
    return (anchor ? markOf(anchor) : VERSION.test(word) ? "ⓥ" : undefined) ?? word;
  });
}
