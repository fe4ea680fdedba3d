/** One line of the JSON Lines command log. Unknown fields are ignored, and an optional one may be null. */
import * as z from "zod";

export const LOG_VERSION = 1;

const version = z.literal(LOG_VERSION).optional().describe("The version of the log format.");
const time = z
  .union([z.string(), z.number()])
  .nullish()
  .describe("An ISO 8601 time, or epoch seconds or milliseconds.");
const outcome = z
  .enum(["exited", "timed_out", "interrupted", "denied", "running"])
  .nullish()
  .describe("Left out: exited.");

const commandLine = z.object({
  version,
  type: z.literal("command").optional(),
  command: z.string().describe("The command as it was given to the shell."),
  cwd: z.string().nullish().describe("The directory that it started in."),
  exit_code: z.int().nullish(),
  output: z.string().nullish().describe("Standard output and standard error together."),
  outcome,
  started_at: time,
  ended_at: time,
});

const editLine = z.object({
  version,
  type: z.literal("edit"),
  path: z.string().min(1),
  ok: z.boolean().nullish().describe("Left out: true."),
  at: time,
});

const toolLine = z.object({
  version,
  type: z.literal("tool"),
  name: z.string().min(1),
  input: z.unknown().optional(),
  ok: z.boolean().nullish(),
  output: z.unknown().optional().describe("Text, or any JSON value."),
  outcome,
  started_at: time,
  ended_at: time,
});

const toolsLine = z.object({
  version,
  type: z.literal("tools"),
  names: z.array(z.string()).describe("The tools on offer."),
  complete: z.boolean().nullish().describe("Left out: true."),
});

export const logLineSchema = z.discriminatedUnion("type", [commandLine, editLine, toolLine, toolsLine]);

export type LogLine = z.infer<typeof logLineSchema>;
