import { basename, dirname, join, resolve } from "node:path";
import { identifier, type Json, number, object } from "../../../text/json.js";
import type { RecordReader, TranscriptFormat } from "../format.js";
import { Recorder } from "../recorder.js";
import { filesUnder, readSideFile, weaveIn } from "../side-files.js";
import { RolloutReader } from "./reader.js";

export const DATE_FOLDERS: RegExp[] = [/^\d{4}$/, /^\d\d$/, /^\d\d$/];
const ROLLOUT_FILE: RegExp = /\.jsonl(?:\.zst)?$/;
const THREAD_ID = /^[0-9a-f-]{36}$/;

export const codexRollout: TranscriptFormat = {
  name: "codex",
  recognises: (record) =>
    (/^(?:session_meta|response_item|event_msg|turn_context)$/.test(identifier(record.type)) && "payload" in record) ||
    ("id" in record && "timestamp" in record && "instructions" in record) ||
    record.record_type === "state",
  irrelevant:
    /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:world_state|token_usage_record|\w+","payload":\{"type":"(?:reasoning|agent_reasoning|ghost_snapshot))"/,
  open: (recorder) => new SessionReader(recorder),
};

class SessionReader implements RecordReader {
  private readonly reader: RolloutReader;

  constructor(private readonly recorder: Recorder) {
    this.reader = new RolloutReader(recorder);
  }

  read(record: Json): void {
    this.reader.read(record);
  }

  async finish(): Promise<void> {
    const { recorder, reader } = this;
    reader.finish();
    if (!reader.meta) recorder.gap();
    await new Threads(recorder.session.file).addTo(recorder, reader);
  }
}

/** The rollouts of other threads: a fork's earlier history, and subagents. */
class Threads {
  private files: Promise<Map<string, string>> | undefined;
  private readonly taken: Set<string>;

  constructor(private readonly file: string) {
    this.taken = new Set([basename(file)]);
  }

  async addTo(recorder: Recorder, reader: RolloutReader): Promise<void> {
    for (const [thread, delegate] of reader.calls.agents) {
      const child = await this.read(recorder, thread);
      if (!child) continue;
      delegate.recorded = child.isWhole;
      weaveIn(recorder, delegate, child.work);
    }
    const base = object(reader.meta?.history_base);
    if (base.thread_id === undefined || reader.meta?.parent_thread_id !== undefined) return;
    const end = number(base.end_ordinal_exclusive) ?? Infinity;
    const parent = await this.read(
      recorder,
      identifier(base.thread_id),
      (record) => (number(record.ordinal) ?? 0) >= end,
    );
    const { session } = recorder;
    const own = session.events.splice(0);
    if (parent) {
      const { events, startCommit, startedAt } = parent.work.session;
      Object.assign(session, { events, startCommit, startedAt });
    }
    recorder.line = 1;
    recorder.time = session.startedAt;
    if (!parent?.isWhole) recorder.gap("The thread was forked from one whose file is missing or damaged");
    session.events = session.events.concat(own);
  }

  private async read(
    { budgets }: Recorder,
    thread: string,
    isPastEnd?: (record: Json) => boolean,
  ): Promise<{ work: Recorder; isWhole: boolean } | undefined> {
    if (!THREAD_ID.test(thread)) return undefined;
    this.files ??= this.list();
    const [name, file] =
      [...(await this.files)].find(
        ([each]) => each.includes(`-${thread}`) && ROLLOUT_FILE.test(each) && !this.taken.has(each),
      ) ?? [];
    if (name === undefined || file === undefined) return undefined;
    this.taken.add(name);
    const work = new Recorder(file, codexRollout.name, budgets);
    const reader = new RolloutReader(work);
    const isWhole = await readSideFile(work, codexRollout, reader, isPastEnd);
    await this.addTo(work, reader);
    return { work, isWhole };
  }

  /** The transcript's own folder, and the other days' where it lies in Codex's `sessions/YYYY/MM/DD`. */
  private list(): Promise<Map<string, string>> {
    const folder = dirname(this.file);
    const isInLayout = /[\\/]sessions[\\/]\d{4}[\\/]\d\d[\\/]\d\d$/.test(resolve(folder));
    return isInLayout ? filesUnder(join(folder, "../../.."), ...DATE_FOLDERS) : filesUnder(folder);
  }
}
