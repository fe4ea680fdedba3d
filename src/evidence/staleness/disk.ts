/** Changes that the log does not show, told by the times of the files on disk. */
import type { Session, SessionEvent } from "../../model/events.js";
import type { RepositoryState } from "../../model/repository-state.js";
import type { Observation } from "./relevance.js";

/** File times are coarser than a log's, and clocks differ a little. */
export const CLOCK_SLACK = 2000;

export interface DiskTimes {
  /** Uncommitted files that nothing in a log was writing at the time when they were saved. */
  savedUnseen: { path: string; at: number }[];
  /** The time of the base commit, where work before it is not part of the change. */
  baseAt?: number;
  /** When each log was last written. */
  logTimes: Map<string, number | undefined>;
}

function wasRunning(event: SessionEvent, time: number): boolean {
  if (event.type !== "command" && event.type !== "edit" && event.type !== "delegate") return false;
  const [start, end] = [event.startedAt ?? event.endedAt, event.endedAt ?? event.startedAt];
  // An editor may format a file a moment after the agent has written it.
  return start !== undefined && end !== undefined && time > start - CLOCK_SLACK && time < end + 2 * CLOCK_SLACK;
}

export function diskTimes({ dirty, base, head }: RepositoryState, sessions: Session[]): DiskTimes | undefined {
  if (sessions.some(({ wentOn }) => wentOn)) return undefined;
  const isLogged = (time: number): boolean =>
    sessions.some(({ events }) => events.findLast((event) => wasRunning(event, time)));
  const isKnownBase = base.how !== "head" && (base.commit !== head?.hash || dirty.length > 0);
  return {
    savedUnseen: dirty.flatMap(({ path, modifiedAt: at }) => (at === undefined || isLogged(at) ? [] : { path, at })),
    baseAt: isKnownBase ? base.at : undefined,
    logTimes: new Map(sessions.map(({ file, savedAt }) => [file, savedAt])),
  };
}

/** The latest time at which the observation can have been made, with room for clocks that differ. */
export function latestTimeOf({ step, reportedAt }: Observation, { logTimes }: DiskTimes): number | undefined {
  const event = step?.event;
  const time = event ? (event.endedAt ?? event.startedAt ?? logTimes.get(event.origin.file)) : reportedAt;
  return time === undefined ? undefined : time + CLOCK_SLACK;
}
