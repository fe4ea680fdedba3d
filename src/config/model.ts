import * as z from "zod";
import { CHECK_CLAIM_KINDS } from "../model/claim.js";
import { FINDINGS, type FindingCode, SEVERITIES } from "../model/findings.js";

const CONFIG_VERSION = 1;

/** A check's `level` governs the first three; without the others, the gate would mean nothing. */
const FIXED_FINDINGS = [
  "required_check_unmet",
  "required_change_missing",
  "known_failure_gone",
  "no_claims",
  "base_unknown",
];
const ADJUSTABLE_FINDINGS = Object.keys(FINDINGS).filter((code) => !FIXED_FINDINGS.includes(code)) as FindingCode[];

const text = z.string().trim().min(1);
const patterns = z.union([text, z.array(text).min(1)]);

const checkSchema = z.strictObject({
  name: text.describe("What reports call the check."),
  when: patterns.optional().describe("Paths whose change calls for the check. Left out: any change to code."),
  run: text.optional().describe("Shell text that must have passed, from the repository's root, since the last edit."),
  with_changes: patterns.optional().describe("Each of these must match a file that was added or edited too."),
  level: z.enum(["warn", "block"]).optional().describe("`block` fails the gate. Left out: warn."),
  expect: z.enum(["pass", "fail"]).optional().describe("`fail`: a known finding that must still reproduce."),
  prints: text.optional().describe("Text that the output must hold, such as the known finding's message."),
  services: z.enum(["real", "mocked"]).optional().describe("What the check talks to."),
  production: z.boolean().optional().describe("True: it counts only toward production readiness."),
});

const commandSchema = z.strictObject({
  run: text.describe("The command's first words."),
  kind: z.enum(CHECK_CLAIM_KINDS).describe("`check` is a bundle of several."),
});

// Unknown keys are refused: a misspelt one would switch a rule off unseen.
export const configSchema = z
  .strictObject({
    version: z.literal(CONFIG_VERSION).optional().describe("The version of the config format. Left out: 1."),
    checks: z.array(checkSchema).nullish().describe("What a change must pass, whatever its summary says."),
    commands: z.array(commandSchema).nullish().describe("The project's own check commands, and their kinds."),
    never_stale: patterns.nullish().describe("Paths whose edits never make a run stale."),
    may_change: patterns.nullish().describe("Paths that the work may touch. Left out: any."),
    findings: z
      .strictObject(
        Object.fromEntries(ADJUSTABLE_FINDINGS.map((code) => [code, z.enum([...SEVERITIES, "off"]).optional()])),
      )
      .nullish()
      .describe("The severity of each finding."),
  })
  .meta({ title: "claim-audit config" });

export type Config = z.infer<typeof configSchema>;
export type ConfiguredCheck = z.infer<typeof checkSchema>;
