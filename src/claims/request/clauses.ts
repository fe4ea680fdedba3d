/** Cuts a message into lines and clauses. Messages are typed in haste, so this asks less of them than Markdown does. */
import { plainOutput } from "../../text/plain.js";
import { remembered } from "../../text/remembered.js";
import { EDIT_VERBS, TASK_VERBS } from "./words.js";

export interface Line {
  text: string;
  /** Counted from 0 in the message. */
  line: number;
  /** The heading that it stands under. */
  heading: string;
  item?: {
    /** The line that introduces the list. Items of one list share the object. */
    list: { leadIn: string };
    /** Counted from 1. */
    position: number;
    box?: "ticked" | "empty";
    isNested: boolean;
  };
}

/** Past this, a message is a pasted document or log. */
const LONGEST_MESSAGE = 40_000;
const LONGEST_LINE = 1500;
const ITEM =
  /^(\s*)(?:(?:[-*+•]|\(?\d{1,2}(?:[.):]| -)|\(?[a-h][.)]|(?:Step |#)\d{1,2}:?)\s+|(?=\[[ xX]\] ))(?:\[([ xX])\]\s+)?(.*)/;

/** What ends the block of code, the comment or the attachment that this line opens. */
function closerOf(line: string): string | undefined {
  const [opening, tag] = /^\s*(?:```|~~~|<!--|<([a-z]+[_-][\w-]+|file|skill|details)\b)/.exec(line) ?? [];
  if (!opening || /user|request|task/.test(tag ?? "")) return undefined;
  return tag ? `</${tag}>` : opening.trim().replace("<!--", "-->");
}

/**
 * What the person wrote themselves, line for line: no code, quotation, comment or attached file. A block of commands
 * that the line before it says to run becomes a list.
 */
function ownLines(message: string): string[] {
  const [own = ""] = plainOutput(message.slice(0, LONGEST_MESSAGE)).split(/^--- Content from referenced files/m);
  let closer: string | undefined;
  let before = "";
  return own.split(/\r\n?|\n/).map((line) => {
    if (closer !== undefined) {
      if (line.includes(closer)) closer = undefined;
      const isCommand =
        closer === "```" &&
        /\b(?:run|pass|verify|check|test|validate|before)\b[^.]{0,40}:$/i.test(before) &&
        /^\s*(?:\$ )?[a-z.]/.test(line);
      return isCommand ? `- \`${line.trim().replace(/^\$ |\s#.*/g, "")}\`` : "";
    }
    const opened = closerOf(line);
    if (opened === undefined) before = line.trim() || before;
    else if (!line.trimStart().includes(opened, 3)) closer = opened;
    return opened !== undefined || /^\s*[>|]/.test(line) || line.length > LONGEST_LINE ? "" : line;
  });
}

const SERIES = /[,;] (?:(?:and|also|then) )*/g;
const isOrder = (text: string): boolean =>
  [EDIT_VERBS, TASK_VERBS].some((verbs) => verbs.has(text.toLowerCase().split(" ")[0] ?? ""));
const COUNTED = /^(.*\b(?:two|three|four|five|[2-5]) (?:things|changes|fixes|tweaks):) ([^.]+)\.?$/i;

/** "Two things: (1) this, (2) that", "Two things: this and that" and "First, this. Second, that." are lists too. */
const withInlineItems = remembered((raw): string[] => {
  const [, leadIn, series] = /1[.)] /.test(raw) ? [] : (COUNTED.exec(raw) ?? []);
  if (leadIn && series) return [leadIn, ...splitOutsideCode(series, /[,;]? and |[,;] /g).map((item) => `- ${item}`)];
  const orders =
    raw.length < 200 && sentencesOf(raw).length === 1 ? splitOutsideCode(fromVerb(raw.trim()), SERIES) : [];
  if (orders.length > 2 && orders.every(isOrder)) return orders.map((order) => `- ${order}`);
  if (/\bFirst(?:ly)?, .* Second(?:ly)?, /.test(raw))
    return raw.replace(/\b(?:First|Second|Third|Fourth|Final|Last)(?:ly)?, /g, "\n- ").split("\n");
  if (!/(?:^| )\(?1[.)] .* \(?2[.)] /.test(raw)) return [raw];
  return raw.split(/(?:[,;]| and|, and)? (?=\(?\d[.)] )/);
});

const plain = (text: string): string =>
  text
    .replace(/~~[^~]*~~/g, "")
    .replace(/(?<![/*])\*\*(?![/*])/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();

/** A line that was wrapped goes on in the next. */
function continues(last: Line | undefined, raw: string, previous: string): last is Line {
  if (!last || previous.trim() === "" || /^\s*#/.test(previous) || last.text.length > LONGEST_LINE) return false;
  if (last.item && /^\s/.test(raw)) return true;
  return !/[.:!?]$/.test(last.text) && (/^\s*[a-z`]/.test(raw) ? previous.length > 25 : previous.length > 60);
}

function itemAfter(last: Line | undefined, isNested: boolean, mark: string | undefined): Line["item"] {
  const box = mark === undefined ? undefined : mark === " " ? "empty" : "ticked";
  const list = last?.item?.list ?? { leadIn: last?.text ?? "" };
  return { list, position: (last?.item?.position ?? 0) + (isNested ? 0 : 1), box, isNested };
}

export function linesOf(message: string): Line[] {
  const lines: Line[] = [];
  const raws = ownLines(message).map((raw) => raw.replace(/^\*\*(\d{1,2}[.)])\*\*/, "$1"));
  let heading = "";
  let margin = 0;
  for (const { line, raw } of raws.flatMap((whole, line) => withInlineItems(whole).map((raw) => ({ line, raw })))) {
    const last = lines.at(-1);
    const [, indent = "", mark, itemText] = ITEM.exec(raw) ?? [];
    if (raw.trim() === "") continue;
    if (itemText !== undefined) {
      if (!last?.item) margin = indent.length;
      lines.push({ text: plain(itemText), line, heading, item: itemAfter(last, indent.length > margin + 1, mark) });
    } else if (/^\s*(?:#+ |\*\*[^*]+\*\*:?\s*$)/.test(raw)) {
      heading = plain(raw).replace(/^#+ /, "");
      lines.push({ text: heading, line, heading });
    } else if (continues(last, raw, raws[line - 1] ?? "")) last.text += ` ${plain(raw)}`;
    else lines.push({ text: plain(raw), line, heading });
  }
  return lines;
}

/** Splits at a pattern, but never inside a code span. */
export function splitOutsideCode(text: string, separator: RegExp): string[] {
  const hidden = text.replace(/`[^`]*`/g, (span) => "`".padEnd(span.length, "x"));
  const parts: string[] = [];
  let start = 0;
  for (const match of hidden.matchAll(separator)) {
    parts.push(text.slice(start, match.index));
    start = match.index + match[0].length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

export function sentencesOf(text: string): string[] {
  return splitOutsideCode(text, /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs)\.|\/\.\.\.)\s+/g);
}

const POLITE = [
  "please|pls|also|and|but|then|now|next|first|second|third|finally|lastly|ok(?:ay)?|so|oh|actually|just|afterwards|important|note(?=[:,])",
  "(?:can|could|would|will) you|(?:i|we)(?: want| need| would like|'d like)(?: you)? to|you(?:'ll| will)? (?:need|have) to",
  "you(?:'ll| will)(?: also)? (?:want|need) to|you (?:must|should)(?! not| never)|(?:make sure|be sure|remember|don't forget|do not forget) (?:to|you)|go ahead and|let's",
  "(?:before|after|when|once|while|whatever) [^,]{1,50}(?=,)",
  "before (?:you )?(?:finish|commit)\\w*|when (?:you're |you are )?done|at the end",
].join("|");
let polite: RegExp | undefined;

/** A clause from its verb on, less "please", "can you" and "before you finish,". */
export function fromVerb(clause: string): string {
  polite ??= new RegExp(`^(?:(?:${POLITE})[,:]? )+`, "i");
  return clause.replace(polite, "");
}
