import { topicOfText } from "./topic.js";
import { verbOf } from "./verbs.js";

const LONGEST_SUBJECT = 150;

/** The `fix(auth):` of a conventional commit. */
export const TYPE_PREFIX: RegExp =
  /^(?:feat|fix|docs?|style|refactor|perf|tests?|build|ci|chore|revert|deps|security)(?:\([^()\n]{1,40}\))?!?: +(?=\S)/;

/** A component, ticket or tag before the verb: `parser: `, `[api] `, `ABC-12 `, `WIP: `. */
const TOPIC_PREFIX = /^(?:\[[^\]\n]{1,30}\]:? +|[A-Z]+-\d+:? +|(?:[a-z][\w./-]{0,30}|[A-Z]{2,20}): +)/;
const TRAILER = /^(?:Co-authored-by|Signed-off-by|Change-Id): /im;
const lastParagraphOf = (summary: string): string =>
  summary
    .trimEnd()
    .split(/\n\s*\n/)
    .at(-1) ?? "";

/** What follows a word that is a noun after all: "Build succeeded", "Test results", "Fix is in". */
const AFTER_NOUN =
  /^(?:is|are|was|were|has|have|of|and|still|now|pass\w*|fail\w*|succe\w+|complete\w*|done|ok|green|results?|summary|status|report|plan|suite|runs?|working tree)\b|^\w+ed\W*$/i;

/** Words before an article that are no verb of change: "Ran the tests", "For the record". */
const NO_VERB =
  /(?:ed|ing|ly|[^s]s)$|^(?:run|rerun|try|please|all|here|for|in|on|with|after|not|just|only|done|what|now|about|found|ran)$/;

/** "Add retries", and not "Build succeeded" or "Check your settings". */
export function isImperative(line: string): boolean {
  const [, first = "", rest = ""] =
    /^([A-Za-z-]+),? +(.*)/s.exec(line.replace(/^(?:do not|don't|never|always|only) /i, "")) ?? [];
  const verb = verbOf(first.toLowerCase()) ?? verbOf(first.toLowerCase().replace(/^(?:re|un|de)-?/, ""));
  // "Batch 2 summary" and "Release notes are up" open with a noun.
  if (verb?.isWeak && /^\d+(?![\w.%-])|^\S+ (?:is|are) /.test(rest)) return false;
  if (/\b(?:your?|me)\b/i.test(line) || (AFTER_NOUN.test(rest) && !/^and \w+ \w/.test(rest))) return false;
  if (verb) return verb.form === "base" || verb.form === "same";
  // A verb that no table has shows itself by its ending, or by the word after it.
  const isVerbal = /\w{4}(?:i[sz]e|ify|uate|[^dml]ate)$/.test(first) || /^(?:an?|the|each|every|whether) /.test(rest);
  return first !== "" && !NO_VERB.test(first.toLowerCase()) && isVerbal;
}

/** The first paragraph on one line, so that it does not matter where it was wrapped. */
function openingOf(summary: string): string {
  const [paragraph = ""] = summary.trimStart().split(/\n[ \t\r]*(?:\n|[-*] )/, 1);
  return paragraph.replace(/\s+/g, " ").trim();
}

/** Whether a line reads as the subject of a commit or the title of a pull request. */
export function isSubjectLine(written: string): boolean {
  const line = written.replace(/^#{1,3} +/, "").trim();
  if (line.length > LONGEST_SUBJECT || /[?:]$/.test(line)) return false;
  const typed = TYPE_PREFIX.exec(line)?.[0];
  // "tests: 12 passed" and "build: ok" report a check.
  if (typed) return !/^(?:tests?|build|ci):/.test(typed) || isImperative(line.slice(typed.length));
  const words = line.replace(TOPIC_PREFIX, "");
  // With a full stop, "Check the logs." is more likely advice.
  const isPlainVerb = verbOf(words.split(" ")[0]?.toLowerCase() ?? "")?.isWeak === false;
  return isImperative(words) && !/^\w+ \d+:/.test(words) && (isPlainVerb || !/[.!]$/.test(line));
}

/** The type, component or ticket that a subject opens with. */
export const prefixOf = (subject: string): string =>
  (TYPE_PREFIX.exec(subject) ?? TOPIC_PREFIX.exec(subject))?.[0] ?? "";

/** More words than this tell no more of which change a message is about. */
const MOST_BACKGROUND = 60;

let last: { summary: string; background?: string[] } = { summary: "" };

/** The words that a commit message is about. Undefined for a summary of another kind. */
export function backgroundOf(summary: string): string[] | undefined {
  if (summary === last.summary) return last.background;
  const ending = lastParagraphOf(summary);
  const hasTrailer = TRAILER.test(ending);
  const text = hasTrailer ? summary.slice(0, summary.lastIndexOf(ending)) : summary;
  const isCommit = hasTrailer || isSubjectLine(openingOf(summary));
  last = { summary, background: isCommit ? topicOfText(text).slice(0, MOST_BACKGROUND) : undefined };
  return last.background;
}

/** Whether the summary is a commit message or a pull request with its title, where "Add retries" is a claim. */
export const isCommitMessage = (summary: string): boolean => backgroundOf(summary) !== undefined;
