import { basename, dirname } from "node:path";
import type { DelegateEvent } from "../../../model/events.js";
import { identifier, type Json, object, parseJson } from "../../../text/json.js";
import type { RecordReader, TranscriptFormat } from "../format.js";
import { typedLine } from "../lines.js";
import { Recorder } from "../recorder.js";
import { filesUnder, readEnds, readSideFile, weaveIn } from "../side-files.js";
import { ClaudeReader } from "./reader.js";
import type { ToolCalls } from "./tool-calls.js";

const SUBAGENT_FILE = /^agent-(.+)\.jsonl$/;
/** The client's own errands, which replay the conversation and do no work. */
const HOUSEKEEPING_AGENT = /compact|prompt_suggestion|side_question/;

export const claudeCode: TranscriptFormat = {
  name: "claude-code",
  recognises: (record) =>
    typeof record.type === "string" &&
    (("parentUuid" in record && "uuid" in record) ||
      (("session_id" in record || "sessionId" in record) && /^(?:system|assistant|user|result)$/.test(record.type))),
  irrelevant: typedLine(
    'file-history-|api-request|call-started"|stream_event"|last-prompt"|progress","data":\\{"type":"(?:hook|bash|mcp)_',
  ),
  open: (recorder) => new SessionReader(recorder),
};

class SessionReader implements RecordReader {
  private readonly reader: ClaudeReader;
  private readonly isSubagentFile: boolean;

  constructor(private readonly recorder: Recorder) {
    this.isSubagentFile = SUBAGENT_FILE.test(basename(recorder.session.file));
    this.reader = new ClaudeReader(recorder, this.isSubagentFile);
  }

  read(record: Json): void {
    // A main transcript may bear such a name too.
    if (this.isSubagentFile && record.isSidechain === true) this.recorder.session.ofDelegate = true;
    this.reader.read(record);
  }

  passOver(opening: string, line: () => Buffer): boolean {
    return this.reader.passOver(opening, line);
  }

  async finish(): Promise<void> {
    this.reader.calls.finish();
    await new SessionFolder(this.recorder).addTo(this.recorder, this.reader, true);
  }
}

/** Subagents' transcripts and spilled output, in the folder named after the session. */
class SessionFolder {
  private readonly subagents: Promise<Map<string, string>>;
  private readonly filesIn: (...steps: (string | RegExp)[]) => Promise<Map<string, string>>;
  private readonly folder: string;
  private readonly taken = new Set<string>();

  constructor({ session }: Recorder) {
    this.folder = dirname(session.file);
    const name = basename(session.file, ".jsonl");
    this.filesIn = async (...steps) => {
      const own = await filesUnder(this.folder, name, ...steps);
      return own.size > 0 || !session.id || session.id === name ? own : filesUnder(this.folder, session.id, ...steps);
    };
    this.subagents = this.filesIn("subagents");
    this.taken.add(basename(session.file));
  }

  async addTo(recorder: Recorder, { calls }: ClaudeReader, isMain: boolean): Promise<void> {
    await this.addSpilledOutput(recorder, calls);
    await this.addNamedSubagents(recorder, calls);
    if (!isMain) return;
    for (const [name, file] of await this.subagents) {
      if (SUBAGENT_FILE.test(name) && !HOUSEKEEPING_AGENT.test(name)) await this.addSubagent(recorder, file);
    }
    for (const [name, file] of await this.filesIn("subagents", "workflows", /^wf_/)) {
      const workflow = calls.workflows.get(basename(dirname(file)));
      if (SUBAGENT_FILE.test(name)) await this.addSubagent(recorder, file, workflow);
    }
  }

  private async addSpilledOutput(recorder: Recorder, calls: ToolCalls): Promise<void> {
    const spills = calls.spilled.size > 0 ? await this.filesIn("tool-results") : undefined;
    for (const [command, name] of calls.spilled) {
      const file = spills?.get(name);
      const output = file && (await readEnds(file));
      if (output) recorder.setOutput(command, output);
    }
  }

  /** Those that a call names, or whose notes name the call. */
  private async addNamedSubagents(recorder: Recorder, calls: ToolCalls): Promise<void> {
    const files = await this.subagents;
    // Before 2.1 a subagent's file lay beside the session's own.
    const siblings = calls.background.agents.size > 0 ? await filesUnder(this.folder) : undefined;
    for (const [agentId, delegate] of calls.background.agents) {
      const name = `agent-${agentId}.jsonl`;
      await this.addSubagent(recorder, files.get(name) ?? siblings?.get(name), delegate);
    }
    for (const [name, file] of files) {
      if (!SUBAGENT_FILE.test(name) || this.taken.has(name)) continue;
      const metaFile = files.get(name.replace(/\.jsonl$/, ".meta.json"));
      const meta = object(parseJson((metaFile && (await readEnds(metaFile))) ?? ""));
      const delegate =
        calls.delegates.get(identifier(meta.toolUseId)) ??
        calls.background.agents.get(identifier(meta.name ?? meta.agentType));
      if (delegate) await this.addSubagent(recorder, file, delegate);
    }
  }

  private async addSubagent(recorder: Recorder, file: string | undefined, known?: DelegateEvent): Promise<void> {
    if (file === undefined || this.taken.has(basename(file))) return;
    this.taken.add(basename(file));
    const work = new Recorder(file, claudeCode.name, recorder.budgets);
    const reader = new ClaudeReader(work, true);
    const isWhole = await readSideFile(work, claudeCode, reader);
    if (work.session.events.length === 0) return;
    reader.calls.finish();
    await this.addTo(work, reader, false);
    const delegate = known ?? delegateBehind(recorder, work);
    const { session } = recorder;
    // Progress records hold a copy of the same calls.
    if (delegate.recorded)
      session.events = session.events.filter(
        (event) => event.delegate !== delegate.id || event.origin.file !== session.file,
      );
    delegate.recorded = isWhole;
    weaveIn(recorder, delegate, work);
  }
}

/** For a file that no call names by id, such as a teammate's or a forked skill's. */
function delegateBehind({ session }: Recorder, { session: work }: Recorder): DelegateEvent {
  const prompt = work.events.find((event) => event.type === "message")?.text ?? "";
  const delegates = session.events.filter((event) => event.type === "delegate");
  const asked = delegates.find(({ recorded, task }) => !recorded && task !== "" && prompt.includes(task.slice(0, 200)));
  if (asked) return asked;
  const { file, startedAt } = work;
  const id = basename(file, ".jsonl");
  const delegate: DelegateEvent = {
    type: "delegate",
    origin: { file, line: 1 },
    startedAt,
    id,
    task: prompt,
    outcome: "unknown",
    recorded: true,
  };
  const next = session.events.findIndex((event) => (event.startedAt ?? 0) > (startedAt ?? Infinity));
  session.events.splice(next < 0 ? session.events.length : next, 0, delegate);
  return delegate;
}
