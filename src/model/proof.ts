import * as z from "zod";

/** What `prove` found. A receipt holds it beside the run of the present code. */
export const proofSchema = z.object({
  base: z.string().describe("The commit whose code counted as the old code."),
  result: z.enum(["proved", "passes_without_change", "fails_now", "cannot_tell"]),
  failed_on: z
    .enum(["assertion", "error", "missing_name"])
    .optional()
    .describe("How the old code failed. `missing_name`: only for lack of something that the change adds."),
  tests: z.array(z.string()).describe("The tests that fail on the old code and pass now, where the runner names them."),
  edited_to_pass: z.array(z.string()).describe("The base commit's own tests that fail on the present code."),
});

export type Proof = z.infer<typeof proofSchema>;
