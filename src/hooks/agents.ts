export const COMMAND_AGENTS = ["claude-code", "codex", "gemini-cli"] as const;

/** An agent whose hook is a command. Pi loads an extension instead. */
export type CommandAgent = (typeof COMMAND_AGENTS)[number];

export const AGENTS = [...COMMAND_AGENTS, "pi"] as const;
export type Agent = (typeof AGENTS)[number];

/** What each client calls the end of the main agent's turn. */
export const END_OF_TURN: Record<CommandAgent, string> = {
  "claude-code": "Stop",
  codex: "Stop",
  "gemini-cli": "AfterAgent",
};

/** How long a client is told to wait for the hook. */
export const TIMEOUT_SECONDS = 30;
