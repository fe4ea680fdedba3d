import type { CommandEvent, Session, SessionEvent } from "../model/events.js";
import type { RepositoryState } from "../model/repository-state.js";
import { readJsonLines } from "../sources/logs/json-lines.js";
import { forEachLine } from "../sources/transcripts/lines.js";
import { Recorder } from "../sources/transcripts/recorder.js";

/** The store only grows, and an audit must not slow down with it. */
const LATEST_LINES = 400;
const LATEST_RUNS_OF_A_COMMAND = 5;

export const isReceipt = (event: SessionEvent): event is CommandEvent => event.type === "command" && !!event.receipt;

/** The latest receipts of a checkout's own store. */
export async function readStore(file: string): Promise<Session> {
  const lines: string[] = [];
  await forEachLine(file, (bytes, start, end) => {
    lines.push(bytes.toString("utf8", start, end));
    if (lines.length > LATEST_LINES) lines[lines.length - LATEST_LINES - 1] = "";
    return false;
  });
  const recorder = new Recorder(file, "receipts");
  readJsonLines(recorder, lines);
  const later = new Map<string, number>();
  const isRecent = ({ command, receipt }: CommandEvent): boolean => {
    const key = JSON.stringify([receipt?.directory, command]);
    later.set(key, (later.get(key) ?? 0) + 1);
    return (later.get(key) ?? 0) <= LATEST_RUNS_OF_A_COMMAND;
  };
  const events = recorder.session.events.filter(isReceipt).reverse().filter(isRecent).reverse();
  return { ...recorder.session, kind: "log", whole: false, events };
}

/** The store also holds runs for other branches and for work long done, whose failures are not this work's. */
export function bearsOnWork(event: CommandEvent, { base, commits, branch }: RepositoryState): boolean {
  if (event.changedSince?.length === 0) return true;
  const head = event.receipt?.head ?? null;
  if (head === base.commit || commits.some(({ hash }) => hash === head)) return true;
  return event.exitCode === 0 && event.receipt?.branch === branch;
}
