import * as z from "zod";
import { HANDOFF_FINDINGS, type HandoffFindingCode, PARTS } from "./handoff-findings.js";
import { reportSchema } from "./report.js";

const line = z.int().describe("In the note, from 1.");

const sectionSchema = z.object({
  name: z.enum(PARTS),
  status: z.enum(["present", "empty", "missing"]),
  line: line.optional(),
  label: z.string().optional().describe("Its heading. Absent where a sentence or a table row gives it."),
});

const evidenceFileSchema = z.object({
  path: z.string().describe("As the note writes it."),
  line,
  status: z
    .enum(["read", "present", "empty", "missing", "outside", "not_at_hand", "unreadable", "changed"])
    .describe("`present`: it is there, and is no log or report. `outside` is never opened."),
  detail: z.string(),
});

const rowSchema = z.object({
  assertion: z.string(),
  line,
  declared: z.enum(["verified", "partial", "open"]).describe("`open`: the row itself says that it is not shown."),
  standing: z
    .enum(["borne_out", "audited", "undecided", "open", "overclaims", "unobserved", "stale"])
    .describe("`audited`: a delivery note's own verdict, which no available evidence disputes."),
});

const claimSchema = reportSchema.shape.claims.element.omit({ span: true }).extend({
  line,
  stale: z.boolean().describe("What changed since the note makes it stale."),
});

const findingSchema = reportSchema.shape.findings.element.extend({ line: line.optional() });

export const handoffSchema = z
  .object({
    version: z.literal(1),
    note: z.object({ source: z.string() }),
    gate: reportSchema.shape.gate.omit({ work_unfinished: true }),
    sections: z.array(sectionSchema),
    evidence_files: z.array(evidenceFileSchema),
    since: z
      .object({
        commit: z.string().nullable().describe("Null where the note was written before the first commit."),
        chosen_as: z.string(),
        changes: z.array(z.object({ path: z.string(), status: z.enum(["added", "modified", "deleted"]) })),
      })
      .nullable()
      .describe("The state that the note describes, and the files that differ from it now. Null where it is unknown."),
    claims: z.array(claimSchema).describe("As in the report of `check`. A delivery note's claims are among `rows`."),
    rows: z.array(rowSchema).describe("The note's own claim table."),
    cards: z.array(z.object({ line, consistent: z.boolean() })),
    findings: z.array(findingSchema),
    next_check: reportSchema.shape.next_check,
    notes: reportSchema.shape.notes,
  })
  .meta({ title: "claim-audit handoff review" });

export type Handoff = z.infer<typeof handoffSchema>;
export type Section = z.infer<typeof sectionSchema>;
export type EvidenceFile = z.infer<typeof evidenceFileSchema>;
export type ReviewedRow = z.infer<typeof rowSchema>;
export type NoteClaim = z.infer<typeof claimSchema>;
export type NoteFinding = z.infer<typeof findingSchema>;

/** `isLenient` lowers an error to a warning. The gate sets `fails_gate`. */
export function noteFinding(code: HandoffFindingCode, message: string, at?: number, isLenient = false): NoteFinding {
  const severity = isLenient ? "warning" : HANDOFF_FINDINGS[code].severity;
  return { code, severity, fails_gate: false, message, evidence: [], line: at };
}
