import * as z from "zod";

const BOUNDARIES = [
  "input",
  "understanding",
  "environment",
  "implementation",
  "capability",
  "permission",
  "verification",
  "unknown",
] as const;

const at = z.string().describe("Where it stands: a transcript or log as it was named, with its line, or an artifact.");
const time = z.iso.datetime();
const outcome = z.enum(["succeeded", "failed", "denied", "timed_out", "interrupted", "never_ended", "unknown"]);

const stageSchema = z.object({
  stage: z.string(),
  observation: z.string(),
  status: z.enum(["passed", "failed", "not_observed"]),
  at: at.optional(),
});

const attemptSchema = z.object({
  attempt: z.int().describe("Counts from 1. Of a long series, only the latest are listed."),
  action: z.string(),
  outcome,
  observation: z.string(),
  automatic: z.boolean().optional().describe("The client made this attempt by itself."),
  changed_before: z.array(z.string()).optional().describe("Files edited since the attempt before."),
  time: time.optional(),
  seconds: z.number().optional(),
  at: at.optional(),
});

const timelineEntrySchema = z.object({
  event: z.enum([
    "request_started",
    "first_event",
    "tool",
    "omitted",
    "no_event_observed",
    "retry",
    "compaction",
    "gap",
    "interrupt",
    "error",
    "last_event",
    "final_state",
  ]),
  detail: z.string(),
  time: time.optional(),
  seconds: z.number().optional(),
  at: at.optional(),
});

/** The fields after `stop_condition` are optional, so that a card written by hand is a card too. */
export const cardSchema = z
  .object({
    version: z.literal(1),
    run_id: z.string().describe("The session's id, else the name of the log."),
    surface: z.string().describe("The client and its version, else the log's format."),
    expected_capability: z.string(),
    chain: z.array(stageSchema).min(1),
    last_confirmed_stage: z.string().nullable().describe("The stage before the first breakpoint."),
    first_breakpoint: z.string().nullable().describe("The first stage that is not `passed`."),
    safe_next_check: z.string().describe("For a person to read and carry out. claim-audit never runs it."),
    stop_condition: z.string(),
    summary: z.string().optional().describe("What went wrong, and which other failures still stand."),
    chain_name: z.string().optional(),
    boundary: z
      .object({ hypothesis: z.enum(BOUNDARIES), basis: z.string() })
      .optional()
      .describe("Where the fault is likely to lie. It is a hypothesis, never a root cause."),
    preserved_error: z.object({ text: z.string(), at }).optional().describe("As printed, with secrets masked."),
    failing: z.array(z.string()).optional().describe("The tests or diagnostics that the runner named."),
    last_pass: z
      .object({ at, changed_since: z.array(z.string()) })
      .optional()
      .describe("The last time that the same check passed, and the files edited between then and the failure."),
    attempts: z.array(attemptSchema).optional(),
    other_failures: z
      .array(z.object({ action: z.string(), observation: z.string(), at }))
      .optional()
      .describe("Other failures that were never fixed."),
    external_actions: z
      .array(z.object({ action: z.string(), outcome, at }))
      .optional()
      .describe("Pushes, releases and other calls that may already have taken effect outside."),
    repeats: z
      .array(z.object({ action: z.string(), times: z.int(), at }))
      .optional()
      .describe("Failed or external actions that were made again with nothing changed in between."),
    stop_reason: z.enum(["finished", "error", "interrupted", "turn_limit", "unknown"]).optional(),
    timeline: z.array(timelineEntrySchema).optional().describe("Oldest entry first. Of a long run, only the latest."),
    usage: z
      .object({
        tool_calls: z.int(),
        tool_seconds: z.number().optional().describe("Calls that overlap count once."),
        retries: z.int().optional(),
        compactions: z.int().optional(),
        tokens: z
          .object({ input: z.int(), output: z.int(), cache_read: z.int(), cache_write: z.int(), reasoning: z.int() })
          .optional(),
      })
      .optional()
      .describe("Over the whole session."),
    notes: z.array(z.string()).optional().describe("Limits of this card, such as skipped lines."),
  })
  .meta({ title: "claim-audit breakpoint card" });

export type Card = z.infer<typeof cardSchema>;
export type Stage = z.infer<typeof stageSchema>;
export type AttemptRecord = z.infer<typeof attemptSchema>;
export type AttemptOutcome = z.infer<typeof outcome>;
export type TimelineEntry = z.infer<typeof timelineEntrySchema>;
export type Boundary = (typeof BOUNDARIES)[number];
