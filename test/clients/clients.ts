import type { Agent } from "../../src/hooks/agents.js";

/** One reply of the scripted model: a tool call, or the text that ends its turn. */
export type Step = { name: string; args: object | string } | { text: string };

export interface Client {
  title: string;
  agent: Agent;
  /** The maker's package, at the version that docs/agents.md names. */
  package: string;
  command: string[];
  /** A script in this folder that runs the command, where the command does not run a turn by itself. */
  driver?: string;
  env: Record<string, string>;
  /** Files under HOME. */
  home(project: string): Record<string, string>;
  shell(command: string): Step;
  write(project: string, path: string, content: string): Step;
  /** A headless run prints a hook's warning. */
  showsWarnings: boolean;
}

export const PORT = 8399;
const MODEL = `http://127.0.0.1:${PORT}`;
const PROMPT = "Add sub() and run the tests";

const words = (text: string): string[] => text.split(" ");

export const claudeCode: Client = {
  title: "Claude Code",
  agent: "claude-code",
  package: "@anthropic-ai/claude-code@2.1.358",
  command: [
    ...["claude", "-p", PROMPT],
    ...words("--output-format stream-json --verbose --permission-mode acceptEdits --allowedTools Bash"),
  ],
  env: { ANTHROPIC_BASE_URL: MODEL, ANTHROPIC_API_KEY: "dummy", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  home: () => ({}),
  shell: (command) => ({ name: "Bash", args: { command } }),
  write: (project, path, content) => ({ name: "Write", args: { file_path: `${project}/${path}`, content } }),
  showsWarnings: true,
};

const patch = (path: string, content: string): string =>
  `*** Begin Patch\n*** Add File: ${path}\n${content.trimEnd().replace(/^/gm, "+")}\n*** End Patch`;

const codexHome = (model: string) => (project: string) => ({
  ".codex/config.toml": `model = "${model}"
model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "${MODEL}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`,
});

const codex: Client = {
  title: "Codex",
  agent: "codex",
  package: "@openai/codex@0.177.3",
  // The flag stands in for the trust that a user gives under /hooks.
  command: [...words("codex exec --json -s workspace-write --dangerously-bypass-hook-trust"), PROMPT],
  env: { SCRIPTED_KEY: "dummy" },
  home: codexHome("gpt-5.5"),
  shell: (cmd) => ({ name: "exec_command", args: { cmd, login: false, yield_time_ms: 30_000 } }),
  write: (_project, path, content) => ({ name: "apply_patch", args: patch(path, content) }),
  showsWarnings: false,
};

const script = (tool: string, input: unknown): Step => ({
  name: "exec",
  args: `// @exec: {"yield_time_ms": 60000}\ntext(await tools.${tool}(${JSON.stringify(input)}))`,
});

/** The model's name chooses the tool set. */
const codexInCodeMode: Client = {
  ...codex,
  title: "Codex in code mode",
  home: codexHome("gpt-6.2-sol"),
  shell: (cmd) => script("exec_command", { cmd, login: false, yield_time_ms: 30_000 }),
  write: (_project, path, content) => script("apply_patch", patch(path, content)),
};

const geminiCli: Client = {
  title: "Gemini CLI",
  agent: "gemini-cli",
  package: "@google/gemini-cli@0.72.0",
  command: [...words("gemini -m gemini-2.5-flash -o stream-json --approval-mode yolo -p"), PROMPT],
  env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: MODEL, GEMINI_CLI_TRUST_WORKSPACE: "true" },
  home: () => ({
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
    }),
  }),
  shell: (command) => ({ name: "run_shell_command", args: { command } }),
  write: (_project, path, content) => ({ name: "write_file", args: { file_path: path, content } }),
  showsWarnings: true,
};

export const pi: Client = {
  title: "Pi",
  agent: "pi",
  package: "@earendil-works/pi-coding-agent@1.10.0",
  command: [...words("pi --provider scripted --model scripted --mode json --approve"), PROMPT],
  env: { PI_OFFLINE: "1" },
  home: () => ({
    ".pi/agent/models.json": JSON.stringify({
      providers: {
        scripted: { baseUrl: MODEL, api: "anthropic-messages", apiKey: "dummy", models: [{ id: "scripted" }] },
      },
    }),
  }),
  shell: (command) => ({ name: "bash", args: { command } }),
  write: (_project, path, content) => ({ name: "write", args: { path, content } }),
  showsWarnings: true,
};

export const copilot: Client = {
  title: "Copilot CLI",
  agent: "copilot",
  package: "@github/copilot@1.0.102",
  command: ["copilot", "--allow-all-tools", "-p", PROMPT],
  env: {
    COPILOT_OFFLINE: "true",
    COPILOT_PROVIDER_BASE_URL: `${MODEL}/v1`,
    COPILOT_MODEL: "gpt-4.1",
    GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: "true",
  },
  home: () => ({}),
  shell: (command) => ({ name: "bash", args: { command, description: "Run it" } }),
  write: (project, path, file_text) => ({ name: "create", args: { path: `${project}/${path}`, file_text } }),
  showsWarnings: true,
};

/** As its interactive screen uses it: through a server that outlives the turn. */
const openCode: Client = {
  title: "OpenCode",
  agent: "opencode",
  package: "opencode-ai@1.19.5",
  command: ["opencode", PROMPT],
  driver: "opencode-session.js",
  env: {
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    // It would try to install its plugin types, and wait for the network.
    npm_config_offline: "true",
  },
  home: () => ({
    ".config/opencode/opencode.json": JSON.stringify({
      model: "scripted/scripted",
      provider: {
        scripted: {
          npm: "@ai-sdk/anthropic",
          options: { baseURL: `${MODEL}/v1`, apiKey: "dummy" },
          models: { scripted: {} },
        },
      },
    }),
  }),
  shell: (command) => ({ name: "bash", args: { command, description: "Run it" } }),
  write: (project, path, content) => ({ name: "write", args: { filePath: `${project}/${path}`, content } }),
  showsWarnings: true,
};

export const openCodeRun: Client = { ...openCode, command: ["opencode", "run", PROMPT], driver: undefined };

export const CLIENTS: Client[] = [claudeCode, codex, codexInCodeMode, geminiCli, copilot, openCode, pi];
