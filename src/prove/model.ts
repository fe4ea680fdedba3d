import * as z from "zod";
import { proofSchema } from "../model/proof.js";

const trialSchema = z.object({
  name: z.enum(["old_code", "present_code", "old_tests", "broken_code"]),
  outcome: z.enum(["exited", "timed_out", "interrupted"]),
  exit_code: z.int().nullable(),
  seconds: z.number(),
  detail: z.string(),
  excerpt: z.string().describe("The end of the output."),
});

export const proveReportSchema = z
  .object({
    version: z.literal(1),
    outcome: z.enum(["passed", "failed", "inconclusive", "interrupted"]),
    headline: z.string(),
    command: z.string(),
    ...proofSchema.shape,
    test_files: z.array(z.string()).describe("The changed tests and fixtures, which were put over the old code."),
    runs: z.array(trialSchema),
    notes: z.array(z.string()),
  })
  .meta({ title: "claim-audit prove" });

export type ProveReport = z.infer<typeof proveReportSchema>;
export type TrialName = z.infer<typeof trialSchema>["name"];
