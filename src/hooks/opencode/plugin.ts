/** The OpenCode plugin. It hands the session to `claim-audit hook opencode`, so that OpenCode's own thread stays free. */
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Json, object, objects, parseJson, string } from "../../text/json.js";
import { TIMEOUT_SECONDS } from "../agents.js";
import { failureNotice } from "../failure.js";

type Request = (options: { path?: { id: string }; body?: Json }) => Promise<{ data?: unknown }>;

/** The part of OpenCode's plugin API that is used here. */
export interface OpenCode {
  directory: string;
  client: {
    session: Record<"get" | "messages" | "children" | "promptAsync", Request>;
    tui: { showToast: Request };
  };
}

interface Hooks {
  event(input: { event: { type: string; properties?: unknown } }): Promise<void>;
  dispose(): Promise<void>;
}

/** This code is in dist/opencode.js. */
const SCRIPT = fileURLToPath(new URL("../bin/claim-audit.js", import.meta.url));

/** The session as `opencode export` gives it, then those of its subagents. */
async function withChildren(session: OpenCode["client"]["session"], info: Json): Promise<Json[]> {
  const request = { path: { id: String(info.id) } };
  const [messages, children] = await Promise.all([session.messages(request), session.children(request)]);
  const below = await Promise.all(objects(children.data).map((child) => withChildren(session, child)));
  return [{ info, messages: messages.data }, ...below.flat()];
}

function runHook(input: Json, block: boolean): Promise<Json> {
  return new Promise((resolve, reject) => {
    // OpenCode's own executable is not Node.
    const args = [SCRIPT, "hook", "opencode", ...(block ? ["--block"] : [])];
    const { stdin } = execFile("node", args, { timeout: TIMEOUT_SECONDS * 1000, windowsHide: true }, (error, output) =>
      error ? reject(error) : resolve(object(parseJson(output))),
    );
    stdin?.on("error", () => {}).end(JSON.stringify(input));
  });
}

function hooks({ client, directory }: OpenCode, block: boolean): Hooks {
  const running = new Map<string, Promise<void>>();
  const lastAudited = new Map<string, unknown>();
  let isClosing = false;

  async function warn(message: string): Promise<void> {
    if (isClosing) process.stderr.write(`${message}\n`);
    else await client.tui.showToast({ body: { message, variant: "warning", duration: 20_000 } });
  }

  async function review(id: string): Promise<void> {
    const info = object((await client.session.get({ path: { id } })).data);
    if (info.parentID || info.id === undefined) return;
    const sessions = await withChildren(client.session, info);
    const last = object(objects(sessions[0]?.messages).at(-1)?.info);
    if (last.role !== "assistant" || last.error || lastAudited.get(id) === last.id) return;
    lastAudited.set(id, last.id);
    const { reason, systemMessage } = await runHook({ cwd: directory, sessions }, block);
    const message = string(reason) ?? string(systemMessage);
    if (message === undefined) return;
    // `opencode run` shuts down at the end of the turn, and would not answer another prompt.
    if (reason === undefined || isClosing) return warn(message);
    // Left out, OpenCode would answer with its default agent, whose permissions may be wider.
    const same = { agent: last.agent ?? last.mode, model: { providerID: last.providerID, modelID: last.modelID } };
    await client.session.promptAsync({ path: { id }, body: { ...same, parts: [{ type: "text", text: message }] } });
  }

  return {
    async event({ event }) {
      const { sessionID, status } = object(event.properties);
      const isIdle =
        event.type === "session.idle" || (event.type === "session.status" && object(status).type === "idle");
      if (!isIdle || typeof sessionID !== "string" || running.has(sessionID) || isClosing) return;
      const reviewed = review(sessionID).catch((error) => warn(failureNotice(error)).catch(() => {}));
      running.set(sessionID, reviewed);
      await reviewed;
      running.delete(sessionID);
    },
    async dispose() {
      isClosing = true;
      await Promise.all(running.values());
    },
  };
}

/** What a module in `.opencode/plugins/` exports by default. */
export function plugin({ block = false } = {}): { id: string; server(opencode: OpenCode): Promise<Hooks> } {
  return { id: "claim-audit", server: async (opencode) => hooks(opencode, block) };
}
