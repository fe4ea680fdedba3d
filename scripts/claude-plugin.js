// Makes the built package a Claude Code plugin. The files are not in git: a plugin without dist/ would load and fail.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const { name, version, description, license } = JSON.parse(readFileSync("package.json", "utf8"));
const author = { name };
const run = (...args) => ({ command: "node", args: [`\${CLAUDE_PLUGIN_ROOT}/bin/claim-audit.js`, ...args] });
const hooks = [{ type: "command", ...run("hook", "claude-code", "--plugin"), timeout: 30 }];

const FILES = {
  ".claude-plugin/plugin.json": {
    name,
    version,
    description,
    author,
    license,
    userConfig: {
      block: {
        type: "boolean",
        title: "Send the agent back",
        description: "When the evidence does not back an answer, send the agent back once instead of warning you.",
        default: false,
      },
    },
    mcpServers: { [name]: run("mcp") },
  },
  ".claude-plugin/marketplace.json": {
    name,
    description,
    owner: author,
    plugins: [{ name, description, source: "./" }],
  },
  "hooks/hooks.json": {
    hooks: { Stop: [{ hooks }], SubagentStop: [{ hooks }], PreToolUse: [{ matcher: "SubagentHandback", hooks }] },
  },
};

export function writeClaudePlugin() {
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`);
  }
}
