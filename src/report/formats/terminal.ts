import Table from "cli-table3";
import { oneLine, visible } from "../../text/inert.js";
import { wrap } from "../../text/wrap.js";
import type { Tone } from "./marks.js";
import type { TerminalStyle } from "./options.js";

export type Ink = Tone | "strong";

/** A paragraph of untrusted text. It is made harmless, wrapped and coloured in that order. */
export interface Paragraph {
  text: string;
  ink?: Ink;
  /** Stands before the first line; the others are indented to match. */
  lead?: string;
}

export type Cell = Paragraph[];

const INKS: Record<Ink, [on: number, off: number]> = {
  bad: [31, 39],
  warn: [33, 39],
  good: [32, 39],
  quiet: [2, 22],
  strong: [1, 22],
};

const MARGIN = 2;
const NARROWEST = 40;
const WIDEST = 140;

const EDGES = ["top", "bottom"].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
const NO_RULES = Object.fromEntries(
  [...EDGES, "left", "left-mid", "mid", "mid-mid", "right", "right-mid", "middle"].map((rule) => [rule, ""]),
);

/** Lays text out for a terminal of a given width. */
export class Terminal {
  readonly width: number;
  readonly #colour: boolean;

  constructor({ colour, width }: TerminalStyle) {
    this.#colour = colour;
    this.width = Math.min(Math.max(width, NARROWEST), WIDEST);
  }

  paragraph({ text, ink, lead = "" }: Paragraph, width = this.width): string[] {
    return wrap(oneLine(text), width - lead.length).map((line, index) =>
      this.#paint(`${index === 0 ? lead : " ".repeat(lead.length)}${line}`, ink),
    );
  }

  /** `widths` are those of all columns but the last, which takes what is left. */
  table(rows: Cell[][], widths: number[]): string[] {
    const rest = widths.reduce((left, width) => left - width - MARGIN, this.width - MARGIN);
    const all = [...widths, rest];
    // Drawn a line at a time: cli-table3 takes cubic time on a cell of many lines, and quadratic on many rows.
    const draw = (cells: string[]): string => {
      const table = new Table({
        chars: NO_RULES,
        colWidths: all.map((width) => width + MARGIN),
        style: { "padding-left": MARGIN, "padding-right": 0, head: [], border: [] },
      });
      table.push(cells);
      return table.toString().trimEnd();
    };
    return rows.flatMap((row) => {
      const cells = row.map((cell, column) => cell.flatMap((each) => this.paragraph(each, all[column])));
      const length = Math.max(...cells.map((lines) => lines.length));
      return Array.from({ length }, (_, index) => draw(cells.map((lines) => lines[index] ?? "")));
    });
  }

  /** Never cut or wrapped, so that it can be copied. Indenting would change a command of several lines. */
  command(text: string, indent: number): string[] {
    const lines = visible(text).split("\n");
    const fits = indent + text.length <= this.width;
    const margin = " ".repeat(lines.length > 1 ? 0 : fits ? indent : MARGIN);
    return lines.map((line) => margin + this.#paint(line, "strong"));
  }

  #paint(text: string, ink: Ink | undefined): string {
    if (!this.#colour || ink === undefined) return text;
    const [on, off] = INKS[ink];
    return `\u001b[${on}m${text}\u001b[${off}m`;
  }
}
