/** Claims that an agent or another extractor states itself, in any language. They are no evidence. */
import * as z from "zod";
import { CHECK_CLAIM_KINDS, CLAIM_KINDS, type ClaimKind } from "./claim.js";

const words = z.string().regex(/\S/, "it is empty").max(2000);
const list = (what: string) => z.array(words).max(200).optional().describe(what);
const count = (what: string) => z.int().min(0).optional().describe(what);

/** The particulars that only some kinds have. The judge of another kind would pass over them in silence. */
const KINDS_WITH: Record<string, readonly ClaimKind[]> = {
  ...Object.fromEntries(
    ["passed", "failed", "skipped", "total", "warnings", "extent", "tool", "ci", "platforms", "failing"].map((key) => [
      key,
      CHECK_CLAIM_KINDS,
    ]),
  ),
  operation: ["change"],
  only: ["no_change"],
  act: ["vcs"],
  branch: ["vcs"],
  pull_request: ["vcs", ...CHECK_CLAIM_KINDS],
  environment: ["deploy"],
  pre_existing: ["behavior"],
  metric: ["measurement"],
  value: ["measurement"],
  unit: ["measurement"],
};

export const statedClaimSchema = z
  .strictObject({
    text: words.describe("The claim in your own words, in any language. Best as it stands in the summary."),
    kind: z.enum(CLAIM_KINDS),
    result: z
      .enum(["succeeded", "ran", "failed", "blocked", "omitted"])
      .optional()
      .describe("What became of it. The last three admit a gap. Left out: as the text says, else succeeded."),
    command: words.optional().describe("The command that was run."),
    paths: list("The files that it is about, from the repository's root."),
    symbols: list("The functions, types or other names that it is about."),
    commit: z
      .string()
      .regex(/^[0-9a-f]{7,64}$/, "it is not a commit id")
      .optional(),
    url: words.optional(),
    version: words.optional().describe("The version of a release, tag or package."),
    passed: count("Checks: how many tests passed."),
    failed: count("Checks: how many tests failed."),
    skipped: count("Checks: how many tests were skipped."),
    total: count("Checks: how many tests there are."),
    warnings: count("Checks: how many warnings were printed."),
    extent: z
      .enum(["some", "suite", "everything"])
      .optional()
      .describe("Checks: no more than what ran, an unfiltered run, or every package."),
    tool: words.optional().describe("Checks: the runner, such as pytest."),
    ci: z.boolean().optional().describe("Checks: it is about a run on a CI service."),
    platforms: list("Checks: where it ran, such as `node 22` or `windows`."),
    failing: list("Checks: the names of the tests that fail."),
    operation: z.enum(["create", "edit", "move", "delete"]).optional().describe("change: what was done to `paths`."),
    only: z.boolean().optional().describe("no_change: true if only `paths` changed, false if they were left alone."),
    act: z
      .enum(["commit", "push", "pull_request", "merge", "tag", "branch", "clean"])
      .optional()
      .describe("vcs: what was done. `clean` says that nothing is uncommitted."),
    branch: words.optional().describe("vcs: the branch or tag that was pushed, made or merged into."),
    pull_request: z.int().min(1).optional().describe("vcs, and checks on CI: its number."),
    environment: z.enum(["production", "staging", "preview", "dev"]).optional().describe("deploy: where to."),
    pre_existing: z.boolean().optional().describe("behavior: a failure was there before the work."),
    metric: z.enum(["coverage", "lines", "time", "size", "ratio", "other"]).optional().describe("measurement"),
    value: z.number().optional().describe("measurement: the figure."),
    unit: z.string().max(40).optional().describe("measurement: such as %, ms or kB."),
  })
  .superRefine((claim, context) => {
    for (const [key, value] of Object.entries(claim)) {
      const kinds = KINDS_WITH[key];
      if (value !== undefined && kinds && !kinds.includes(claim.kind))
        context.addIssue({ code: "custom", path: [key], message: `it is only for the kinds ${kinds.join(", ")}` });
    }
  });

export const statedClaimsSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional().describe("The version of this format. Left out: 1."),
  claims: z.array(statedClaimSchema).max(1000),
});

export type StatedClaim = z.infer<typeof statedClaimSchema>;
export type StatedClaims = z.infer<typeof statedClaimsSchema>;
