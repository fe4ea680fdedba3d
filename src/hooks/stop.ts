/** Audits the answer that ends the main agent's turn. */
import { existsSync } from "node:fs";
import { InputError } from "../input-error.js";
import type { Session } from "../model/events.js";
import { readRecords } from "../sources/transcripts/detect.js";
import { objects } from "../text/json.js";
import type { HookCall } from "./call.js";
import { type Review, reviewTurn, workingDirectory } from "./review.js";
import { endsIn, lacksLastResult, lastOwnEvent, readOnceFlushed } from "./transcript.js";

function summaryOf(session: Session, closing: string | undefined): string | undefined {
  if (closing === undefined) return session.finalMessage?.text;
  // A mere acknowledgement of a hook leaves the summary before it standing.
  if (endsIn(session, closing))
    return session.finalMessage === lastOwnEvent(session) ? closing : session.finalMessage?.text;
  return lacksLastResult(session) ? undefined : closing;
}

async function sessionOf({ client, transcript, closing, payload }: HookCall): Promise<Session | undefined> {
  if (client === "opencode") {
    const session = await readRecords("OpenCode session", objects(payload.sessions));
    if (session) return session;
    throw new InputError("standard input", "it is not an OpenCode session", "run `init --hook opencode`");
  }
  // A session that is not saved leaves no evidence to judge by.
  if (!transcript || !existsSync(transcript) || closing?.trim() === "") return undefined;
  return readOnceFlushed(transcript, (read) =>
    closing === undefined ? read.finalMessage !== undefined : endsIn(read, closing),
  );
}

export async function reviewStop(call: HookCall): Promise<Review | undefined> {
  const session = await sessionOf(call);
  const summary = session && summaryOf(session, call.closing);
  if (!session || summary === undefined) return undefined;
  const maySendBack = call.block && !call.isContinuation;
  return reviewTurn({ session, summary, cwd: workingDirectory(call.cwd, session), maySendBack });
}
