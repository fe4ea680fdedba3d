/** The clients that run `claim-audit hook` from their own settings. */
export const COMMAND_AGENTS = ["claude-code", "codex", "gemini-cli", "copilot", "cursor"] as const;
export type CommandAgent = (typeof COMMAND_AGENTS)[number];

/** What `claim-audit hook` answers. For OpenCode, this package's plugin runs it. */
export const HOOK_AGENTS = [...COMMAND_AGENTS, "opencode"] as const;
export type HookAgent = (typeof HOOK_AGENTS)[number];

/** Pi loads an extension, and runs no command. */
export const AGENTS = [...HOOK_AGENTS, "pi"] as const;
export type Agent = (typeof AGENTS)[number];

export const CLIENT_NAMES: Record<Agent, string> = {
  "claude-code": "Claude Code",
  codex: "Codex",
  "gemini-cli": "Gemini CLI",
  copilot: "GitHub Copilot CLI",
  cursor: "Cursor",
  opencode: "OpenCode",
  pi: "Pi",
};

/** How long a client is told to wait for the hook. */
export const TIMEOUT_SECONDS = 30;

/** When the hook gives up: ahead of the client's own timeout, which would be shown as a broken hook. */
export const DEADLINE_SECONDS: number = TIMEOUT_SECONDS - 5;

/** Past this, Node's timers fire at once. */
export const MOST_SECONDS = 2_000_000;

/** The tool through which a subagent of Claude Code may give its report. */
export const HANDBACK_TOOL = "SubagentHandback";
