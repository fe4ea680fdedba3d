/** One call of the hook, in the same terms whichever client made it. */
import { InputError } from "../input-error.js";
import { isObject, type Json, parseJson, string, strings } from "../text/json.js";
import { HANDBACK_TOOL, type HookAgent } from "./agents.js";

export interface HookOptions {
  block?: boolean;
  /** It is run by the Claude Code plugin. */
  plugin?: boolean;
}

export interface HookCall {
  /** The agent that the registered command names. */
  agent: HookAgent;
  /** The client that is calling. Copilot CLI and Cursor also run the hooks in Claude Code's settings. */
  client: HookAgent;
  block: boolean;
  /** It was not registered in the calling client's own settings. */
  isBorrowed: boolean;
  /** `handback`: a subagent is about to give its report through a tool. `step`: Cursor tells of one thing done. */
  moment: "stop" | "subagent_stop" | "handback" | "step" | "other";
  /** The main agent's, also when a subagent stops. */
  transcript?: string;
  /** The answer or report, where the client gives it. */
  closing?: string;
  cwd?: string;
  /** The client knows that a hook has sent the agent back in this turn. */
  isContinuation: boolean;
  payload: Json;
}

function clientOf(agent: HookAgent, payload: Json): HookAgent {
  if (agent !== "claude-code") return agent;
  if ("conversation_id" in payload || "cursor_version" in payload) return "cursor";
  const isCopilot =
    "transcriptPath" in payload ||
    ("stop_reason" in payload && "timestamp" in payload) ||
    /[\\/]events\.jsonl$/.test(string(payload.transcript_path) ?? "");
  return isCopilot ? "copilot" : agent;
}

function momentOf(client: HookAgent, payload: Json): HookCall["moment"] {
  // Copilot CLI's own form of the input names no event.
  const event = string(payload.hook_event_name) ?? ("response" in payload ? "SubagentStop" : "Stop");
  if (client === "cursor") return /^stop$/i.test(event) ? "stop" : "step";
  if (/^subagentStop$/i.test(event)) return "subagent_stop";
  if (event === "PreToolUse" && client === "claude-code" && payload.tool_name === HANDBACK_TOOL) return "handback";
  // Copilot CLI also fires the main agent's event for a subagent, just before the subagent's own.
  const isOfSubagent = client === "copilot" && Boolean(payload.parentAgentId ?? payload.parent_agent_id);
  return /^(?:Stop|agentStop|AfterAgent)$/.test(event) && !isOfSubagent ? "stop" : "other";
}

/** `input` is what the client wrote to standard input. */
export function readCall(agent: HookAgent, input: string, { block = false, plugin = false }: HookOptions): HookCall {
  const payload = parseJson(input);
  if (!isObject(payload))
    throw new InputError(
      "standard input",
      "it is not a JSON object",
      `register the hook with \`init --hook ${agent}\``,
    );
  const client = clientOf(agent, payload);
  return {
    agent,
    client,
    // Claude Code passes a plugin's options in the environment.
    block: block || (plugin && /^(?:true|1)$/.test(process.env.CLAUDE_PLUGIN_OPTION_BLOCK ?? "")),
    isBorrowed: plugin || client !== agent,
    moment: momentOf(client, payload),
    transcript: string(payload.transcript_path) ?? string(payload.transcriptPath),
    // Gemini CLI's `prompt_response` is of no use here: it joins all of the turn's text, a rejected summary included.
    closing: string(payload.last_assistant_message) ?? string(payload.response),
    // Cursor writes a Windows folder as `/c:/…`.
    cwd: strings(payload.workspace_roots)[0]?.replace(/^\/(?=[a-z]:)/i, "") ?? string(payload.cwd),
    isContinuation: payload.stop_hook_active === true,
    payload,
  };
}
