/** Cursor's transcript has no results, so its hooks keep a log of their own and the answer is audited against that. */
import { existsSync } from "node:fs";
import { appendFile, mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Session } from "../model/events.js";
import { cursorLogFolder } from "../sources/transcripts/cursor-log.js";
import { clipInput } from "../sources/transcripts/retention.js";
import { isObject, type Json, number, object, parseJson, string } from "../text/json.js";
import { masked } from "../text/masked.js";
import { maskSecrets } from "../text/secrets.js";
import { COMMAND_OUTPUT } from "../text/shorten.js";
import type { HookCall } from "./call.js";
import type { Review } from "./review.js";

const KEPT_MILLISECONDS = 30 * 24 * 3600 * 1000;

/** The input also names the user, which is no evidence. */
const LOGGED_FIELDS =
  `generation_id cursor_version cwd duration tool_name tool_input tool_output error_message failure_type
  is_interrupt command output file_path edits status loop_count`.split(/\s+/);

/** Loaded on demand: most calls only add a line to the log, and Cursor waits for each. */
async function readTranscript(file: string): Promise<Session> {
  return (await import("../sources/transcripts/index.js")).readTranscript(file);
}

async function removeOldLogs(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((each) => each.endsWith(".jsonl"))) {
    const changedAt = (await stat(join(folder, name)).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (Date.now() - changedAt > KEPT_MILLISECONDS) await rm(join(folder, name), { force: true });
  }
}

async function append(file: string, call: HookCall, fields: Json): Promise<void> {
  // A random id looks like a secret, and tells one prompt from the next.
  const { generation_id } = fields;
  const line = { version: 1, cursor_hook: "", at: Date.now(), root: call.cwd, ...masked(fields), generation_id };
  // The line break comes first, so that a line that was cut short does not take this one with it.
  await appendFile(file, `${existsSync(file) ? "\n" : ""}${JSON.stringify(line)}`, { mode: 0o600 });
}

async function cursorTranscript({ transcript }: HookCall): Promise<Session | undefined> {
  return transcript && existsSync(transcript) ? readTranscript(transcript).catch(() => undefined) : undefined;
}

async function logEvent(file: string, call: HookCall): Promise<void> {
  const { payload } = call;
  const fields: Json = Object.fromEntries(LOGGED_FIELDS.map((name) => [name, payload[name]]));
  fields.tool_output = parseJson(string(fields.tool_output) ?? "") ?? fields.tool_output;
  // A tool's password is known by the key that it stands under, so the two are masked together.
  if (payload.tool_name !== "Shell")
    for (const key of ["tool_input", "tool_output"].filter((name) => isObject(fields[name])))
      fields[key] = parseJson(maskSecrets(JSON.stringify(fields[key], null, 1)));
  if (!existsSync(file)) {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await removeOldLogs(dirname(file));
    const prompts = (await cursorTranscript(call))?.events.filter(
      (each) => each.type === "message" && each.role === "user",
    );
    if ((prompts?.length ?? 0) > 1) fields.joined_late = true;
  }
  const event = call.moment === "stop" ? "stop" : payload.hook_event_name;
  await append(file, call, { ...object(clipInput(fields, COMMAND_OUTPUT)), text: payload.text, cursor_hook: event });
}

/**
 * Our message comes back as a prompt like any other, and Cursor may set no limit of its own. So a stop that follows
 * one of ours, or any hook's follow-up, is never sent back.
 */
function followsHook(lines: Json[]): boolean {
  const [latest, before] = lines
    .filter(({ cursor_hook: event }) => event === "stop" || event === "sent_back")
    .toReversed();
  if (!latest || !before) return false;
  const hasLooped = (number(latest.loop_count) ?? 0) > (number(before.loop_count) ?? 0);
  const isSamePrompt = latest.generation_id !== undefined && latest.generation_id === before.generation_id;
  return before.cursor_hook === "sent_back" || hasLooped || isSamePrompt;
}

export async function answerCursor(call: HookCall): Promise<Review | undefined> {
  const { conversation_id: conversation, status = "completed" } = call.payload;
  if (typeof conversation !== "string") return undefined;
  const file = join(cursorLogFolder(process.env), `${conversation.replace(/[^\w-]/g, "_").slice(0, 200)}.jsonl`);
  await logEvent(file, call);
  if (call.moment !== "stop" || status !== "completed") return undefined;
  const lines = (await readFile(file, "utf8")).split("\n").map((line) => object(parseJson(line)));
  // Run from Claude Code's settings, the hook hears of nothing but the stop.
  const isLogged = lines.some(({ cursor_hook: event }) => event === "afterAgentResponse");
  const session = isLogged ? await readTranscript(file) : await cursorTranscript(call);
  const summary = session?.finalMessage?.text;
  if (!session || summary === undefined) return undefined;
  const { reviewTurn, workingDirectory } = await import("./review.js");
  const maySendBack = call.block && !followsHook(lines);
  const review = await reviewTurn({ session, summary, cwd: workingDirectory(call.cwd, session), maySendBack });
  if (review?.action === "send_back") await append(file, call, { cursor_hook: "sent_back", text: review.message });
  return review;
}
