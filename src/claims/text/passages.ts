import type { Code, ListItem, RootContent, Table } from "mdast";
import { has, starts } from "../vocabulary/index.js";
import { classifyCode, type Hints } from "./anchors.js";
import { type Context, ROOT_CONTEXT, under } from "./context.js";
import { anchorGlyph, readInline, readPlainText, type Source, spanOf } from "./inline.js";
import { joinPhrases, logicalLines } from "./lines.js";
import { parseMarkdown } from "./markdown.js";
import { Phrase } from "./phrase.js";

/** A line of prose, a bullet, a table row or a heading, with what stands over it. */
export interface Passage {
  phrase: Phrase;
  role: "prose" | "item" | "row" | "heading";
  ticked: boolean;
  context: Context;
}

/** A fence whose lines are labelled with several of these is a report, where one alone may be a runner's output. */
const REPORT_LINES = ["testNoun", "lintNoun", "buildNoun", "typecheckNoun", "filesLabel"] as const;

const LISTED_FILE = /^[\w./@-]+\.\w+(?: +[(#—-].*)?$/;

const isShortLabel = (line: Phrase): boolean => line.text.split(" ").length <= 6 && !/[.!?。]$/.test(line.text);

/** Walks one run of sibling blocks, keeping track of the headings and lead-ins that stand over the next. */
class BlockReader {
  private headings: { depth: number; context: Context }[] = [];
  /** Set by a line that serves as a heading; it holds until the next such line. */
  private label?: Context;
  /** Set by the line just above; it holds for one list, table or fence. */
  private leadIn?: Context;
  private afterQuoteLeadIn = false;

  constructor(
    private readonly source: Source,
    private readonly outer: Context,
    private readonly passages: Passage[],
  ) {}

  private get section(): Context {
    return this.headings.at(-1)?.context ?? this.outer;
  }

  private get listContext(): Context {
    return this.leadIn ?? this.label ?? this.section;
  }

  read(blocks: RootContent[]): void {
    for (const block of blocks) {
      if (block.type === "paragraph") {
        for (const line of logicalLines(readInline(block.children, this.source))) this.readLine(line);
        continue;
      }
      if (block.type === "heading") this.readHeading(readInline(block.children, this.source), block.depth);
      else if (block.type === "list") for (const item of block.children) this.readItem(item);
      else if (block.type === "table") this.readTable(block);
      else if (block.type === "code") this.readFence(block);
      else if (block.type === "blockquote" && !this.afterQuoteLeadIn)
        this.nested(this.listContext).read(block.children);
      this.leadIn = undefined;
    }
  }

  private nested(context: Context, source: Source = this.source): BlockReader {
    return new BlockReader(source, context, this.passages);
  }

  private add(phrase: Phrase, role: Passage["role"], context: Context, ticked = false): void {
    if (phrase.text !== "") this.passages.push({ phrase, role, ticked, context });
  }

  private readHeading(phrase: Phrase, depth: number): void {
    this.headings = this.headings.filter((heading) => heading.depth < depth);
    this.add(phrase, "heading", this.section);
    this.headings.push({ depth, context: under(phrase, this.section) });
    this.label = undefined;
    this.afterQuoteLeadIn = has("quoting", phrase.text);
  }

  private readLine(line: Phrase): void {
    const marker = /^(?:• ?|\d+[.)] )/.exec(line.text)?.[0];
    const phrase = line.slice(marker?.length ?? 0);
    if (/^(?:\[ \]|○)/.test(phrase.text) && marker) return;
    const leadsIn = phrase.text.endsWith(":");
    if (!leadsIn && (marker || /^[✓✗⚠○|ⓟⓒⓗ]/.test(phrase.text))) {
      this.add(phrase, "item", this.listContext);
      if (/^ⓟ/.test(phrase.text) && !marker) this.leadIn = under(phrase, this.listContext);
      return;
    }
    const context = under(phrase, this.section);
    const isLabel = isShortLabel(phrase) && (leadsIn || context.section !== this.section.section);
    this.add(phrase, "prose", isLabel ? this.section : (this.leadIn ?? this.label ?? this.section));
    this.afterQuoteLeadIn = has("quoting", phrase.text);
    this.leadIn =
      leadsIn || isLabel
        ? under(phrase, isLabel && !phrase.text.includes("ⓟ") ? this.section : (this.label ?? this.section))
        : undefined;
    if (isLabel && !phrase.text.includes("ⓟ")) this.label = this.leadIn;
    else if (!leadsIn && this.label?.section !== "changes") this.label = undefined;
  }

  private readItem(item: ListItem): void {
    if (item.checked === false) return;
    const [first, ...rest] = item.children;
    const context = this.listContext;
    if (first?.type !== "paragraph") {
      this.nested(context).read(item.children);
      return;
    }
    const [head, ...more] = logicalLines(readInline(first.children, this.source));
    if (!head) return;
    this.add(head, "item", context, item.checked === true);
    const inner = under(head, context);
    for (const line of more) this.add(line.slice(line.text.startsWith("•") ? 1 : 0), "item", inner);
    this.nested(inner).read(rest);
  }

  private readTable(table: Table): void {
    const [header = [], ...rows] = table.children.map((row) =>
      row.children.map((cell) => readInline(cell.children, this.source)),
    );
    const context = under(joinPhrases(header, " | "), this.listContext, true);
    const isCurrent = (_cell: Phrase, column: number): boolean => !has("asideColumn", header[column]?.text ?? "");
    for (const cells of rows) {
      const filled = cells.flatMap((cell, column) => {
        if (cell.text === "" || !isCurrent(cell, column)) return [];
        // A figure under "Passed" or "Failed" reads as "12 passed".
        const title = header[column];
        if (!title || !/^\d+$/.test(cell.text) || !/^(?:pass|fail|skip|test|error|warning)\w*$/.test(title.text))
          return [cell];
        const { end } = cell.span;
        return [new Phrase([...cell.glyphs, ...[...` ${title.text}`].map((char) => ({ char, start: end, end }))])];
      });
      this.add(joinPhrases(filled, " | "), "row", context);
    }
  }

  private readFence(fence: Code): void {
    const context = this.listContext;
    const span = spanOf(fence, this.source);
    const written = this.source.text.slice(span.start - this.source.offset, span.end - this.source.offset);
    const bodyStart = written.indexOf("\n") + 1;
    // A row of dots between a label and its value reads as a colon; the length stays, and with it every span.
    const body = written
      .slice(bodyStart)
      .replace(/[`~]{3,}\s*$/, "")
      .replace(/(?<=^[A-Z][\w -]{1,20}\w) \.{3,}(?= )/gm, (dots) => ":".padEnd(dots.length));
    const offset = span.start + bodyStart;
    if (bodyStart === 0 || context.section === "aside" || this.afterQuoteLeadIn) return;
    const lines = [...body.matchAll(/\S(?:\\\r?\n|[^\r\n])*/g)].map((match) => ({
      text: match[0].replace(/\\\r?\n/g, (joint) => " ".repeat(joint.length)),
      span: { start: offset + match.index, end: offset + match.index + match[0].length },
    }));
    const isProse = /^(?:md|markdown|te?xt|plain(?:text)?|)$/i.test(fence.lang ?? "");
    const isPasted = lines.some((line) => line.text.startsWith("$ "));
    const isMostOfSummary = body.length > this.source.text.length * 0.6;
    const isList =
      lines.filter((line) => /^(?:[-*•✅✓✔❌#]|[A-Za-z][\w -]{2,20}: |[A-Za-z][\w-]{2,20} {2,}\S)/u.test(line.text))
        .length *
        2 >
      lines.length;
    const labels = lines.map(
      (line) => /^\W*([\p{L} -]{2,20})(?:[:：]| {2,})/u.exec(line.text)?.[1]?.toLowerCase() ?? "",
    );
    const isReport =
      context.reports ||
      has("reportLabel", lines[0]?.text.toLowerCase() ?? "") ||
      REPORT_LINES.filter((term) => labels.some((label) => starts(term, label))).length > 1;
    const commands = lines.map((line) => ({
      ...line,
      anchor: classifyCode(line.text.replace(/\s+(?:#|→|->).*/, ""), this.source.hints),
    }));
    if (context.section === "commits") {
      for (const line of commands)
        if (line.anchor.type === "hash") this.add(readPlainText(line.span, this.source), "item", context);
    } else if (
      context.section === "checks" &&
      context.reports &&
      commands.some((line) => line.anchor.type === "command")
    ) {
      // Where output is pasted beneath a command, that output is what the author says of it.
      const hasOutput = commands.some((line) => line.anchor.type !== "command" && !line.text.startsWith("#"));
      const said =
        hasOutput && /fail|error/i.test(body.replace(/\b(?:0|no) (?:fail|error)|fail(?:ed)?:? 0/gi, ""))
          ? "ran"
          : context.said;
      for (const line of commands) {
        if (line.anchor.type !== "command" || (isPasted && !line.text.startsWith("$ "))) continue;
        const remark = /\s+(?:#|→|->)/.exec(line.text);
        const end = line.span.start + (remark?.index ?? line.text.length);
        const head = new Phrase([anchorGlyph(line.anchor, { start: line.span.start, end })]);
        const tail = remark ? [readPlainText({ start: end + remark[0].length, end: line.span.end }, this.source)] : [];
        this.add(joinPhrases([head, ...tail], " → "), "item", { ...context, said });
      }
    } else if (context.section === "changes" && isProse && lines.every((line) => LISTED_FILE.test(line.text))) {
      for (const line of lines) this.add(readPlainText(line.span, this.source), "item", context);
    } else if (isProse && !isPasted && (isMostOfSummary || (isList && isReport))) {
      // Columns set apart by spaces read as a label and its value; the length stays, and with it every span.
      const text = body.replace(/^( *[A-Za-z][\w-]{2,20}) (?= +\S)/gm, "$1:");
      this.nested(context, { ...this.source, text, offset }).read(parseMarkdown(text).children);
    }
  }
}

export function readPassages(summary: string, hints: Hints): Passage[] {
  const passages: Passage[] = [];
  new BlockReader({ text: summary, offset: 0, hints }, ROOT_CONTEXT, passages).read(parseMarkdown(summary).children);
  return passages;
}
