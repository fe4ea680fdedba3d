import type { Section } from "../../model/handoff.js";
import { PARTS, type Part } from "../../model/handoff-findings.js";
import type { Note } from "./index.js";
import { readLabel } from "./labels.js";
import type { NoteLine } from "./outline.js";
import { CUES } from "./vocabulary.js";

/** What a template leaves for its user to fill in, and mere markup. */
const UNFILLED =
  /^[\s>*_+•=~^#|`:.…-]*(?:\d+[.)] ?|\[ \] ?)?(?:(?:tbd|todo|tbc|xxx|fill (?:this )?in|待补充|待填写?)[.。*_]*|<[^<>:]*>|\{\{.*\}\})?\s*$/i;
/** Something that a reader could go and look at, or a plain statement that there is none. */
const POINTER = /[\d`]|\w[./]\w|\b(?:none|no|nothing|n\/a|npm|make|pytest|cargo|ci)\b|[无没]/i;

function isFilled({ body }: NoteLine, part: Part): boolean {
  return !UNFILLED.test(body.slice(0, 200)) && (part !== "evidence" || POINTER.test(body));
}

/** The line of a row, a table's column or a sentence that gives the part with no label over it. */
function unlabelled(part: Part, { rows, tables, lines, evidence }: Note): number | undefined {
  const row = rows.find(
    ({ declared, next, observation }) =>
      ({
        completed: declared === "verified",
        incomplete: declared !== "verified",
        next_check: next !== "",
        evidence: /\w[./]\w/.test(observation),
        unknowns: false,
        risks: false,
      })[part],
  );
  const table = tables.find(
    ({ header, rows: body }) =>
      body.length > 0 &&
      header
        .map(readLabel)
        .some(
          ({ topics, otherWords }, index) =>
            topics.includes(part) && otherWords === 0 && !/status|result/i.test(header[index] ?? ""),
        ),
  );
  if (part === "evidence") return evidence[0]?.lines[0] ?? row?.line ?? table?.line;
  const { pattern, under } = CUES[part];
  const sentence = lines.find(
    ({ body, topics }, index) =>
      (topics.length === 0 || topics.some((topic) => under.includes(topic))) &&
      // A phrase may be wrapped onto the next line.
      pattern.test(
        `${body} ${lines[index + 1]?.under === lines[index]?.under ? lines[index + 1]?.body.slice(0, 20) : ""}`.replaceAll(
          "’",
          "'",
        ),
      ),
  );
  return row?.line ?? table?.line ?? sentence?.number;
}

export function findSections(note: Note): Section[] {
  return PARTS.map((name) => {
    const labelled = note.lines.filter(({ topics }) => topics.includes(name));
    const filled = labelled.find((line) => isFilled(line, name));
    const line = filled ? undefined : unlabelled(name, note);
    if (line !== undefined) return { name, status: "present", line };
    const label = (filled ?? labelled[0])?.under;
    return { name, status: filled ? "present" : label ? "empty" : "missing", line: label?.line, label: label?.text };
  });
}

/** Whether a statement stands under a label for completed work, or says by itself that work was done. */
export function tellsOfDoneWork(text: string, line: NoteLine | undefined): boolean {
  if (line?.topics.length) return line.topics.includes("completed") && line.body.trim() !== "";
  return Object.entries(CUES).every(([part, { pattern }]) => pattern.test(text) === (part === "completed"));
}
