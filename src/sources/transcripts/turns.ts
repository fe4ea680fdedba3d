/** A transcript as it stood at the end of each of its turns. */
import { InputError } from "../../input-error.js";
import type { MessageEvent, Session, SessionEvent } from "../../model/events.js";
import { readTranscript } from "./index.js";
import { readTurnAddress, type TurnAddress, writeTurnAddress } from "./turn-address.js";

export interface TurnEnd extends TurnAddress {
  message: MessageEvent;
}

/** The main agent's closing messages. Those of a fork's earlier history belong to the file that holds them. */
export function turnEnds({ file, events }: Session): TurnEnd[] {
  const countOnLine = new Map<number, number>();
  return events.flatMap((message) => {
    if (message.type !== "message" || !message.endsTurn || message.delegate !== undefined) return [];
    if (message.origin.file !== file || message.text.trim() === "") return [];
    const { line } = message.origin;
    const nth = (countOnLine.get(line) ?? 0) + 1;
    countOnLine.set(line, nth);
    return { file, line, nth, message };
  });
}

/** What came after a message cannot be what it spoke of, the end of a background command or delegate included. */
export function cutAt(session: Session, message: MessageEvent): Session {
  const isLater = ({ origin, endedAt }: Pick<SessionEvent, "origin" | "endedAt">): boolean =>
    origin.file === message.origin.file
      ? origin.line > message.origin.line
      : (endedAt ?? 0) > (message.startedAt ?? Infinity);
  const asItStood = (event: SessionEvent): SessionEvent => {
    const unended = { outcome: "running", endedAt: undefined } as const;
    if (event.type === "delegate" && isLater(event)) return { ...event, ...unended, report: undefined };
    if (event.type !== "command") return event;
    if ((event.background || event.delegate !== undefined) && isLater(event)) {
      const background = event.background && { id: event.background.id, endNotices: [] };
      const unheard = { exitCode: null, failed: undefined, unheardEnd: undefined, output: "", lost: "all" } as const;
      return { ...event, ...unended, ...unheard, background };
    }
    return event.unheardEnd && isLater(event.unheardEnd) ? { ...event, unheardEnd: undefined } : event;
  };
  return {
    ...session,
    events: session.events.slice(0, session.events.indexOf(message) + 1).map(asItStood),
    finalMessage: message,
    skippedLines: session.skippedLines.filter((line) => line < message.origin.line),
  };
}

/** Reads `FILE` with `readFile`, and `FILE:LINE` up to the message that ends a turn on that line. */
export async function readNamedTranscript(name: string, readFile: typeof readTranscript): Promise<Session> {
  const wanted = readTurnAddress(name);
  if (!wanted) return readFile(name);
  const session = await readTranscript(wanted.file);
  const ends = turnEnds(session);
  const end = ends.find(({ line, nth }) => line === wanted.line && nth === wanted.nth);
  if (end) return { ...cutAt(session, end.message), wentOn: end.message !== session.finalMessage };
  const nearest = [ends.findLast(({ line }) => line <= wanted.line), ends.find(({ line }) => line > wanted.line)];
  const offers = nearest.flatMap((each) => (each ? writeTurnAddress({ ...each, file: "" }) : []));
  throw new InputError(
    name,
    "no turn ends there",
    offers.length > 0
      ? `the nearest is at ${offers.join(" or ")}`
      : "see where the run stopped with `claim-audit card`",
  );
}
