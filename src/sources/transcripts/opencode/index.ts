import { dirname } from "node:path";
import type { CommandEvent, DelegateEvent, MessageEvent } from "../../../model/events.js";
import {
  epoch,
  identifier,
  type Json,
  number,
  object,
  objects,
  parseJson,
  string,
  textOf,
} from "../../../text/json.js";
import { beginCall } from "../calls.js";
import { unifiedDiffText } from "../edit-text.js";
import type { RecordReader, TranscriptFormat } from "../format.js";
import { type Call, Recorder } from "../recorder.js";
import { filesUnder, readEnds, weaveIn } from "../side-files.js";
import { resultOf } from "./results.js";

/** The document that `opencode export` writes, in versions 1 and 2, and the output of `opencode run --format json`. */
export const openCode: TranscriptFormat = {
  name: "opencode",
  recognises: (record) =>
    (identifier(object(record.info).id).startsWith("ses_") && Array.isArray(record.messages)) ||
    ("sessionID" in record && ("part" in record || record.type === "error")),
  open: (recorder) => new OpenCodeReader(recorder),
};

class OpenCodeReader implements RecordReader {
  private cwd: string | undefined;

  /** Work handed over, by the id of the child session that did it. */
  private readonly children = new Map<string, DelegateEvent>();
  private readonly shells = new Map<string, CommandEvent>();

  /** `exports` holds the sessions that came with this one, by id. */
  constructor(
    private readonly recorder: Recorder,
    private readonly exports = new Map<string, Json>(),
  ) {}

  read(record: Json): void {
    const { recorder } = this;
    if (!Array.isArray(record.messages)) {
      recorder.session.id ??= string(record.sessionID);
      recorder.time = epoch(record.timestamp);
      const part = object(record.part);
      if (part.type === "text") recorder.message("assistant", string(part.text) ?? "");
      else this.readPart(part);
      this.readError(record.error);
    } else if (recorder.session.id === undefined) this.readExport(object(record.info), objects(record.messages));
    else this.exports.set(identifier(object(record.info).id), record);
  }

  /** A child session's export follows its parent's, or lies beside it as `<id>.json`. */
  async finish(seen: string[] = []): Promise<void> {
    const { session, budgets } = this.recorder;
    const files = this.children.size > 0 ? await filesUnder(dirname(session.file)) : new Map<string, string>();
    for (const [id, delegate] of this.children) {
      if (!id.startsWith("ses_") || seen.includes(id)) continue;
      const file = this.exports.has(id) ? undefined : files.get(`${id}.json`);
      const record = this.exports.get(id) ?? object(parseJson((file && (await readEnds(file))) ?? ""));
      if (object(record.info).id !== id) continue;
      const work = new Recorder(file ?? session.file, openCode.name, budgets);
      work.line = file ? 1 : delegate.origin.line;
      const reader = new OpenCodeReader(work, this.exports);
      reader.read(record);
      await reader.finish([...seen, id]);
      delegate.recorded = true;
      weaveIn(this.recorder, delegate, work);
    }
  }

  private readExport(info: Json, messages: Json[]): void {
    const { session } = this.recorder;
    session.id = identifier(info.id);
    session.cwd = this.cwd = string(info.directory ?? object(info.location).directory);
    session.clientVersion = string(info.version);
    session.startedAt = epoch(object(info.time).created);
    if (typeof info.parentID === "string") session.ofDelegate = true;
    let isUndone = false;
    for (const message of messages) {
      const header = object(message.info ?? message);
      isUndone ||= header.id === (object(info.revert).messageID ?? null);
      this.recorder.seek(header.id);
      this.recorder.time = epoch(object(header.time).created);
      const said = message.info ? this.readMessage(header, objects(message.parts)) : this.readFlatMessage(message);
      if (said && isUndone) said.abandoned = true;
    }
  }

  /** Version 2 tells its messages apart by type, and has no parts. */
  private readFlatMessage(message: Json): MessageEvent | undefined {
    const { recorder } = this;
    const { type, text, command, exit, output } = message;
    if (type === "user") return this.readMessage({ role: type }, [{ type: "text", text }]);
    if (type === "assistant") {
      this.count(object(message.tokens));
      return this.readMessage(message, objects(message.content));
    }
    if (type === "compaction") recorder.compaction();
    else if (type === "location-switched") this.cwd = string(object(message.location).directory) ?? this.cwd;
    else if (type === "shell") {
      const own = Object.assign(recorder.command(identifier(command), this.cwd), { byUser: true });
      const printed = string(output) ?? string(object(output).output) ?? "";
      recorder.end({ command: own }, { ok: null, exitCode: number(exit), output: printed });
    } else if (type === "synthetic") this.readSynthetic(string(text) ?? "", object(message.metadata));
    return undefined;
  }

  private readSynthetic(text: string, { shellID, exit }: Json): void {
    const command = this.shells.get(identifier(shellID));
    if (command) this.recorder.continued(command, { ok: null, exitCode: number(exit), output: text });
    else if (text.startsWith("claim-audit")) this.recorder.prompt(text);
  }

  private readMessage(info: Json, parts: Json[]): MessageEvent | undefined {
    const { recorder } = this;
    this.cwd = string(object(info.path).cwd) ?? this.cwd;
    const text = textOf(
      parts.filter((part) => part.type === "text" && !part.synthetic && !part.ignored),
      "\n\n",
    );
    let said: MessageEvent | undefined;
    if (info.role === "user") said = text.trim() ? recorder.prompt(text) : undefined;
    else if (info.summary === true) recorder.compaction();
    else if (text.trim())
      said = recorder.message("assistant", text, info.error || info.finish === "tool-calls" ? false : undefined);
    for (const part of parts) this.readPart(part);
    this.readError(info.error);
    return said;
  }

  private readError(error: unknown): void {
    if (!error) return;
    const { name, type, data, message } = object(error);
    this.recorder.notice(
      /abort|interrupt/i.test(identifier(name ?? type)) ? "interrupt" : "api_error",
      string(object(data).message ?? message) ?? identifier(name),
    );
  }

  private readPart(part: Json): void {
    const { recorder } = this;
    if (part.type === "tool") this.readCall(part);
    else if (part.type === "retry")
      recorder.notice("retry", string(object(object(part.error).data).message) ?? "API error");
    else if (part.type === "step-finish") this.count(object(part.tokens));
  }

  private count({ input, output, reasoning, cache }: Json): void {
    if (input === undefined) return;
    this.recorder.addTokens({
      input: number(input),
      output: number(output),
      reasoning: number(reasoning),
      cacheRead: number(object(cache).read),
      cacheWrite: number(object(cache).write),
    });
  }

  private readCall(part: Json): void {
    const { recorder } = this;
    const state = object(part.state);
    const metadata = object(state.metadata);
    const time = object(state.time ?? part.time);
    const id = identifier(part.callID ?? part.id);
    const name = identifier(part.tool ?? part.name);
    recorder.seek(id);
    recorder.time = epoch(time.start ?? time.created) ?? recorder.time;
    const call = beginCall(recorder, { id, name, input: state.input, cwd: this.cwd });
    const child = identifier(metadata.sessionId ?? metadata.sessionID);
    // A child session can be taken up again, and its one export holds the work of each hand-over.
    if (call.delegate && this.children.has(child)) call.delegate.recorded = true;
    else if (call.delegate && child) this.children.set(child, call.delegate);
    if (state.status !== "completed" && state.status !== "error") return;
    recorder.time = epoch(time.end ?? time.completed) ?? recorder.time;
    recorder.end(call, resultOf(call, state));
    this.addDetails(call, name, metadata);
  }

  private addDetails({ command, edits }: Call, name: string, { diff, exists, filediff, shellID }: Json): void {
    if (command?.outcome === "running") {
      command.background = { id: identifier(shellID), endNotices: [] };
      this.shells.set(command.background.id, command);
    }
    const edit = edits?.[0];
    if (edit?.operation === "write" && typeof exists === "boolean") edit.operation = exists ? "update" : "add";
    if (edit && name === "edit" && typeof diff === "string") {
      this.recorder.setEditText(edit, unifiedDiffText(diff, string(object(filediff).before)));
    }
  }
}
