import { GIT_WORD } from "../../english/git.js";
import { voiceOf } from "../../english/grammar.js";
import { isNumber, terms } from "../../text/words.js";
import type { Group, Part } from "./part.js";

const PASSES = terms("pass/passes/passed/passing/green/clean");
/** After "passed", these show that nothing was passed to anything. */
const NO_OBJECT = terms("now/again/too/locally/cleanly/successfully/✓/end-to-end, as well, end to end, in isolation");
const HOW = terms("with/on/at/in/for/across/after/under/against/without");
const HAS_TESTS = terms("package/crate/workspace");
const LOOKS_THROUGH = terms("ⓒ/scan/scans/sweep/search/run/rerun");
const NO_CHECK = terms(
  "as/it/this/that/they/time/review/reviewer/reviewers/phase/red/refactor/a/an/second/first/final/one",
);

/** Whatever is said to pass is some sort of check: "the link scan passed", "`./smoke` is green". */
export function unfamiliarCheck(part: Part): Group | undefined {
  const { words } = part;
  const isEnglish = words === part.fragment.phrase.words;
  const verb = isEnglish ? PASSES.find(words) : undefined;
  const voice = verb && voiceOf(words, verb.index);
  if (!verb || voice?.doer !== "thing" || voice.embedded || voice.negated) return undefined;
  const { subject, helpers } = voice;
  const word = words[verb.index];
  const after = words.slice(NO_OBJECT.skip(words, verb.end));
  const hasBe = helpers.some((own) => /^(?:is|are|was|were|been)$/.test(own));
  const isPlural = /s$/.test(subject.at(-1) ?? "") || helpers.includes("all") || helpers.includes("both");
  const fitsVerb =
    { pass: isPlural, passes: true, passed: !hasBe, clean: LOOKS_THROUGH.closes(subject) }[word ?? ""] ??
    (hasBe || isPlural || subject[0] === "ⓒ");
  const isAlone =
    after.length === 0 ||
    (HOW.opens(after) && (word !== "passes" || subject[0] === "ⓒ" || HAS_TESTS.has(subject.at(-1))));
  if (!fitsVerb || !isAlone || subject.length > 6 || NO_CHECK.has(subject.at(-1))) return undefined;
  if (word === "passes" && isNumber(subject[0])) return undefined;
  if (word === "clean" && /^git /.test(part.fragment.phrase.anchorsOf("command")[0]?.text ?? "")) return undefined;
  const isCommand = subject.at(-1) === "ⓒ";
  // A pull request or a branch that is green has passed its checks.
  const isOfGit = GIT_WORD.isIn(subject);
  const mention = {
    kind: "check",
    index: verb.index,
    end: verb.index,
    by: isCommand ? "command" : "noun",
    unfamiliar: !isOfGit,
  } as const;
  return { head: part, parts: [part], mention, result: { said: "succeeded", doubtful: !isCommand }, bare: false };
}
