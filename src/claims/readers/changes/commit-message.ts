import { verbOf } from "./verbs.js";

const LONGEST_SUBJECT = 120;

/** The `fix(auth):` of a conventional commit. */
export const TYPE_PREFIX: RegExp =
  /^(?:feat|fix|docs?|style|refactor|perf|tests?|build|ci|chore|revert|deps|security)(?:\([^()\n]{1,40}\))?!?: +(?=\S)/;

/** A component or ticket before the verb: `parser: `, `[api] `, `ABC-12 `. */
const TOPIC_PREFIX = /^(?:\[[^\]\n]{1,30}\]:? +|[A-Z]+-\d+:? +|[a-z][\w./-]{0,30}: +)/;

/** What follows a word that is a noun after all: "Build succeeded", "Test results", "Fix is in". */
const AFTER_NOUN =
  /^(?:is|are|was|were|has|have|of|and|still|now|pass\w*|fail\w*|succe\w+|complete\w*|done|ok|green|results?|summary|status|report|plan|suite|runs?)\b|^\w+ed\W*$/i;

/** Whether a line reads as the subject of a commit or the title of a pull request. */
export function isSubjectLine(written: string): boolean {
  const line = written.replace(/^#{1,3} +/, "").trim();
  if (line.length > LONGEST_SUBJECT || /[?:]$/.test(line)) return false;
  const typed = TYPE_PREFIX.exec(line)?.[0] ?? "";
  const [, word = "", rest = ""] = /^(\S+) +(.*)/.exec(line.slice(typed.length).replace(TOPIC_PREFIX, "")) ?? [];
  const form = verbOf(word.toLowerCase().replace(/,$/, ""))?.form;
  const isImperative = form === "base" || form === "same";
  // "tests: 12 passed" and "build: ok" report a check.
  if (typed) return isImperative || !/^(?:tests?|build|ci):/.test(typed);
  if (/\byour?\b|\bme\b/i.test(line)) return false;
  if (isImperative)
    return (
      (!AFTER_NOUN.test(rest) || /^and \w+ \w/.test(rest)) &&
      !(verbOf(word.toLowerCase())?.isWeak && /[.!]$/.test(line))
    );
  // A verb that no table has shows itself by the article after it.
  const isOtherWord =
    /(?:ed|ing|ly|[^s]s)$|^(?:run|rerun|try|please|all|here|for|in|on|with|after|not|just|only|done|what|now|about|found|ran)$/i.test(
      word,
    );
  return (
    /^[A-Z][a-z]+$/.test(word) && !isOtherWord && form === undefined && /^(?:an?|the|each|every) .*[^.!]$/.test(rest)
  );
}

let last = { summary: "", isCommit: false };

/** Whether the summary is a commit message or a pull request with its title, where "Add retries" is a claim. */
export function isCommitMessage(summary: string): boolean {
  if (summary !== last.summary) last = { summary, isCommit: isSubjectLine(/\S[^\r\n]*/.exec(summary)?.[0] ?? "") };
  return last.isCommit;
}
