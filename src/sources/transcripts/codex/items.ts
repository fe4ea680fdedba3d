/** Parts that Codex's own records share between generations, and with `codex exec --json`. */
import type { TokenUsage } from "../../../model/events.js";
import { identifier, type Json, number, object, objects, string, textOf } from "../../../text/json.js";
import { newFileText, unifiedDiffText } from "../edit-text.js";
import type { CallResult, EditDraft } from "../recorder.js";
import { exited } from "./results.js";

export function commandResult(item: Json): CallResult {
  const output =
    string(item.aggregated_output) || [string(item.stdout), string(item.stderr)].filter(Boolean).join("\n");
  const exitCode = number(item.exit_code);
  if (exitCode === undefined || item.status === "declined") return { ok: false, outcome: "denied", output };
  return exited(exitCode, output);
}

/** `changes` is a map by path in a rollout, and a list with no text in the stream. */
export function changedFiles(changes: unknown): EditDraft[] {
  const entries = Array.isArray(changes)
    ? objects(changes).map((change) => [identifier(change.path), change] as const)
    : Object.entries(object(changes));
  return entries.map(([path, value]): EditDraft => {
    const change = object(value);
    const kind = change.type ?? change.kind;
    const content = string(change.content);
    if (kind === "delete") return { path, operation: "delete" };
    if (kind === "add")
      return { path, operation: "add", text: content === undefined ? undefined : newFileText(content) };
    const diff = string(change.unified_diff);
    const text = diff === undefined ? undefined : unifiedDiffText(diff);
    const target = string(change.move_path);
    return target ? { path: target, operation: "move", movedFrom: path, text } : { path, operation: "update", text };
  });
}

export function patchResult(item: Json): CallResult {
  const ok = typeof item.success === "boolean" ? item.success : item.status === "completed";
  return { ok, outcome: item.status === "declined" ? "denied" : "exited", output: string(item.stderr) ?? "" };
}

export function mcpName({ server, tool }: Json): string {
  return `mcp__${identifier(server)}__${identifier(tool)}`;
}

export function mcpResult(item: Json): CallResult {
  const { Ok, Err } = object(item.result);
  const result = object(Ok ?? item.result);
  const error = string(Err) ?? string(object(item.error).message);
  const structured = result.structuredContent ?? result.structured_content;
  const output = [textOf(result.content), structured ? JSON.stringify(structured) : "", error]
    .filter(Boolean)
    .join("\n");
  return { ok: error === undefined && result.isError !== true && item.status !== "failed", output };
}

/** Codex counts cached tokens within input, and reasoning within output. */
export function tokenUsage(usage: Json): TokenUsage {
  const count = (key: string) => number(usage[key]) ?? 0;
  const cacheRead = count("cached_input_tokens");
  const cacheWrite = count("cache_write_input_tokens");
  const reasoning = count("reasoning_output_tokens");
  const input = Math.max(0, count("input_tokens") - cacheRead - cacheWrite);
  return { input, output: count("output_tokens") - reasoning, cacheRead, cacheWrite, reasoning };
}
