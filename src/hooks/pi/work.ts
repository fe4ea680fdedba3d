/** Loaded on first use, so that the extension adds little to Pi's start. */
import { InputError } from "../../input-error.js";
import type { Session } from "../../model/events.js";
import { recheck } from "../../recheck/index.js";
import { renderRecheck } from "../../recheck/table.js";
import { render } from "../../report/formats/index.js";
import { readRecords } from "../../sources/transcripts/detect.js";
import { objects } from "../../text/json.js";
import { auditInSession, type Review, reviewTurn } from "../review.js";
import type { PiContext } from "./api.js";

const PLAIN = { colour: false, width: 120 };

/** From memory, so that a session that is not saved is audited too. */
async function readSession({ sessionManager }: PiContext): Promise<Session> {
  const name = sessionManager.getSessionFile() ?? "session";
  const session = await readRecords(name, objects([sessionManager.getHeader(), ...sessionManager.getEntries()]));
  if (!session) throw new InputError(name, "it is not in a known transcript format", "update claim-audit");
  return session;
}

export async function reviewLastTurn(context: PiContext, maySendBack: boolean): Promise<Review | undefined> {
  const session = await readSession(context);
  const summary = session.finalMessage?.text;
  return summary === undefined ? undefined : reviewTurn({ session, summary, cwd: context.cwd, maySendBack });
}

export async function auditDraft(context: PiContext, summary: string): Promise<string> {
  return render(await auditInSession(summary, await readSession(context), context.cwd), "table", PLAIN);
}

export async function runRequiredChecks(context: PiContext, abort: AbortSignal | undefined): Promise<string> {
  return renderRecheck(await recheck({ repo: context.cwd, session: await readSession(context), abort }), PLAIN, true);
}
