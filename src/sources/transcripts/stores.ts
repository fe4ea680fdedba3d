/** Where each agent keeps its transcripts, and how to tell cheaply which directory one began in. */

import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { type Json, object, parseJson, string } from "../../text/json.js";
import { isSubagentThread } from "./codex/reader.js";
import { DATE_FOLDERS } from "./codex/rollout.js";
import { cursorLogFolder } from "./cursor-log.js";
import { projectRootOf } from "./gemini/session.js";
import { agentHome, expandHome } from "./homes.js";
import { entriesOf, filesUnder, readEnds } from "./side-files.js";

export interface Store {
  /** The files that may have begun in one of `roots` or below it. */
  candidates(roots: string[], env: NodeJS.ProcessEnv): Promise<Candidate[]>;
  /** The directory that a record near the start names: null for a file that is no main transcript. */
  startOf(record: Json): string | null | undefined;
}

export interface Candidate {
  file: string;
  /** Where the store's layout already says so. */
  cwd?: string;
}

/** Claude Code cuts a longer folder name and adds a hash. */
const CLAUDE_SLUG_CHARACTERS = 200;

function home(env: NodeJS.ProcessEnv): string {
  return env.HOME || env.USERPROFILE || homedir();
}

function named(files: Map<string, string>, pattern: RegExp, cwd?: string): Candidate[] {
  return [...files].filter(([name]) => pattern.test(name)).map(([, file]) => ({ file, cwd }));
}

/** Folder names are a lossy spelling of the directory, so this only narrows the search. */
async function inFoldersStarting(store: string, prefixes: string[], pattern: RegExp): Promise<Candidate[]> {
  const folders = (await entriesOf(store)).filter(({ name }) => prefixes.some((prefix) => name.startsWith(prefix)));
  return (
    await Promise.all(folders.map(async ({ name }) => named(await filesUnder(join(store, name)), pattern)))
  ).flat();
}

const claudeCode: Store = {
  candidates(roots, env) {
    const slugs = roots.map((root) => root.replace(/[^a-zA-Z0-9]/g, "-").slice(0, CLAUDE_SLUG_CHARACTERS));
    const store = join(agentHome("claude-code", env, home(env)), "projects");
    return inFoldersStarting(store, slugs, /^(?!agent-).*\.jsonl$/);
  },
  startOf: (record) => string(record.cwd),
};

const codex: Store = {
  async candidates(_roots, env) {
    const store = join(agentHome("codex", env, home(env)), "sessions");
    return named(await filesUnder(store, ...DATE_FOLDERS), /^rollout-.*\.jsonl(?:\.zst)?$/);
  },
  startOf(record) {
    const meta = object(record.payload);
    return isSubagentThread(meta) ? null : (string(meta.cwd) ?? null);
  },
};

async function sessionDirIn(folder: string, root: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const file = (await filesUnder(folder)).get("settings.json");
  const chosen = string(object(parseJson((file && (await readEnds(file))) ?? "")).sessionDir);
  return chosen && resolve(root, expandHome(chosen, home(env)));
}

const pi: Store = {
  async candidates(roots, env) {
    const sessions = env.PI_CODING_AGENT_SESSION_DIR;
    const slugs = roots.map((root) => `--${root.replace(/^[\\/]/, "").replace(/[\\/:]/g, "-")}`);
    const own = agentHome("pi", env, home(env));
    const settings = roots.flatMap((root) => [own, join(root, ".pi")].map((folder) => sessionDirIn(folder, root, env)));
    const moved = new Set([sessions && expandHome(sessions, home(env)), ...(await Promise.all(settings))]);
    const chosen = [...moved].map(async (folder) => (folder ? named(await filesUnder(folder), /\.jsonl$/) : []));
    return (await Promise.all([...chosen, inFoldersStarting(join(own, "sessions"), slugs, /\.jsonl$/)])).flat();
  },
  startOf: (record) => (record.type === "session" ? (string(record.cwd) ?? null) : null),
};

const gemini: Store = {
  async candidates(roots, env) {
    // In its macOS sandbox, Gemini CLI may write only to the cache folder.
    const stores = [agentHome("gemini-cli", env, home(env)), join(home(env), ".cache", ".gemini")].map((top) =>
      join(top, "tmp"),
    );
    const folders = await Promise.all(
      stores.map(async (store) => (await entriesOf(store)).map(({ name }) => join(store, name))),
    );
    const hashed = new Map(roots.map((root) => [createHash("sha256").update(root).digest("hex"), root]));
    const projects = folders.flat().map(async (folder) => {
      const cwd = hashed.get(basename(folder)) ?? (await projectRootOf(folder));
      return cwd ? named(await filesUnder(folder, "chats"), /^session-.*\.jsonl?$/, cwd) : [];
    });
    return (await Promise.all(projects)).flat();
  },
  startOf: () => null,
};

const copilot: Store = {
  async candidates(_roots, env) {
    const store = join(agentHome("copilot", env, home(env)), "session-state");
    // Early versions kept each session as one file, with no folder.
    return (await entriesOf(store)).flatMap((entry) => {
      if (entry.isDirectory()) return { file: join(store, entry.name, "events.jsonl") };
      return entry.name.endsWith(".jsonl") ? { file: join(store, entry.name) } : [];
    });
  },
  startOf: (record) => string(object(object(record.data).context).cwd) ?? null,
};

/** Its files name no directory, so only a folder that spells the root itself is taken. */
const cursor: Store = {
  async candidates(roots, env) {
    const lists = roots.map(async (root) => {
      const slug = root.replace(/[^a-zA-Z0-9]+/g, "-").replace(/^-|-$/g, "");
      const store = join(home(env), ".cursor", "projects", slug, "agent-transcripts");
      return named(new Map([...(await filesUnder(store)), ...(await filesUnder(store, /./))]), /\.jsonl$/, root);
    });
    // The hook's log of a conversation has the results that Cursor's own file lacks, so it takes that file's place.
    const logs = await filesUnder(cursorLogFolder(env));
    const unlogged = (await Promise.all(lists)).flat().filter(({ file }) => !logs.has(basename(file)));
    return [...named(logs, /\.jsonl$/), ...unlogged];
  },
  startOf: (record) => string(record.root),
};

export const STORES: Store[] = [claudeCode, codex, copilot, pi, gemini, cursor];
