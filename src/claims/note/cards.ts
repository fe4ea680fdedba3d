import { parseDocument } from "yaml";
import { isObject } from "../../text/json.js";
import type { NoteLine, Outline } from "./outline.js";

/** A breakpoint card as it was written, right or wrong. */
export interface WrittenCard {
  line: number;
  end: number;
  /** In the fields of the card's schema. Absent where it does not parse. */
  fields?: Record<string, unknown>;
  /** It is a table with its conclusion in the lines around it, which may leave fields out. */
  isTable: boolean;
  error?: string;
}

const CARD_FIELD = /^[^\w\n]*(?:first_breakpoint|last_confirmed_stage)"?\s*:/m;
const TABLE_FIELDS = {
  first_breakpoint: /^\W*(?:first[ _]breakpoint|first stage that did not pass|(?:第一个|首个)断点)[\s*`]*[:：|](.*)/i,
  last_confirmed_stage: /^\W*(?:last[ _]confirmed(?:[ _]stage)?|最后确认的?(?:阶段|环节))[\s*`]*[:：|](.*)/i,
};
const NEARBY = 12;

const plain = (cell = ""): string => cell.replace(/[*`\\✓✗✅❌?]|\|\s?$/g, "").trim();

function parsed(text: string, line: number, end: number): WrittenCard {
  const document = parseDocument(text, { logLevel: "error" });
  const error = document.errors[0]?.message.split(/ at line|\n/)[0];
  try {
    const value: unknown = error === undefined ? document.toJS() : undefined;
    // It may stand under a key of its own, such as `breakpoint_card`.
    const fields = isObject(value)
      ? ([value, ...Object.values(value)].filter(isObject).find((item) => "chain" in item) ?? value)
      : undefined;
    return { line, end, fields, isTable: false, error };
  } catch (failure) {
    return { line, end, isTable: false, error: (failure as Error).message };
  }
}

/** A card pasted with no fence: the run of YAML lines around its `chain:`. */
function unfenced({ lines }: Outline): WrittenCard[] {
  const isYaml = (index: number): boolean => /^(?:[a-z_]+:|\s+\S|- )/.test(lines[index]?.text ?? "");
  const cards: WrittenCard[] = [];
  for (const [index, { text, fenced }] of lines.entries()) {
    if (fenced || text.trimEnd() !== "chain:" || index < (cards.at(-1)?.end ?? 0)) continue;
    let [start, end] = [index, index];
    while (/^[a-z_]+:/.test(lines[start - 1]?.text ?? "")) start--;
    while (isYaml(end)) end++;
    const yaml = lines
      .slice(start, end)
      .map((line) => line.text)
      .join("\n");
    if (CARD_FIELD.test(yaml)) cards.push(parsed(yaml, start + 1, end));
  }
  return cards;
}

function tabled({ tables, lines }: Outline): WrittenCard[] {
  return tables.flatMap(({ line, header, rows }) => {
    const [stage = -1, status = -1, observation = -1] = [
      /^(?:stage|阶段|环节)/i,
      /^(?:status|状态)/i,
      /^(?:observ|观察)/i,
    ].map((title) => header.findIndex((cell) => title.test(plain(cell))));
    const end = rows.at(-1)?.line ?? line;
    const distance = (number: number): number => Math.max(line - number, number - end);
    const around = lines
      .slice(Math.max(0, line - NEARBY), end + NEARBY)
      .sort((a, b) => distance(a.number) - distance(b.number));
    const stated = Object.entries(TABLE_FIELDS).flatMap(([field, pattern]) => {
      const value = around.map(({ text }) => pattern.exec(text)?.[1]).find((text) => text !== undefined);
      return value === undefined ? [] : [[field, plain(value).replace(/[.。]$/, "")] as const];
    });
    if (Math.min(stage, status, observation) < 0 || stated.length === 0) return [];
    const chain = rows.map(({ cells }) => ({
      stage: plain(cells[stage]),
      status: plain(cells[status]).toLowerCase().replace(" ", "_"),
      observation: cells[observation] ?? "",
    }));
    return { line, end, fields: { chain, ...Object.fromEntries(stated) }, isTable: true };
  });
}

const CARD_HEADING =
  /^#+ (?:Preserved error|Error output|Other failures|Failing|Changed since the last pass|Attempts|Also not recovered|Repeated with nothing changed|External actions that may have taken effect|Timeline|Usage|Notes)$/;

/** The lines of a card, with the sections around its table where `card --format markdown` wrote it. */
export function wholeOfCard(card: WrittenCard, lines: NoteLine[]): Pick<WrittenCard, "line" | "end"> {
  const headings = lines.filter(({ text, fenced }) => !fenced && /^#+ /.test(text));
  const title = headings.findLast(({ number }) => number < card.line);
  const isOwn = title?.text.endsWith("# Breakpoint card") && lines[title.number + 1]?.text.startsWith("- Run: ");
  if (!title || !isOwn) return card;
  const next = headings.find(({ number, text }) => number > card.end && !CARD_HEADING.test(text));
  return { line: title.number, end: (next?.number ?? lines.length + 1) - 1 };
}

export function writtenCards(outline: Outline): WrittenCard[] {
  const fenced = outline.fences.flatMap(({ line, end, text }) =>
    CARD_FIELD.test(text) ? parsed(text, line, end) : [],
  );
  return [...fenced, ...unfenced(outline), ...tabled(outline)].sort((a, b) => a.line - b.line);
}
