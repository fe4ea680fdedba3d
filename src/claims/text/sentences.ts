import type { Language } from "../languages/language.js";
import type { Phrase } from "./phrase.js";

/**
 * How a fragment hangs on the one before it. `clause` starts afresh; `list` is a comma or "and"; `detail` is a
 * colon, dash, arrow or table cell; `open` and `close` are the two sides of a parenthesis.
 */
type Joint = "clause" | "list" | "detail" | "open" | "close";

export interface Fragment {
  phrase: Phrase;
  text: string;
  joint: Joint;
  /** The words or marks that join it, such as `and` or `—`. */
  joiner: string;
  inParentheses: boolean;
  /** It only holds under a condition, which has been cut off: "the job fails (if the queue is full)". */
  conditional?: boolean;
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc|approx|cf|no|incl)|=)[.!?]+(?=\s|$)|[。！？]/g;

/** The readers compare a sentence's fragments with each other, so one that never ends is read in pieces. */
const LONGEST_SENTENCE = 1500;

function inPieces(sentence: Phrase): Phrase[] {
  const pieces: Phrase[] = [];
  let start = 0;
  while (sentence.text.length - start > LONGEST_SENTENCE) {
    const comma = sentence.text.slice(start, start + LONGEST_SENTENCE).lastIndexOf(",") + 1;
    const end = start + (comma > LONGEST_SENTENCE / 2 ? comma : LONGEST_SENTENCE);
    pieces.push(sentence.slice(start, end));
    start = end;
  }
  return start === 0 ? [sentence] : [...pieces, sentence.slice(start)];
}

export function splitSentences(phrase: Phrase): Phrase[] {
  const sentences: Phrase[] = [];
  let start = 0;
  for (const match of phrase.text.matchAll(SENTENCE_END)) {
    const end = match.index + match[0].length;
    sentences.push(phrase.slice(start, end));
    start = end;
  }
  return [...sentences, phrase.slice(start)]
    .flatMap(inPieces)
    .filter((sentence) => /[a-z\d\u00c0-\u1fffⓐ-ⓩ\u3040-\ud7ff]/.test(sentence.text));
}

const CLAUSE_WORDS = [
  "but|because|since|although|though|however|whereas|and then",
  "so(?! far| that| (?:do|does|did|is|are) )",
  "(?<=, )(?:which|while|then|yet)",
];
const whole = (words: string): string => String.raw`(?<![\w'-])(?:${words})(?![\w'-])`;

/** Its groups are in the order of `JOINTS`. */
function jointSource(language?: Language): string {
  const { clauseJoiners, listJoiners } = language?.table ?? {};
  const clause = [whole(CLAUSE_WORDS.join("|")), ...(language ? [language.source(clauseJoiners ?? "")] : [])].join("|");
  const list = [whole("and|or|nor|plus|as well as"), ...(language ? [language.source(listJoiners ?? "")] : [])].join(
    "|",
  );
  return [
    `(;|,? ?(?:${clause}),?|[.!?。！？]+$)`,
    String.raw`(,(?!\d{3}) ?(?:${list})?|(?<=[ ⓐ-ⓩ\u3040-\ud7ff])(?:${list})| [+&•] |(?<=[ⓐ-ⓩ]) ?/ ?(?=[ⓐ-ⓩ]))`,
    String.raw`(:(?= |$)|—| -{1,2} |→| [-=]> |\|)`,
    String.raw`(\()|(\))`,
  ].join("|");
}

const JOINTS: Joint[] = ["clause", "list", "detail", "open", "close"];
const DEPTH_CHANGE: Partial<Record<Joint, number>> = { open: 1, close: -1 };
let englishJoints: RegExp | undefined;

function jointsOf(language: Language | undefined): RegExp {
  if (language) return language.pattern("joints", () => jointSource(language), "g");
  englishJoints ??= new RegExp(jointSource(), "g");
  return englishJoints;
}

export function splitFragments(sentence: Phrase, language?: Language): Fragment[] {
  const fragments: Fragment[] = [];
  let pending: Pick<Fragment, "joint" | "joiner"> = { joint: "clause", joiner: "" };
  let start = 0;
  let depth = 0;
  const close = (end: number): boolean => {
    const phrase = sentence.slice(start, end);
    if (phrase.text === "") return false;
    fragments.push({ phrase, text: phrase.text, ...pending, inParentheses: depth > 0 });
    return true;
  };
  for (const match of sentence.text.matchAll(jointsOf(language))) {
    const joint = JOINTS.find((_joint, group) => match[group + 1] !== undefined) ?? "clause";
    const isFresh = close(match.index) || pending.joint !== "clause";
    const joiner = match[0].replace(/^, ?(?=.)|(?<=.),$/g, "").trim() || ",";
    if (fragments.length === 0) pending = { joint: "clause", joiner };
    else if (isFresh) pending = { joint, joiner };
    depth = Math.max(0, depth + (DEPTH_CHANGE[joint] ?? 0));
    start = match.index + match[0].length;
  }
  close(sentence.text.length);
  return fragments;
}
