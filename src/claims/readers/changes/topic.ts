import type { CodeShape } from "../../../model/claim-details.js";
import { longWordsIn, stem } from "../../../text/stems.js";
import type { Fragment } from "../../text/sentences.js";
import { type Phrases, phrases, wordList } from "../../vocabulary/phrases.js";
import { verbOf } from "./verbs.js";

const GRAMMAR =
  wordList(`the and but for nor not now are was were been being has have had its it's this that these those
  with without within into onto from than then when where which while who what how why also only just still even both each
  every all any some more most less other others another same such via per over under after before between across through
  during about around instead rather longer out off too very can could will would should must may might does did doing our
  your their them they you there here one two three four five six seven eight nine ten first second last own again always
  never already because since until whether yet plus etc don doesn didn isn aren wasn won far well like way ways agent
  subagent itself against once upon inside outside back together apart beside alone no yes few several many much`);

/** Words about changing code, which the changed lines have no reason to contain. */
const ABOUT_CODE =
  wordList(`change changes edit edits fix fixes bug bugs issue issues problem problems typo typos code logic
  file files line lines function functions method methods helper helpers class classes module modules variable variables
  constant constants parameter parameters argument arguments field fields property section sections comment comments
  docstring docstrings test tests case cases unit regression coverage spec specs doc docs documentation wording new old
  existing missing unused dead stale obsolete legacy redundant duplicate duplicated unnecessary small minor major simple
  main core proper correct incorrect wrong better right clear clearer cleaner shared common support handling handle handles
  implementation feature features behavior behaviour functionality use uses using used call calls check checks guard entry
  entries import imports export exports statement block value values number magic name names version readability
  consistency clarity cleanup refactor refactoring formatting indentation whitespace style lint error errors warning warnings
  match matches matching reflect accordingly needed necessary requested relevant corresponding related appropriate
  comprehensive covering cover covers ensure ensures allow allows keep keeps work works working done complete task phase
  step part thing things place condition edge loop bound rewrite completes trivial distinction register summary reflected focused wiring directory paths row rows regressions trailing leading non extra dependency dependencies note notes example examples
  updates details completed tasks based lives stands pure listed described discussed mentioned asked above below full`);

function isTopical(word: string): boolean {
  if (word.length < 3 || GRAMMAR.has(word) || ABOUT_CODE.has(word) || word.endsWith("ly")) return false;
  const verb = verbOf(word);
  // "Limit" in "added a rate limit" is a noun. The verb that reports the change is taken out by its position.
  return !verb || verb.isWeak || (verb.effect === "edit" && verb.form !== "past");
}

/** The words of a description that say what it is about, each once. */
export function topicOf(fragments: Fragment[], verbs: string[] = []): string[] {
  return topicOfText(fragments.map(({ phrase }) => phrase.cased).join(" "), verbs);
}

export function topicOfText(text: string, verbs: string[] = []): string[] {
  const words = longWordsIn(text)
    .map((word) => word.toLowerCase())
    .filter((word) => isTopical(word) && !verbs.includes(word));
  return [...new Map(words.map((word) => [stem(word), word])).values()];
}

const SHAPES: [CodeShape, Phrases][] = [
  [
    "condition",
    phrases(
      "guards?|branch|special case|(?:null|nil|none|bounds?|empty|length|range) checks?|validation|fallback|early return|condition",
    ),
  ],
  ["pattern", phrases("regexp?|regexes|regular expression|patterns?")],
  ["number", phrases("figures?|numbers?|year|boundary|threshold|off-by-one|constant|default|version")],
  ["text", phrases("text|messages?|wording|labels?|suffix|prefix|strings?|copy|typos?|title|empty state")],
  ["comment", phrases("comments?|docstrings?|jsdoc")],
  ["blank", phrases("blank lines?|newlines?|whitespace|indentation")],
  ["handler", phrases("(?:error|exception) handling")],
];

export function shapesOf(text: string): CodeShape[] {
  return SHAPES.flatMap(([shape, words]) => (words.has(text) ? shape : []));
}
