import type { ListItem, RootContent } from "mdast";
import { QUOTING_LABEL } from "../english/labels.js";
import type { Language } from "../languages/language.js";
import { type Context, under } from "./context.js";
import { readFence } from "./fences.js";
import { readInline, readLines, type Source } from "./inline.js";
import { readJsonReport } from "./json-report.js";
import { parseMarkdown } from "./markdown.js";
import type { Phrase } from "./phrase.js";
import { splitSentences } from "./sentences.js";
import { readTable } from "./tables.js";

/** A line of prose, a bullet, a table row or a heading, with what stands over it. */
export interface Passage {
  phrase: Phrase;
  /** `unticked` is a box that is not ticked, which claims nothing. */
  role: "prose" | "item" | "row" | "heading" | "unticked";
  ticked: boolean;
  /** It is an item of a numbered list. */
  numbered?: boolean;
  context: Context;
}

const isShortLabel = (line: Phrase): boolean => line.text.split(" ").length <= 6 && !/[.!?。]$/.test(line.text);

/** Walks one run of sibling blocks, keeping track of the headings and lead-ins that stand over the next. */
class BlockReader {
  private readonly passages: Passage[] = [];
  private headings: { depth: number; context: Context }[] = [];
  /** Set by a line that serves as a heading; it holds until the next such line. */
  private label?: Context;
  /** Set by the line just above; it holds for one list, table or fence. */
  private leadIn?: Context;
  private afterQuoteLeadIn = false;

  constructor(
    private readonly source: Source,
    private readonly outer: Context,
  ) {}

  private get section(): Context {
    return this.headings.at(-1)?.context ?? this.outer;
  }

  private get listContext(): Context {
    return this.leadIn ?? this.label ?? this.section;
  }

  read(blocks: RootContent[]): Passage[] {
    for (const block of blocks) {
      if (block.type === "paragraph") {
        for (const line of readLines(block.children, this.source)) this.readLine(line);
        continue;
      }
      if (block.type === "heading") this.readHeading(readInline(block.children, this.source), block.depth);
      else for (const passage of this.passagesOf(block, this.listContext)) this.passages.push(passage);
      this.leadIn = undefined;
    }
    return this.passages.filter(({ phrase }) => phrase.text !== "");
  }

  private passagesOf(block: RootContent, context: Context): Passage[] {
    if (block.type === "list")
      return block.children.flatMap((item) => readItem(item, this.source, context, block.ordered === true));
    if (block.type === "table") return readTable(block, this.source, context);
    if (this.afterQuoteLeadIn) return [];
    if (block.type === "code") return readFence(block, this.source, context, (body) => readMarkdown(body, context));
    return block.type === "blockquote" ? new BlockReader(this.source, context).read(block.children) : [];
  }

  private add(phrase: Phrase, role: Passage["role"], context: Context): void {
    this.passages.push({ phrase, role, ticked: false, context });
  }

  private readHeading(phrase: Phrase, depth: number): void {
    this.headings = this.headings.filter((heading) => heading.depth < depth);
    this.add(phrase, "heading", this.section);
    this.headings.push({ depth, context: under(phrase, this.section) });
    this.label = undefined;
    this.afterQuoteLeadIn = QUOTING_LABEL.isIn(phrase.words);
  }

  /** A line that is a list's entry, though it has no Markdown bullet. */
  private readEntry(phrase: Phrase, hasMarker: boolean): void {
    if (hasMarker && /^(?:\[ \]|○)/.test(phrase.text)) {
      this.add(phrase.slice(phrase.text.startsWith("○") ? 1 : 3), "unticked", this.listContext);
      return;
    }
    this.add(phrase, "item", this.listContext);
    if (phrase.text.startsWith("ⓟ") && !hasMarker) this.leadIn = under(phrase, this.listContext);
  }

  private readLine(line: Phrase): void {
    const marker = /^(?:• ?|\d+[.)] )/.exec(line.text)?.[0];
    const phrase = line.slice(marker?.length ?? 0);
    const leadsIn = phrase.text.endsWith(":");
    if (!leadsIn && (marker || /^[✓✗⚠○|ⓟⓒⓗ]/.test(phrase.text))) {
      this.readEntry(phrase, marker !== undefined);
      return;
    }
    // A label such as "Changes:" may end a paragraph of prose.
    const last = leadsIn ? splitSentences(phrase).at(-1) : undefined;
    const start = last && isShortLabel(last) ? phrase.text.length - last.text.length : 0;
    if (start > 0) this.readProse(phrase.slice(0, start), false);
    this.readProse(phrase.slice(start), leadsIn);
  }

  private readProse(phrase: Phrase, leadsIn: boolean): void {
    const isLabel = isShortLabel(phrase) && (leadsIn || under(phrase, this.section).section !== this.section.section);
    const isHeading = isLabel && !phrase.text.includes("ⓟ");
    this.add(phrase, "prose", isLabel ? this.section : this.listContext);
    this.afterQuoteLeadIn = QUOTING_LABEL.isIn(phrase.words);
    this.leadIn =
      leadsIn || isLabel ? under(phrase, isHeading ? this.section : (this.label ?? this.section)) : undefined;
    if (isHeading) this.label = this.leadIn;
    else if (!leadsIn && this.label?.section !== "changes") this.label = undefined;
  }
}

function readItem({ children, checked }: ListItem, source: Source, context: Context, numbered: boolean): Passage[] {
  const [first, ...rest] = children;
  if (first?.type !== "paragraph") return new BlockReader(source, context).read(children);
  const [head, ...more] = readLines(first.children, source);
  if (!head) return [];
  if (checked === false) return [{ phrase: head, role: "unticked", ticked: false, context }];
  const inner = under(head, context);
  return [
    { phrase: head, role: "item", ticked: checked === true, numbered, context },
    ...more.map(
      (line): Passage => ({
        phrase: line.slice(line.text.startsWith("•") ? 1 : 0),
        role: "item",
        ticked: false,
        context: inner,
      }),
    ),
    ...new BlockReader(source, inner).read(rest),
  ];
}

function readMarkdown(source: Source, context: Context): Passage[] {
  return new BlockReader(source, context).read(parseMarkdown(source.text).children);
}

export function readPassages(summary: string, language?: Language): Passage[] {
  const source = { text: summary, offset: 0 };
  const context = { paths: [], label: "", language };
  return readJsonReport(source, context)?.filter(({ phrase }) => phrase.text !== "") ?? readMarkdown(source, context);
}
