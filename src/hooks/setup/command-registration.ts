import { InputError } from "../../input-error.js";
import { isObject, type Json, object, objects, string } from "../../text/json.js";
import { quoted } from "../../verdicts/next-check.js";
import { type CommandAgent, END_OF_TURN, TIMEOUT_SECONDS } from "../agents.js";
import { INSTALL_STEP, type Registration } from "./registration.js";
import { listAt, type SettingsFile } from "./settings-file.js";

interface Client {
  client: string;
  file: string;
  /** Shell text for the project's root. A hook starts in the agent's directory, which may be another. */
  root: string;
  timeout: number;
  step: string;
}

const CLIENTS: Record<CommandAgent, Client> = {
  "claude-code": {
    client: "Claude Code",
    file: ".claude/settings.json",
    root: '"$CLAUDE_PROJECT_DIR"',
    timeout: TIMEOUT_SECONDS,
    step: "Start Claude Code again, in the project's root.",
  },
  codex: {
    client: "Codex",
    file: ".codex/hooks.json",
    root: '"$(git rev-parse --show-toplevel || pwd)"',
    timeout: TIMEOUT_SECONDS,
    step: "Start Codex, trust the project, then trust the hook under /hooks. Until then Codex skips it without a word.",
  },
  "gemini-cli": {
    client: "Gemini CLI",
    file: ".gemini/settings.json",
    // Gemini CLI puts the path in itself, quoted.
    root: "$GEMINI_PROJECT_DIR",
    timeout: TIMEOUT_SECONDS * 1000,
    step: "Start Gemini CLI again, in the project's root, and trust the folder if it asks.",
  },
};

/** Where claim-audit is missing the shell exits 127, which Gemini CLI takes for a block, round after round. */
const NEVER_BLOCKS = " || exit 1";

const MENTION = /\bclaim-audit(?:\.js|@\S+)?["']? hook\b/;

/** A command that also does other things is the user's, and rewriting it would lose them. */
function isOnlyOurs(command: string): boolean {
  return !/[;&|\n]/.test(command.replace(CLIENTS.codex.root, "").replace(/ \|\| (?:exit 1|true)$/, ""));
}

function ownHandlers(file: SettingsFile, groups: unknown[]): Json[] {
  const handlers = objects(groups).flatMap((group) => objects(group.hooks));
  const own = handlers.filter(({ command }) => MENTION.test(string(command) ?? ""));
  if (own.every(({ command }) => isOnlyOurs(String(command)))) return own;
  throw new InputError(file.path, "it runs the hook as part of a longer command", "edit that command by hand");
}

function hooksOf(file: SettingsFile): Json {
  const hooks = file.settings.hooks ?? {};
  if (!isObject(hooks)) throw new InputError(file.path, '"hooks" is not an object', "mend it, and run this again");
  return hooks;
}

/** The groups less these handlers. A group goes only if that empties it. */
function without(groups: unknown[], handlers: unknown[]): unknown[] {
  return groups.flatMap((group) => {
    const { hooks } = object(group);
    if (!Array.isArray(hooks) || !hooks.some((handler) => handlers.includes(handler))) return [group];
    const kept = hooks.filter((handler) => !handlers.includes(handler));
    return kept.length > 0 ? [{ ...object(group), hooks: kept }] : [];
  });
}

export function commandRegistration(agent: CommandAgent): Registration {
  const { client, file, root, timeout, step } = CLIENTS[agent];
  const event = END_OF_TURN[agent];
  return {
    client,
    file,
    add(file, { modules }, block) {
      const program = modules === undefined ? "claim-audit" : `${root}/${quoted([`${modules}/.bin/claim-audit`])}`;
      const command = `${program} hook ${agent}${block ? " --block" : ""}${NEVER_BLOCKS}`;
      const hooks = hooksOf(file);
      const groups = listAt(file, hooks, event);
      const [own, ...repeats] = ownHandlers(file, groups);
      if (own) own.command = command;
      else groups.push({ hooks: [{ type: "command", command, timeout }] });
      file.settings.hooks = { ...hooks, [event]: without(groups, repeats) };
    },
    remove(file) {
      const hooks = hooksOf(file);
      const groups = listAt(file, hooks, event);
      const own = ownHandlers(file, groups);
      if (own.length === 0) return;
      const kept = without(groups, own);
      if (kept.length > 0) hooks[event] = kept;
      else delete hooks[event];
      if (Object.keys(hooks).length === 0) delete file.settings.hooks;
    },
    steps: ({ modules, isOnPath }) => (modules === undefined && !isOnPath ? [INSTALL_STEP, step] : [step]),
  };
}
