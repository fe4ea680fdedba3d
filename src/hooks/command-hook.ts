import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../input-error.js";
import type { Session, SessionEvent } from "../model/events.js";
import { readTranscript } from "../sources/transcripts/index.js";
import { isObject, parseJson, string } from "../text/json.js";
import { type CommandAgent, END_OF_TURN } from "./agents.js";
import { reviewTurn } from "./review.js";

/** The fields that all three clients accept. Codex refuses any that it does not know. */
export type HookOutput = { decision: "block"; reason: string } | { systemMessage?: string };

const FLUSH_WAIT = 2000;
const FLUSH_POLL = 200;

function lastOwnEvent({ events }: Session): SessionEvent | undefined {
  return events.findLast((event) => !event.delegate && event.type !== "tools" && event.type !== "notice");
}

function endsIn(session: Session, text: string): boolean {
  const last = lastOwnEvent(session);
  return last?.type === "message" && last.role === "assistant" && text.trimEnd().endsWith(last.text.trim());
}

/** A client may start the hook before it has written the turn's last records. */
async function readOnceFlushed(file: string, closing: string | undefined): Promise<Session> {
  const deadline = Date.now() + FLUSH_WAIT;
  for (;;) {
    const session = await readTranscript(file);
    const isFlushed = closing === undefined ? session.finalMessage !== undefined : endsIn(session, closing);
    if (isFlushed || Date.now() >= deadline) return session;
    await sleep(FLUSH_POLL);
  }
}

function summaryOf(session: Session, closing: string | undefined): string | undefined {
  if (closing === undefined) return session.finalMessage?.text;
  const last = lastOwnEvent(session);
  // A mere acknowledgement of a hook leaves the summary before it standing.
  if (endsIn(session, closing)) return session.finalMessage === last ? closing : session.finalMessage?.text;
  // The agent has answered, so a call with no result is one whose result is not on disk yet.
  const lacksResult = last?.type === "command" && last.outcome === "running" && !last.background;
  return lacksResult ? undefined : closing;
}

/** Answers one call of the hook. `input` is what the client wrote to standard input. */
export async function answerHook(agent: CommandAgent, input: string, block: boolean): Promise<HookOutput> {
  const payload = parseJson(input);
  if (!isObject(payload))
    throw new InputError(
      "standard input",
      "it is not a JSON object",
      `register the hook with \`init --hook ${agent}\``,
    );
  const { hook_event_name: event = END_OF_TURN[agent], stop_hook_active: isContinuation } = payload;
  const file = string(payload.transcript_path);
  // A session that is not saved leaves no evidence to judge by.
  if (event !== END_OF_TURN[agent] || !file || !existsSync(file)) return {};
  // Gemini CLI's `prompt_response` is of no use here: it joins all of the turn's text, a rejected summary included.
  const closing = string(payload.last_assistant_message);
  if (closing?.trim() === "") return {};
  const session = await readOnceFlushed(file, closing);
  const summary = summaryOf(session, closing);
  if (summary === undefined) return {};
  const cwd = [string(payload.cwd), session.cwd].find((folder) => folder && existsSync(folder)) ?? process.cwd();
  const review = await reviewTurn({ session, summary, cwd, maySendBack: block && isContinuation !== true });
  if (!review) return {};
  return review.action === "warn" ? { systemMessage: review.message } : { decision: "block", reason: review.message };
}
