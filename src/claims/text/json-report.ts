import { type Node, parseTree } from "jsonc-parser";
import { classifyCode } from "./anchors.js";
import { type Context, under } from "./context.js";
import { anchorGlyph, readPlainText, type Source } from "./inline.js";
import { joinPhrases, unwritten } from "./lines.js";
import type { Passage } from "./passages.js";
import { Phrase } from "./phrase.js";

const DEEPEST = 6;
/** Keys whose value speaks for itself. */
const PLAIN_KEY =
  /^(?:summary|message|description|notes?|details?|text|name|result|status|outcome|command|cmd|path|file)$/;

const isScalar = ({ type }: Node): boolean => type !== "object" && type !== "array";

function keyOf(key: Node, source: Source): Phrase {
  const words = String(key.value)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z\d]+/gi, " ")
    .trim()
    .toLowerCase();
  const start = source.offset + key.offset;
  return new Phrase([...words].map((char) => ({ char, start, end: start + key.length })));
}

function phraseOf(value: Node, source: Source, key = ""): Phrase {
  const quote = value.type === "string" ? 1 : 0;
  const span = {
    start: source.offset + value.offset + quote,
    end: source.offset + value.offset + value.length - quote,
  };
  const isCode = /^(?:commands?|cmd|commands run)$/.test(key) && value.type === "string";
  return isCode ? new Phrase([anchorGlyph(classifyCode(String(value.value)), span)]) : readPlainText(span, source);
}

/** A key and its value in words: `"tests_passed": 12` is "12 tests passed", and `"pushed": false` is "not pushed". */
function inWords(key: Phrase, value: Node, source: Source): Phrase {
  const own = phraseOf(value, source, key.text);
  const { end } = own.span;
  // The key's words stand for the value too, so that a claim quotes both.
  const stated = new Phrase(key.glyphs.map((glyph) => ({ ...glyph, end })));
  if (value.value === true) {
    return /(?:ed|ing|pass|clean|ok|success|run)$/.test(key.text)
      ? stated
      : joinPhrases([key, unwritten("✓", end)], " ");
  }
  if (value.value === false) {
    const verb = key.text.lastIndexOf(" ") + 1;
    return joinPhrases(
      [key.slice(0, verb), unwritten("not", key.span.start), stated.slice(verb)].filter(({ text }) => text !== ""),
      " ",
    );
  }
  if (value.type !== "number") return PLAIN_KEY.test(key.text) ? own : joinPhrases([key, own], ": ");
  if (/^exit|^return ?code/.test(key.text)) return joinPhrases([unwritten("exit code", key.span.start), own], " ");
  const figure = unwritten(own.text, key.span.start);
  return joinPhrases([figure, stated], " ");
}

function membersOf(object: Node, source: Source): [Phrase, Node][] {
  return (object.children ?? []).flatMap(({ children: [key, value] = [] }): [Phrase, Node][] =>
    key && value && value.type !== "null" ? [[keyOf(key, source), value]] : [],
  );
}

function readValue(value: Node, key: Phrase | undefined, outer: Context, source: Source, depth: number): Passage[] {
  const passage = (phrase: Phrase, role: Passage["role"], context = outer): Passage[] => [
    { phrase, role, ticked: false, context },
  ];
  if (isScalar(value)) return passage(key ? inWords(key, value, source) : phraseOf(value, source, outer.label), "item");
  if (depth > DEEPEST) return [];
  const context = key ? under(key, outer) : outer;
  if (value.type === "array")
    return (value.children ?? []).flatMap((item) => readValue(item, undefined, context, source, depth + 1));
  const members = membersOf(value, source);
  // A small object of plain values is one result, as a row of a table is.
  const isResult = members.some(([own]) => /^(?:pass|fail|status|result|outcome|exit|success|ok)/.test(own.text));
  if (depth > 0 && isResult && members.every(([, own]) => isScalar(own)))
    return passage(
      joinPhrases([...(key ? [key] : []), ...members.map(([own, item]) => inWords(own, item, source))], " | "),
      "row",
      context,
    );
  return members.flatMap(([own, item]) => readValue(item, own, context, source, depth + 1));
}

/** The passages of a report that is written as a JSON object. Undefined where the text is none. */
export function readJsonReport(source: Source, context: Context): Passage[] | undefined {
  if (!/^\s*\{\s*"/.test(source.text) || /[[{]{20}/.test(source.text.replace(/[^[\]{}]/g, ""))) return undefined;
  const errors: Parameters<typeof parseTree>[1] = [];
  const root = parseTree(source.text, errors, { allowTrailingComma: true });
  return root && errors.length === 0 ? readValue(root, undefined, context, source, 0) : undefined;
}
