import * as z from "zod";
import { requiredCheckSchema } from "../model/report.js";

export const recheckSchema = z
  .object({
    version: z.literal(1),
    outcome: z.enum(["passed", "failed", "inconclusive", "interrupted"]),
    headline: z.string(),
    config: z.string(),
    checks: z.array(requiredCheckSchema.extend({ ran: z.boolean().describe("Its command was run just now.") })),
  })
  .meta({ title: "claim-audit recheck" });

export type Recheck = z.infer<typeof recheckSchema>;
