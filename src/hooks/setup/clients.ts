/** What each client that runs the hook as a command wants in its settings. */
import type { Json } from "../../text/json.js";
import { type CommandAgent, HANDBACK_TOOL, TIMEOUT_SECONDS } from "../agents.js";

export interface HookEvent {
  name: string;
  matcher?: string;
  /** It is of use only for sending an agent back. */
  needsBlock?: boolean;
  /** The main agent's answers are audited without it. */
  isOptional?: boolean;
}

export interface CommandClient {
  file: string;
  events: HookEvent[];
  /** Handlers stand in groups under `hooks`. Otherwise they stand in the event's list, in a file of `version` 1. */
  isGrouped: boolean;
  /** The variable that holds the project's root. A hook starts in the agent's directory, which may be another. */
  rootVariable?: string;
  /** A new handler, less its command. */
  handler: Json;
  /** The handler's keys for a command, each with the shell text that ends it. */
  endings: Record<string, string>;
  step: string;
}

export const COMMAND_CLIENTS: Record<CommandAgent, CommandClient> = {
  "claude-code": {
    file: ".claude/settings.json",
    events: [
      { name: "Stop" },
      { name: "SubagentStop", isOptional: true },
      { name: "PreToolUse", matcher: HANDBACK_TOOL, needsBlock: true, isOptional: true },
    ],
    isGrouped: true,
    rootVariable: "CLAUDE_PROJECT_DIR",
    // Not the shell-free form with `args`: Copilot CLI loads this file too, and drops them.
    handler: { type: "command", timeout: TIMEOUT_SECONDS },
    endings: { command: "" },
    step: "Start Claude Code again, in the project's root.",
  },
  codex: {
    file: ".codex/hooks.json",
    events: [{ name: "Stop" }, { name: "SubagentStop", isOptional: true }],
    isGrouped: true,
    handler: { type: "command", timeout: TIMEOUT_SECONDS },
    endings: { command: "" },
    step: "Start Codex, trust the project, then trust the hooks under /hooks. Until then Codex skips them without a word.",
  },
  "gemini-cli": {
    file: ".gemini/settings.json",
    events: [{ name: "AfterAgent" }],
    isGrouped: true,
    rootVariable: "GEMINI_PROJECT_DIR",
    handler: { type: "command", timeout: TIMEOUT_SECONDS * 1000 },
    // Where claim-audit is missing the shell exits 127, which Gemini CLI takes for a block, round after round.
    endings: { command: "; exit 0" },
    step: "Start Gemini CLI again, in the project's root, and trust the folder if it asks.",
  },
  copilot: {
    file: ".github/hooks/claim-audit.json",
    events: [{ name: "agentStop" }, { name: "subagentStop", isOptional: true }],
    isGrouped: false,
    rootVariable: "COPILOT_PROJECT_DIR",
    handler: { type: "command", timeoutSec: TIMEOUT_SECONDS },
    // A warning is exit code 2, which PowerShell would turn into 1.
    endings: { bash: "", powershell: "; exit $LASTEXITCODE" },
    step: "Start Copilot CLI again and trust the folder. With -p in a folder that is not trusted, set GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true.",
  },
  cursor: {
    file: ".cursor/hooks.json",
    events: [
      "postToolUse",
      "postToolUseFailure",
      "afterShellExecution",
      "afterFileEdit",
      "afterAgentResponse",
      "stop",
    ].map((name) => ({ name })),
    isGrouped: false,
    rootVariable: "CURSOR_PROJECT_DIR",
    handler: { timeout: TIMEOUT_SECONDS },
    endings: { command: "" },
    step: "Trust the workspace in Cursor, and start a new conversation.",
  },
};
