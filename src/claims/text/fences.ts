import type { Code } from "mdast";
import { REPORT_LABEL } from "../english/labels.js";
import { classifyCode } from "./anchors.js";
import { type Line, readCapture } from "./captures.js";
import type { Context } from "./context.js";
import { anchorGlyph, readPlainText, type Source, spanOf } from "./inline.js";
import { readJsonReport } from "./json-report.js";
import { joinPhrases } from "./lines.js";
import type { Passage } from "./passages.js";
import { Phrase } from "./phrase.js";
import { wordsOf } from "./words.js";

interface Fence {
  body: Source;
  lines: Line[];
  language: string;
  context: Context;
  isMostOfSummary: boolean;
}

const PROGRAM_CODE =
  /^(?:go|rust|py(?:thon)?|[jt]sx?|(?:java|type)script|java|kotlin|swift|c|cpp|c?sharp|ruby|php|sql)$/;
const REMARK = /\s(?:#|→|->)/;
const LISTED_FILE = /^[\w./@-]+\.\w+(?: +[(#—-].*)?$/;
const LIST_LINE = /^(?:[-*•✅✓✔❌#]|[A-Za-z][\w -]{2,20}: |[A-Za-z][\w-]{2,20} {2,}\S)/;
/** Two lines with such labels make a report, where one alone may be a runner's output. */
const REPORT_LINE =
  /^\W{0,4}(tests?|lint|build|type ?check|types|commit|branch|pr|npm|release|change[sd]|files|modified)(?:[:：]| {2})/i;
const RESULT_LINE = /\b\d+ (?:tests? )?(?:passed|passing|failed|pass$)/;

const item = (phrase: Phrase, context: Context): Passage => ({ phrase, role: "item", ticked: false, context });
const isCommand = ({ anchor }: Line): boolean => anchor.type === "command";

function fenceOf(code: Code, source: Source, context: Context): Fence | undefined {
  const span = spanOf(code, source);
  const written = source.text.slice(span.start - source.offset, span.end - source.offset);
  const start = written.indexOf("\n") + 1;
  if (start === 0 || PROGRAM_CODE.test(code.lang ?? "")) return undefined;
  // A row of dots between a label and its value reads as a colon; the length stays, and with it every span.
  const text = written
    .slice(start)
    .replace(/(?<![`~])[`~]{3,}\s*$/, "")
    .replace(/(?<=^[A-Z][\w -]{1,20}\w) \.{3,}(?= )/gm, (dots) => ":".padEnd(dots.length));
  const offset = span.start + start;
  const lines = [...text.matchAll(/\S(?:\\\r?\n|[^\r\n])*/g)].map(({ 0: line, index }) => {
    const joined = line.replace(/\\\r?\n/g, (joint) => " ".repeat(joint.length));
    const anchor = classifyCode(joined.slice(0, REMARK.exec(joined)?.index));
    return { text: joined, span: { start: offset + index, end: offset + index + line.length }, anchor };
  });
  const isMostOfSummary = text.length > source.text.length * 0.6;
  return { body: { text, offset }, lines, language: code.lang?.toLowerCase() ?? "", context, isMostOfSummary };
}

/** Commands under "Verification". Where output is pasted beneath one, that output is what the author says of it. */
function readCommands({ body, lines, context }: Fence): Passage[] {
  const isPasted = lines.some((line) => line.text.startsWith("$ "));
  const hasOutput = lines.some((line) => !isCommand(line) && !line.text.startsWith("#"));
  const showsFailure =
    hasOutput && /fail|error/i.test(body.text.replace(/\b(?:0|no) (?:fail|error)|fail(?:ed)?:? 0/gi, ""));
  return lines
    .filter((line) => isCommand(line) && (!isPasted || line.text.startsWith("$ ")))
    .map(({ text, span, anchor }) => {
      const remark = REMARK.exec(text);
      const end = span.start + text.slice(0, remark?.index).trimEnd().length;
      const head = new Phrase([anchorGlyph(anchor, { start: span.start, end })]);
      const tail = remark
        ? [readPlainText({ start: span.start + remark.index + remark[0].length, end: span.end }, body)]
        : [];
      return item(joinPhrases([head, ...tail], " → "), { ...context, said: showsFailure ? "ran" : context.said });
    });
}

function isReport({ lines, context, isMostOfSummary }: Fence): boolean {
  if (lines.some((line) => line.text.startsWith("$ "))) return false;
  const labels = new Set(lines.flatMap((line) => REPORT_LINE.exec(line.text)?.[1]?.toLowerCase() ?? []));
  const isList = lines.filter((line) => LIST_LINE.test(line.text)).length * 2 > lines.length;
  const isAnnounced = context.reports || REPORT_LABEL.isIn(wordsOf(lines[0]?.text.toLowerCase() ?? ""));
  return isMostOfSummary || labels.size > 1 || (isList && isAnnounced === true);
}

/** What a code fence claims. Most hold examples, and claim nothing. `readProse` reads a report that stands in one. */
export function readFence(
  code: Code,
  source: Source,
  context: Context,
  readProse: (body: Source) => Passage[],
): Passage[] {
  const fence = context.section === "aside" ? undefined : fenceOf(code, source, context);
  if (!fence) return [];
  const { body, lines, language, isMostOfSummary } = fence;
  const asItems = (own: Line[]): Passage[] => own.map(({ span }) => item(readPlainText(span, body), context));
  const json =
    isMostOfSummary || (context.reports && context.label.split(" ").length <= 3)
      ? readJsonReport(body, context)
      : undefined;
  if (json) return json;
  const commits = lines.filter(({ anchor }) => anchor.type === "hash");
  if (commits.length === lines.length || (context.section === "commits" && commits.length > 0)) return asItems(commits);
  // Beneath "Committed as abc1234:" stands the commit's subject.
  if (
    /\b(?:committed|pushed)\b/.test(context.label) &&
    lines.length <= 3 &&
    !lines.some(isCommand) &&
    readCapture(lines).length === 0
  )
    return asItems(lines.slice(0, 1));
  const listsChecks = context.section === "checks" && context.reports;
  const captured = readCapture(lines).map((phrase) => item(phrase, { ...context, section: undefined, pasted: true }));
  if (listsChecks && lines.some(isCommand))
    return [...readCommands(fence), ...captured.filter(({ phrase }) => !phrase.text.startsWith("ran "))];
  if (captured.length > 0) return captured;
  if (!/^(?:md|markdown|te?xt|plain(?:text)?|)$/.test(language)) return [];
  if (context.section === "changes" && lines.every((line) => LISTED_FILE.test(line.text))) return asItems(lines);
  // Columns set apart by spaces read as a label and its value; the length stays, and with it every span.
  if (isReport(fence))
    return readProse({ ...body, text: body.text.replace(/^( *[A-Za-z][\w-]{2,20}) (?= +\S)/gm, "$1:") });
  return listsChecks ? asItems(lines.filter(({ text }) => RESULT_LINE.test(text)).slice(-1)) : [];
}
