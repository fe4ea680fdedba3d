import * as z from "zod";
import { STATUSES } from "./catalogue.js";
import { CHECK_CLAIM_KINDS, CLAIM_KINDS } from "./claim.js";
import { SEVERITIES } from "./findings.js";

const place = {
  file: z.string().describe("A log, transcript, diff or artifact as it was named, a path in the repository, or `git`."),
  line: z.int().optional(),
};

const evidenceSchema = z.object({
  ...place,
  detail: z.string(),
  command: z.string().optional(),
  cwd: z.string().optional(),
  exit_code: z.int().nullable().optional().describe("Null where it was masked or not recorded."),
  excerpt: z.string().optional().describe("The end of the output, or the diff hunk."),
});

const nextCheckSchema = z.object({
  description: z.string(),
  command: z.string().optional().describe("Shell text for a person to read and run. claim-audit never runs it."),
  cwd: z.string().optional(),
  grade: z.enum(["read_only", "local_rerun", "needs_confirmation"]),
  stop_condition: z.string(),
});

const chainSchema = z.object({
  name: z.string(),
  stages: z.array(
    z.object({ stage: z.string(), status: z.enum(["passed", "failed", "not_observed"]), observation: z.string() }),
  ),
  first_breakpoint: z.string().nullable(),
});

const claimSchema = z.object({
  text: z.string(),
  span: z.object({ start: z.int(), end: z.int() }).describe("Indexes `summary.text` in UTF-16 code units."),
  kind: z.enum(CLAIM_KINDS),
  stance: z.enum(["asserted", "disclosed"]),
  status: z.enum(STATUSES),
  contradicted: z.boolean(),
  doubtful: z
    .boolean()
    .optional()
    .describe(
      "The words may not be meant as a claim. It never fails the gate, and counts as not checked unless verified.",
    ),
  fails_gate: z.boolean(),
  reason: z.string().describe("A stable code; see `claim-audit explain`. Later releases may add codes."),
  explanation: z.string().describe("What the evidence shows, worded no stronger than it."),
  scope: z.string(),
  evidence: z.array(evidenceSchema),
  does_not_show: z.string().optional(),
  chain: chainSchema.optional().describe("The capability chain of a blocked or unconfirmed action."),
  next_check: nextCheckSchema.nullable(),
});

const excerptSchema = claimSchema.pick({ text: true, span: true });

const requestItemSchema = z.object({
  text: z.string(),
  status: z
    .enum(["done", "admitted_not_done", "unclear", "no_sign"])
    .describe("`unclear`: the work may cover it, but the evidence does not show that."),
  needs_base: z
    .boolean()
    .optional()
    .describe("There is no sign of it, but it may be in a commit before the guessed base. `--base` settles it."),
});

const findingSchema = z.object({
  code: z.string(),
  severity: z.enum(SEVERITIES),
  fails_gate: z.boolean(),
  message: z.string(),
  evidence: z.array(evidenceSchema),
});

const runResult = z.enum(["passed", "failed", "no_tests", "blocked", "unfinished", "unknown"]);

const checkSchema = z.object({
  ...evidenceSchema.shape,
  kind: z.enum(CHECK_CLAIM_KINDS),
  result: runResult,
  fresh: z.boolean().nullable().describe("Null where the log does not show when files changed."),
});

export const requiredCheckSchema = z.object({
  name: z.string(),
  status: z.enum(["met", "unmet", "not_called_for"]),
  level: z.enum(["warn", "block"]),
  expect: z.enum(["pass", "fail"]),
  production: z.boolean().describe("It counts only toward production readiness."),
  services: z.enum(["real", "mocked"]).nullable(),
  called_for_by: z.array(z.string()).describe("The first 20 changed paths that call for it."),
  run: z.string().nullable(),
  run_state: z.enum(["met", "not_run", "stale", "failed", "no_result", "finding_gone"]).nullable(),
  run_detail: z.string().nullable(),
  missing_changes: z.array(z.string()).describe("The patterns of `with_changes` that no changed file matches."),
  evidence: z.array(evidenceSchema),
});

const inputsSchema = z.object({
  repository: z
    .object({
      root: z.string(),
      branch: z.string().nullable(),
      head: z.string().nullable(),
      base: z.string().nullable(),
      base_chosen_as: z.string(),
      uncommitted: z.array(z.string()).describe("Paths that differ from HEAD."),
      uncommitted_content: z
        .array(z.object({ path: z.string(), content: z.string() }))
        .optional()
        .describe("What stood at each: the start of its blob id, `size:N` for a large file, `deleted` or `unread`."),
    })
    .nullable(),
  sessions: z.array(
    z.object({
      file: z.string(),
      kind: z.enum(["transcript", "log"]),
      format: z.string(),
      discovered: z.boolean(),
      skipped_lines: z.int(),
    }),
  ),
  config: z.object({ file: z.string(), source: z.enum(["base", "new", "given"]) }).nullable(),
  diff: z.string().nullable(),
  artifacts: z.array(z.object({ path: z.string(), type: z.string(), size: z.int(), sha256: z.string() })),
});

const timelineEntrySchema = z.object({
  ...place,
  type: z.enum(["edit", "run"]),
  label: z.string().describe("The path or the command."),
  at: z.iso.datetime().optional(),
  result: runResult.optional(),
  stale: z.boolean().optional(),
});

export const reportSchema = z
  .object({
    version: z.literal(1),
    summary: z.object({
      text: z.string().describe("As given, with any secret masked to the same length."),
      source: z.string(),
    }),
    gate: z.object({
      outcome: z.enum(["passed", "failed", "inconclusive"]),
      headline: z.string(),
      work_unfinished: z.boolean().describe("A check's last run is red, whether or not the summary says so."),
      would_decide: z.string().optional().describe("The input that would settle an inconclusive audit."),
    }),
    level: z.enum(["candidate", "verified", "production_ready", "practice"]).describe("How far the work has come."),
    claims: z.array(claimSchema),
    not_checked: z
      .array(excerptSchema)
      .optional()
      .describe("Statements about the work in which no claim was recognised."),
    open_items: z.array(excerptSchema).optional().describe("Work that the summary lists as still to do."),
    request: z.array(requestItemSchema).optional().describe("What was explicitly asked for, and what became of it."),
    findings: z.array(findingSchema),
    required_checks: z.array(requiredCheckSchema).describe("Each check of the config."),
    uncovered_paths: z.array(z.string()).describe("Changed code that calls for no required check."),
    chain: chainSchema.describe("The delivery chain, as far as the summary's claims reach."),
    next_check: nextCheckSchema.nullable().describe("The smallest check that could change the verdict."),
    checks: z.array(checkSchema).describe("The last run of each check."),
    changes: z.array(z.object({ path: z.string(), status: z.enum(["added", "modified", "deleted", "renamed"]) })),
    external_actions: z
      .array(evidenceSchema)
      .describe("Pushes, releases and other calls that may have taken effect outside."),
    timeline: z.array(timelineEntrySchema).describe("The latest edits and runs, oldest first."),
    inputs: inputsSchema,
    notes: z.array(z.string()).describe("Limits of this audit, such as skipped lines or unknown freshness."),
  })
  .meta({ title: "claim-audit report" });

export type Report = z.infer<typeof reportSchema>;
export type ReportedClaim = z.infer<typeof claimSchema>;
export type RequestItem = z.infer<typeof requestItemSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Citation = z.infer<typeof evidenceSchema>;
export type NextCheck = z.infer<typeof nextCheckSchema>;
export type Chain = z.infer<typeof chainSchema>;
export type RequiredCheckEntry = z.infer<typeof requiredCheckSchema>;
