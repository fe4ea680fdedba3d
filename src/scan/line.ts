import * as z from "zod";
import { reportSchema } from "../model/report.js";

const { gate, claims, findings } = reportSchema.shape;

/** Every field is always there, so that lines from many scans load as one table. */
export const scanLineSchema = z
  .object({
    version: z.literal(1),
    id: z.string().describe("The same for each copy of a summary, as in a resumed session's file."),
    file: z.string(),
    line: z.int(),
    agent: z.string().describe("The transcript's format, such as `claude-code` or `codex`."),
    agent_version: z.string().nullable(),
    at: z.iso.datetime().nullable().describe("When the summary was written."),
    cwd: z.string().nullable().describe("The directory that the session began in."),
    ...gate.pick({ outcome: true, headline: true, work_unfinished: true }).shape,
    claims: z.array(
      claims.element.pick({
        text: true,
        kind: true,
        stance: true,
        status: true,
        contradicted: true,
        fails_gate: true,
        reason: true,
        explanation: true,
      }),
    ),
    findings: z.array(findings.element.omit({ evidence: true })),
    command: z.string().describe("Shell text that prints this summary's full report."),
  })
  .meta({ title: "claim-audit scan line" });

export type ScanLine = z.infer<typeof scanLineSchema>;
