/** Chains that a YAML file defines. */

import * as z from "zod";
import { isDryRun } from "../../evidence/actions/aim.js";
import { type Action, is, wentWrong } from "../../evidence/actions/index.js";
import { isRehearsal } from "../../evidence/actions/roles.js";
import { isFromBefore } from "../../evidence/index.js";
import { means } from "../../evidence/paths.js";
import { isNamed } from "../../evidence/tool-names.js";
import { code } from "../../text/quoting.js";
import { failed, type Observation, type ObservedChain, passed, resultOf, unseen } from "../chain.js";
import type { ChainContext } from "../context.js";

const text = z.string().trim().min(1);

/** `/…/` and `/…/i` are regular expressions; anything else is plain text. */
function matcher(pattern: string): (subject: string) => boolean {
  const [, source, flags] = /^\/(.+)\/(i?)$/s.exec(pattern) ?? [];
  const expression = source === undefined ? undefined : new RegExp(source, `${flags}m`);
  return (subject) => expression?.test(subject) ?? subject.includes(pattern);
}

const pattern = text.superRefine((written, context) => {
  try {
    matcher(written);
  } catch (error) {
    context.addIssue({
      code: "custom",
      message: (error as Error).message,
      params: { fix: "fix it, or drop the slashes" },
    });
  }
});

const stageSchema = z
  .strictObject({
    stage: text.describe("The stage's name."),
    command: pattern.optional().describe("Text, or /a pattern/, in a command that must have succeeded."),
    tool: text.optional().describe("A tool whose call must have succeeded."),
    output: pattern.optional().describe("Text, or /a pattern/, in that call's output; alone, in any call's."),
    artifact: text.optional().describe("A file that this work must have written."),
    safe_next_check: text.optional().describe("What to do where the chain breaks here."),
    stop_condition: text.optional(),
  })
  .refine(({ command, tool, output, artifact }) => command ?? tool ?? output ?? artifact, {
    message: "the stage names nothing to look for",
    params: { fix: 'give it "command", "tool", "output" or "artifact"' },
  });

export const chainFileSchema = z
  .strictObject({
    version: z.literal(1).optional(),
    name: text,
    expected_capability: text.optional().describe("Left out: the name."),
    stages: z.array(stageSchema).min(1),
  })
  .meta({ title: "claim-audit chain" });

export type ChainFile = z.infer<typeof chainFileSchema>;
type StageRule = ChainFile["stages"][number];

/** The last action that a stage's rule matches. A search for a command's words is not that command, nor is a dry run. */
function matchedBy({ command, tool, output = "" }: StageRule, { attempts }: ChainContext): Action | undefined {
  if (command === undefined && tool === undefined) {
    const isOutput = matcher(output);
    return attempts.findLast((own) => own.step?.program !== "echo" && isOutput(own.output));
  }
  const isCommand = command === undefined ? () => false : matcher(command);
  const runsIt = (own: Action): boolean =>
    own.step !== undefined &&
    isCommand(own.name) &&
    !(is(own, "read") && isCommand(own.name.replace(/^\S+/, ""))) &&
    !/^(?:echo|printf)$/.test(own.step.program) &&
    (!isDryRun(own.step) || isRehearsal(command ?? ""));
  return attempts.findLast((own) => runsIt(own) || (tool !== undefined && own.tool && isNamed(own.name, tool)));
}

function byCall(rule: StageRule, context: ChainContext, after: Action | undefined): Observation {
  const { output, command: call = rule.tool } = rule;
  const attempt = matchedBy(rule, context);
  if (!attempt)
    return unseen("never_tried", call ? `no call of ${code(call)} is recorded` : `no output has ${code(output ?? "")}`);
  const { origin } = attempt.event;
  if (after && attempt.index < after.index && attempt.event !== after.event)
    return unseen("never_tried", `${code(attempt.name)} last ran before ${code(after.name)}`, origin);
  if (output === undefined || (call && wentWrong(attempt))) return resultOf(attempt);
  return matcher(output)(attempt.output)
    ? { ...passed(`${code(attempt.name)} printed ${code(output)}`, origin), attempt }
    : { ...failed("failed", `${code(attempt.name)} did not print ${code(output)}`, origin), attempt };
}

function byArtifact(path: string, { evidence }: ChainContext): Observation {
  const given = evidence.artifacts.find((artifact) => means(path, artifact.path.replaceAll("\\", "/")));
  const file = given ?? evidence.lookups.files.get(path)?.[0];
  if (!file) return unseen("never_tried", `${code(path)} is not in the repository or among the artifacts given`);
  if (file.size === 0) return failed("failed", `${code(file.path)} is empty`);
  if (isFromBefore(file.modifiedAt, evidence)) return failed("failed", `${code(file.path)} is older than this work`);
  const failures = given && "failed" in given.content ? given.content.failed : 0;
  return failures > 0
    ? failed("failed", `${code(file.path)} records ${failures} failed`)
    : passed(`${code(file.path)} has ${file.size} bytes`);
}

/** Each stage must come after the one before: a read from before the action confirms nothing. */
export function customChain({ name, stages }: ChainFile, context: ChainContext): ObservedChain {
  let previous: Action | undefined;
  const filled = stages.map((rule) => {
    const { stage, artifact, command = rule.tool ?? rule.output } = rule;
    const call = command === undefined ? undefined : byCall(rule, context, previous);
    previous = call?.attempt ?? previous;
    const isSettled = call !== undefined && (artifact === undefined || call.status !== "passed");
    return { stage, ...(isSettled ? call : byArtifact(artifact ?? "", context)) };
  });
  return { name, stages: filled };
}
