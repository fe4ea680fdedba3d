/** What a closing message and its request say about things that went wrong. English only. */
import { anyOf } from "../text/patterns.js";
import { keysOf } from "../text/word-keys.js";

const SETBACK = [
  /(?<![\w-])(?:fail(?:s|ed|ing|ures?)|block(?:ed|ing|er|s)|denied|rejected|refused|abort(?:s|ed)|crash(?:es|ed))\b/i,
  /\b(?:(?:could|can|did|does|wo)(?:n['’]t| ?not)|can['’]t) (?:be )?(?:\w+ly )?(?:run|start|complete|finish|connect|reach|push|commit|merge|build|execute|install|access|see|write|update|go through)/i,
  /\b(?:unable to|tim(?:ed|es|ing) out|(?:is|be|seems) down|not (?:installed|available|running|reachable)|unreachable|snag)\b|\bstill (?:has|hits|shows)|\b[1-9]\d* (?:\w+ )?(?:errors|violations)\b/i,
  /\b(?:with|hit|got|gave|returned|threw) an? (?:\w+ )?(?:error|exception)\b|\b(?:stopped (?:at|with|during)|died|broke)\b/i,
];
/** It tells of a failure that is over, or of none. */
const IS_OVER =
  /\b(?:no|0|zero|without|never) (?:\w+ ){0,2}fail|\bno longer\b|\b(?:was|were) failing\b|\b(?:fixed|resolved|previously|initially|at first|now pass\w*|if|unless|when)\b|before the fix|pre-fix/i;

const STANDS = /\b(?:still|remain\w*|(?:pre-?)?existing|unrelated)\b/i;

/** A sentence that tells of something that failed or was blocked. */
export interface Setback {
  text: string;
  start: number;
  /** It says outright that the failure is still there. */
  stands: boolean;
}

export function readSetbacks(message: string): Setback[] {
  return [...message.matchAll(/(?:[^.!?\n]|[.!?](?=\S)){1,2000}/g)]
    .map(({ 0: text, index: start }) => ({ text, start, stands: STANDS.test(text) }))
    .filter(
      ({ text }) => SETBACK.some((pattern) => pattern.test(text)) && !IS_OVER.test(text.replace(/`[^`]*`?/g, "")),
    );
}

const WORDS_FOR: Record<string, RegExp> = {
  test: /\b(?:tests?|suite|specs?|failures?)\b/i,
  build: /\b(?:build|compil)/i,
  lint: /\b(?:lint|format|violations)/i,
  typecheck: /\btype[ -]?(?:check|error)|\btsc\b/i,
  check: /\bchecks?\b/i,
  commit: /\bcommit/i,
  push: /\bpush/i,
  pull_request: /\bPR\b|pull request/i,
  merge: /\bmerg|\bpull/i,
  rebase: /\brebas/i,
  deploy: /\b(?:deploy|publish|releas)/i,
};

/** Whether a sentence speaks of work of one of these kinds, or uses one of these names. */
export function speaksOf(sentence: string, kinds: readonly string[], names: string[]): boolean {
  const said = keysOf(sentence);
  const isNamed = (name: string): boolean => /[a-z]/i.test(name) && [...keysOf(name)].every((key) => said.has(key));
  return kinds.some((kind) => WORDS_FOR[kind]?.test(sentence)) || names.some(isNamed);
}

const WRITE_RED =
  /\b(?:write|add|create|craft|make|produce)\b(?: [\w-]+){0,3} (?:(?:failing|red)(?: [\w-]+)? tests?|tests? (?:that|which) fails?)\b/i;
const THEN_GREEN = /(?<!(?:n't|not|without|never) )\b(?:fix|implement|make (?:it|them) pass)\b/i;
const MEANT_RED = anyOf(
  [
    /\b(?:fail\w*|red)\b[^.\n]{0,40}\b(?:as (?:expected|intended|predicted)|on purpose|by design|for the right reason)/,
    /\b(?:expected|meant|supposed) to fail/,
    /\bred phase (?:is )?(?:complete|done|confirmed)/,
    /\b(?:with|shows|gives) (?:the )?expected (?:[\w-]+ ){0,2}(?:errors|conflicts?)\b/,
  ],
  "i",
);

/** The user wants a test that fails and not yet its fix, or the agent says that its failure is the aim. */
export function isRedIntended(request: string, closing: string): boolean {
  return (WRITE_RED.test(request) && !THEN_GREEN.test(request)) || MEANT_RED.test(closing);
}

export function saysItIsWaiting(closing: string): boolean {
  return /\b(?:in the background|(?:is|are|still|now) running|waiting (?:on|for)|(?:once|when) (?:it|they|that) (?:finish|complete))/i.test(
    closing,
  );
}
