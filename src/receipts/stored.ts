import { open } from "node:fs/promises";
import type { CommandEvent, Session, SessionEvent } from "../model/events.js";
import type { RepositoryState } from "../model/repository-state.js";
import { readJsonLines } from "../sources/logs/json-lines.js";
import { unreadable } from "../sources/text-file.js";
import { Recorder } from "../sources/transcripts/recorder.js";

/** The store only grows, and an audit must not slow down with it. */
const LATEST_LINES = 400;
const LATEST_RUNS_OF_A_COMMAND = 5;

export const isReceipt = (event: SessionEvent): event is CommandEvent => event.type === "command" && !!event.receipt;

/** The latest receipts of a checkout's own store. */
export async function readStore(file: string): Promise<Session> {
  const lines: string[] = [];
  try {
    // A crash can leave NUL bytes here, which is one damaged line and not a file of another kind.
    for await (const line of (await open(file)).readLines()) {
      lines.push(line);
      if (lines.length > LATEST_LINES) lines[lines.length - LATEST_LINES - 1] = "";
    }
  } catch (error) {
    throw unreadable(file, error);
  }
  const recorder = new Recorder(file, "receipts");
  readJsonLines(recorder, lines);
  const later = new Map<string, number>();
  const isRecent = ({ command, receipt }: CommandEvent): boolean => {
    const key = JSON.stringify([receipt?.directory, command]);
    later.set(key, (later.get(key) ?? 0) + 1);
    return (later.get(key) ?? 0) <= LATEST_RUNS_OF_A_COMMAND;
  };
  const events = recorder.session.events
    .toReversed()
    .filter((event) => (isReceipt(event) ? isRecent(event) : event.type === "notice"))
    .reverse();
  return { ...recorder.session, kind: "log", whole: false, events };
}

/** The store also holds runs for other branches and for work long done, whose failures are not this work's. */
export function bearsOnWork(event: CommandEvent, { base, commits, branch }: RepositoryState): boolean {
  if (event.changedSince?.length === 0) return true;
  const head = event.receipt?.head ?? null;
  if (head === base.commit || commits.some(({ hash }) => hash === head)) return true;
  return event.exitCode === 0 && event.receipt?.branch === branch;
}
