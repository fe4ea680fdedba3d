import { FILLERS, LABELS, type Topic } from "./vocabulary.js";

/** Words at the start of a line that may say what follows. */
export interface Label {
  text: string;
  rest: string;
  /** It is marked up as a heading, so that it ends a section whatever it says. */
  isHeading: boolean;
  /** It ends the labels of this depth or more. */
  depth?: number;
  /** It opens a list item, and holds for that item alone. */
  itemIndent?: number;
}

const BELOW_HEADINGS = 7;
const LONGEST_LABEL = 80;

const BULLET = /^[\s>]*(?:[-*+•] +|\d{1,2}[.)] +)/;
/** Emoji, their `:names:`, and numbering such as 一、 or (2). */
const ORNAMENT = /^(?:[\s>\p{So}\p{Mn}\p{Cf}]|:[a-z_+-]+:|[(（]?(?:[一二三四五六七八九十]+|\d{1,2})[、.)）])+/u;
const HEADINGS = [
  /^\s*(?<marks>#{1,6})(?: +|(?=\p{Script=Han})|(?<=##))(?<text>.+)/u,
  /^h(?<level>[1-6])\. (?<text>.+)/,
  /^\s*(?:<details>)?<(?:h(?<level>[1-6])|summary)[^>]*>(?<text>.+?)<\//,
  /^\s*(?:={1,6}|-{2,}) (?<text>.+)/,
];
const MARKED =
  /^(?:(\*{1,3}|_{1,2})(?<a>[^*_]+)\1|【(?<b>[^】]+)】|\[(?<c>[^\]]{2,})\](?!\()|<(?:b|strong)>(?<d>[^<]+)<\/\w+>)\s*[:：—–-]?(?<rest>.*)/;
const LEADING = /^(?<text>[^:：`,，。]{1,50}?)(?:[:：](?!\/\/)|\?(?= )| [—–-] | ?→)(?<rest>.*)/;

function headingOn(line: string, nextLine: string): Label | undefined {
  const heading = HEADINGS.map((pattern) => pattern.exec(line)?.groups).find(Boolean);
  const underline = /^\s*([=~^-])\1{2,}\s*$/.exec(nextLine)?.[1];
  if (!heading && (!underline || BULLET.test(line) || line.trim() === "" || line.length > LONGEST_LABEL))
    return undefined;
  const [text = "", ...rest] = (heading?.text ?? line).replace(ORNAMENT, "").split(/[:：]/);
  const depth = heading?.marks?.length ?? Number(heading?.level ?? (underline === "=" ? 1 : 2));
  return { text: text.trim(), rest: rest.join(":"), isHeading: true, depth };
}

export const labelOn = (line: string, nextLine: string): Label | undefined => headingOn(line, nextLine) ?? leadIn(line);

function leadIn(line: string): Label | undefined {
  const bullet = BULLET.exec(line)?.[0];
  const bare = line.slice(bullet?.length ?? 0).replace(ORNAMENT, "");
  const marked = MARKED.exec(bare)?.groups;
  const leading = marked ? undefined : LEADING.exec(bare)?.groups;
  const text = (marked?.a ?? marked?.b ?? marked?.c ?? marked?.d ?? leading?.text ?? bare).replace(/[:：]?\s?$/, "");
  const rest = (marked ?? leading)?.rest?.trim() ?? "";
  if (text === "" || text.length > LONGEST_LABEL || (!marked && /[.。!`]/.test(text))) return undefined;
  // "1. Done" with its list beneath, not indented, is a numbered heading.
  if (bullet && (rest !== "" || !/\d/.test(bullet)))
    return { text, rest, isHeading: false, itemIndent: line.search(/\S/) };
  const standsOut = rest === "" && (marked !== undefined || /^[A-Z][A-Z\s'’&/,?-]+$/.test(text));
  return { text, rest, isHeading: standsOut, depth: standsOut ? BELOW_HEADINGS : undefined };
}

const TITLE = /\bhand(?:ing)? ?(?:off|over)\b|交接/;

/** The topics that some words name, and how many of the words name none. */
export function readLabel(text: string): { topics: Topic[]; otherWords: number } {
  let left = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\([^()]*\)/g, " ")
    .replaceAll("’", "'")
    .replace(/[\s*_-]+/g, " ");
  const isTitle = TITLE.test(left);
  const topics = LABELS.flatMap(([named, pattern]) => {
    const before = left;
    left = left.replace(pattern, " ");
    return left === before ? [] : named;
  });
  const otherWords = left.replace(FILLERS, " ").match(/\p{Script=Han}{1,2}|[a-z']+/gu)?.length ?? 0;
  // "Status", "report" and their kin are weak words: "Risk summary" gives no completed work, nor "Bug report" evidence.
  const isWeak = (topic: Topic): boolean =>
    (topic === "completed" && topics.length > 1 && /summary|status|state|changes?|总结|状态/i.test(text)) ||
    (topic === "evidence" && (isTitle || topics.length > 1) && /report|报告|next|下一/i.test(text));
  return { topics: [...new Set(topics)].filter((topic) => !isWeak(topic)), otherWords };
}

/** "Risk scoring" under "Done" is a subject. The more a label stands out, the more other words it may hold. */
export function topicsOf(label: Label, isNested: boolean): Topic[] {
  const { topics, otherWords } = readLabel(label.text);
  const isDocumentTitle = label.depth === 1 && otherWords > 0;
  const allowed = isNested || isDocumentTitle || label.itemIndent !== undefined ? 0 : label.isHeading ? 5 : 1;
  return otherWords <= allowed ? topics : [];
}
