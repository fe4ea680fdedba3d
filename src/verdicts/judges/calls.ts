import type { Evidence } from "../../evidence/index.js";
import type { Step } from "../../evidence/shell/step.js";
import type { ToolEvent } from "../../model/events.js";
import type { Citation } from "../../model/report.js";
import { citeStep, citeTool, code } from "../citations.js";
import { commandLine } from "./steps.js";

/** A shell step or a tool call, where it makes no difference which. */
export interface Call {
  order: number;
  name: string;
  /** The command's words, or the tool's name and input. */
  request: string;
  output: string;
  ok: boolean | null;
  denied: boolean;
  step?: Step;
  tool?: ToolEvent;
  cite(detail: string): Citation;
}

/** `kubectl -n shop apply` is `kubectl apply … -n shop`. */
function withSubcommandFirst(line: string): string {
  return line.replace(
    /^(kubectl|helm|terraform|docker|aws)((?: (?:--?[\w-]+=\S+|(?:-n|--(?:namespace|(?:kube-)?context|kubeconfig|profile|region)) \S+))+)(.*)/s,
    "$1$3$2",
  );
}

const callsByEvidence = new WeakMap<Evidence, Call[]>();

export function callsOf(evidence: Evidence): Call[] {
  const known = callsByEvidence.get(evidence);
  if (known) return known;
  const steps = evidence.steps
    .filter((step) => step.status !== "skipped")
    .map(
      (step): Call => ({
        order: step.order,
        name: code(step.text),
        request: withSubcommandFirst(commandLine(step)),
        output: step.event.output,
        ok: step.status === "unknown" ? null : step.status === "passed",
        denied: step.event.outcome === "denied",
        step,
        cite: (detail) => citeStep(step, detail),
      }),
    );
  const tools = evidence.tools
    .filter((tool) => tool.readsFile === undefined)
    .map(
      (tool): Call => ({
        order: tool.order,
        name: code(tool.name),
        request: `${tool.name} ${JSON.stringify(tool.input) ?? ""}`,
        output: tool.output,
        ok: tool.outcome === "exited" ? tool.ok : tool.outcome === "unknown" ? null : false,
        denied: tool.outcome === "denied",
        tool,
        cite: (detail) => citeTool(tool, detail),
      }),
    );
  const calls = [...steps, ...tools].sort((a, b) => a.order - b.order);
  callsByEvidence.set(evidence, calls);
  return calls;
}

/** It asks a server or a page for something. */
export function isRequest(call: Call): boolean {
  if (call.step)
    return (
      /^(?:curl|wget|https?|xh|grpcurl|httpie)$/.test(call.step.program) ||
      (/https?:\/\//.test(call.request + (call.step.input ?? "")) &&
        /^(?:node|python[\d.]*|bun|deno|playwright|agent-browser)$/.test(call.step.program))
    );
  return /^\S*(?:fetch|browser|navigate|playwright|puppeteer|chrome|preview|http|web_?search)/i.test(call.request);
}

/** The HTTP status that an answer shows, if it shows one. */
export function httpStatus(output: string): number | undefined {
  const statuses = [
    ...output.matchAll(/^(?:< )?HTTP\/[\d.]+ (\d{3})|returned error: (\d{3})|^(?:\D{0,20}[ =:])?([1-5]\d\d)$/gm),
  ];
  const last = statuses.at(-1)?.slice(1).find(Boolean);
  return last === undefined ? undefined : Number(last);
}

export function seenIn(call: Call, what: string): { explanation: string; evidence: Citation[] } {
  const explanation = `${call.name} ${what}`;
  return { explanation, evidence: [call.cite(explanation)] };
}
