/** Where each agent keeps its own files. Its transcripts and its settings are both looked for from here. */
import { join } from "node:path";

export type MovableAgent = "claude-code" | "codex" | "copilot" | "gemini-cli" | "pi";

export function expandHome(path: string, home: string): string {
  return /^~[\\/]/.test(path) ? join(home, path.slice(2)) : path;
}

export function agentHome(agent: MovableAgent, env: NodeJS.ProcessEnv, home: string): string {
  switch (agent) {
    case "claude-code":
      return env.CLAUDE_CONFIG_DIR || join(home, ".claude");
    case "codex":
      return env.CODEX_HOME || join(home, ".codex");
    case "copilot":
      return env.COPILOT_HOME || join(home, ".copilot");
    case "gemini-cli":
      return join(env.GEMINI_CLI_HOME || home, ".gemini");
    case "pi":
      return expandHome(env.PI_CODING_AGENT_DIR || "~/.pi/agent", home);
  }
}
