import { dirname } from "node:path";
import type { DelegateEvent, MessageEvent, SessionEvent } from "../../../model/events.js";
import { epoch, identifier, type Json, number, object, objects, string, strings, textOf } from "../../../text/json.js";
import { beginCall } from "../calls.js";
import { resolveDirectory } from "../directories.js";
import { unifiedDiffText } from "../edit-text.js";
import type { RecordReader, TranscriptFormat } from "../format.js";
import { type Call, Recorder } from "../recorder.js";
import { filesUnder, readEnds, readSideFile, weaveIn } from "../side-files.js";
import { endCall } from "./results.js";

/** Gemini CLI's session files: a log of updates, or before that one JSON document. */
export const geminiSession: TranscriptFormat = {
  name: "gemini-cli",
  recognises: (record) => "sessionId" in record && "projectHash" in record,
  open: (recorder) => new SessionReader(recorder, true),
};

const FINISHED = new Set<unknown>(["success", "error", "cancelled"]);

/** The project that a folder under `~/.gemini/tmp` belongs to. */
export async function projectRootOf(folder: string): Promise<string | undefined> {
  const marker = (await filesUnder(folder)).get(".project_root");
  return marker && (await readEnds(marker))?.trim();
}

class SessionReader implements RecordReader {
  /** A message is written again at each change, so each is known by its id. */
  private readonly messages = new Map<unknown, { first?: SessionEvent; text?: MessageEvent; isCounted?: boolean }>();
  /** Null once a call has its first finished result, which later rewrites do not change. */
  private readonly calls = new Map<string, Call | null>();
  private readonly agents = new Map<string, DelegateEvent>();

  constructor(
    private readonly recorder: Recorder,
    private readonly isMain: boolean,
  ) {}

  read(record: Json): void {
    const { session } = this.recorder;
    if ("sessionId" in record) {
      session.id ??= string(record.sessionId);
      if (record.kind === "subagent") session.ofDelegate = true;
      session.startedAt ??= epoch(record.startTime);
    }
    if ("id" in record) this.readMessage(record);
    for (const message of objects(record.messages ?? object(record.$set).messages)) this.readMessage(message);
    const rewoundTo = this.messages.get(record.$rewindTo)?.first;
    if (rewoundTo) this.recorder.abandonFrom(rewoundTo);
    for (const id of strings(object(record.$patch).removeIds)) {
      const text = this.messages.get(id)?.text;
      if (text) text.abandoned = true;
    }
  }

  async finish(): Promise<void> {
    if (!this.isMain) return;
    const { session, budgets } = this.recorder;
    const folder = dirname(session.file);
    const files = this.agents.size > 0 ? await filesUnder(folder, session.id ?? "") : undefined;
    for (const [agentId, delegate] of this.agents) {
      const file = files?.get(`${agentId}.jsonl`);
      if (!file) continue;
      const work = new Recorder(file, geminiSession.name, budgets);
      delegate.recorded = await readSideFile(work, geminiSession, new SessionReader(work, false));
      weaveIn(this.recorder, delegate, work);
    }
    if (/(?:^|[\\/])chats$/.test(folder)) session.cwd ??= await projectRootOf(dirname(folder));
    for (const event of session.events) {
      if (event.type === "command" || event.type === "edit") event.cwd = resolveDirectory(session.cwd, event.cwd);
    }
  }

  private readMessage(message: Json): void {
    const { recorder } = this;
    const { events } = recorder.session;
    recorder.seek(message.id);
    recorder.time = epoch(message.timestamp);
    const isNew = !this.messages.has(message.id);
    const known = this.messages.get(message.id) ?? {};
    this.messages.set(message.id, known);
    const count = events.length;
    const text =
      string(message.content) ??
      textOf(
        objects(message.content).filter((part) => !part.thought),
        "",
      );
    if (message.type === "gemini") {
      const calls = objects(message.toolCalls);
      if (text.trim()) known.text ??= recorder.message("assistant", text);
      if (known.text && calls.length > 0) known.text.endsTurn = false;
      else if (known.text && text.trim()) known.text.text = text;
      for (const call of calls) this.readCall(call);
      if (message.tokens && !known.isCounted) this.count(object(message.tokens));
      known.isCounted ||= Boolean(message.tokens);
    } else if (isNew && text.trim()) this.readOther(message.type, text);
    known.first ??= events[count];
  }

  private readOther(type: unknown, text: string): void {
    const { recorder } = this;
    if (type === "error") recorder.notice("api_error", text);
    else if (type === "info" && text.startsWith("Request cancelled")) recorder.notice("interrupt", text);
    else if (type === "user" && text.includes("<state_snapshot>")) recorder.compaction();
    else if (type === "user" && text.startsWith("<session_context>")) {
      recorder.session.cwd ??= /Workspace Directories:\*\*\n\s*- (.+)/.exec(text)?.[1];
    } else if (type === "user") recorder.prompt(text);
  }

  private count(tokens: Json): void {
    const cacheRead = number(tokens.cached) ?? 0;
    const input = (number(tokens.input) ?? 0) - cacheRead;
    this.recorder.addTokens({ input, output: number(tokens.output), cacheRead, reasoning: number(tokens.thoughts) });
  }

  private readCall(record: Json): void {
    const { recorder } = this;
    const id = identifier(record.id);
    if (this.calls.get(id) === null) return;
    recorder.seek(id);
    const call =
      this.calls.get(id) ??
      beginCall(recorder, { id, name: string(record.name) ?? "", input: record.args, cwd: undefined });
    this.calls.set(id, FINISHED.has(record.status) ? null : call);
    if (call.delegate && typeof record.agentId === "string") this.agents.set(record.agentId, call.delegate);
    if (!FINISHED.has(record.status)) return;
    const { time } = recorder;
    recorder.time = epoch(record.timestamp) ?? time;
    const response = object(object(objects(record.result)[0]?.functionResponse).response);
    const told = string(response.output) ?? string(response.error);
    endCall(recorder, call, { status: record.status, told, display: string(record.resultDisplay) });
    recorder.time = time;
    const { fileDiff, originalContent, isNewFile } = object(record.resultDisplay);
    const edit = call.edits?.[0];
    if (!edit?.ok || typeof fileDiff !== "string") return;
    recorder.setEditText(edit, unifiedDiffText(fileDiff, string(originalContent)));
    edit.operation = (isNewFile ?? !originalContent) ? "add" : "update";
  }
}
