import { string } from "../../text/json.js";
import type { PiTool } from "./api.js";

const told = (text: string) => ({ content: [{ type: "text" as const, text }], details: {} });

const audit: PiTool = {
  name: "claim_audit",
  label: "Audit a summary",
  description:
    "Check a draft of your closing summary against this session's commands and the repository's diff. " +
    "Returns the claims that the evidence does not back, and the next check to run. It runs and changes nothing.",
  promptSnippet: "Check a draft summary against the evidence before you report that work is done",
  parameters: {
    type: "object",
    properties: { summary: { type: "string", description: "The summary, as you would give it to the user" } },
    required: ["summary"],
  },
  // Calls made beside this one must have ended, or it would miss their results.
  executionMode: "sequential",
  async execute(_id, { summary }, _signal, _onUpdate, context) {
    return told(await (await import("./work.js")).auditDraft(context, string(summary) ?? ""));
  },
};

const recheck: PiTool = {
  name: "claim_audit_recheck",
  label: "Run the required checks",
  description:
    "Run the checks that this repository's .claim-audit.yaml requires for the present change and that lack a fresh pass. " +
    "Returns how each one stands, with the end of any failure's output.",
  promptSnippet: "Run the repository's required checks before you report that work is done",
  parameters: { type: "object", properties: {} },
  executionMode: "sequential",
  async execute(_id, _parameters, signal, _onUpdate, context) {
    return told(await (await import("./work.js")).runRequiredChecks(context, signal));
  },
};

export const TOOLS: PiTool[] = [audit, recheck];
