/** One line of the JSON Lines command log. Unknown fields are ignored, and an optional one may be null. */
import * as z from "zod";
import { proofSchema } from "./proof.js";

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

const objectId = z.string().regex(/^[0-9a-f]{40,64}$/);

const fingerprint = z.object({
  tree: objectId.describe("The git tree id of the working tree's content."),
  base: objectId.optional().describe("HEAD's tree, where that is another."),
  changes: z
    .record(z.string(), objectId.nullable())
    .optional()
    .describe("The blob id of each file that differs from `base`; null for a deleted one."),
});

const receipt = z.object({
  id: z.string().describe("Shared by the line written at the start and the line written at the end."),
  practice: z.boolean().optional().describe("True: never evidence."),
  directory: z.string().optional().describe("`cwd`, from the repository's root."),
  head: z.string().nullish(),
  branch: z.string().nullish(),
  before: fingerprint.optional(),
  after: fingerprint.optional(),
  signal: z.string().optional().describe("The signal that ended the command."),
  output_cut: z.boolean().optional().describe("The middle of the output is left out."),
  proof: proofSchema.optional().describe("Written by `claim-audit prove`: what the same command did on the old code."),
});

const commandLine = z.object({
  version,
  type: z.literal("command").optional(),
  command: z.string().describe("The command as it was given to the shell."),
  cwd: z.string().nullish().describe("The directory that it started in."),
  exit_code: z
    .union([
      z.int(),
      z
        .string()
        .regex(/^-?\d{1,10}$/)
        .transform(Number),
    ])
    .nullish()
    .describe("A number, in quotes or not."),
  output: z.string().nullish().describe("Standard output and standard error together."),
  outcome,
  started_at: time,
  ended_at: time,
  receipt: receipt.optional().describe("Written by `claim-audit run`."),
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
export type Receipt = z.infer<typeof receipt>;
export type Fingerprint = z.infer<typeof fingerprint>;
