/** A draft ends no turn yet, so its session can't be found by its last message alone. */
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runAudit } from "../audit/audit.js";
import type { Session, SessionEvent } from "../model/events.js";
import type { Report } from "../model/report.js";
import type { StatedClaim } from "../model/stated-claims.js";
import { findRepository } from "../sources/git/index.js";
import { findTranscriptEndingIn, recentTranscripts } from "../sources/transcripts/discover.js";
import { readTranscript } from "../sources/transcripts/index.js";
import { object, string } from "../text/json.js";

export interface Draft {
  summary: string;
  claims?: StatedClaim[];
  base?: string;
}

/** How many sessions may be at work in one repository at once. */
const MOST_SESSIONS = 5;
/** Milliseconds before each look. */
const FLUSH_WAITS = [0, 300, 700];
/** A session keeps only the ends of a long argument. */
const COMPARED_CHARACTERS = 200;

function isOwnCall(event: SessionEvent): boolean {
  return event.type === "tool" && /claim[-_]audit/.test(event.name);
}

function isAuditing({ events }: Session, summary: string): boolean {
  const start = summary.slice(0, COMPARED_CHARACTERS);
  return events.some(
    (event) =>
      event.type === "tool" && event.outcome === "running" && string(object(event.input).summary)?.startsWith(start),
  );
}

async function* newestSessions(roots: string[], most: number): AsyncGenerator<Session> {
  for (const file of await recentTranscripts(roots, process.env, most)) {
    const session = await readTranscript(file).catch(() => undefined);
    if (session) yield session;
  }
}

async function findSession(roots: string[], summary: string | undefined): Promise<Session | undefined> {
  let newest: Session | undefined;
  // A client may make the call before it has written the call, or the last command's result, to its transcript.
  for (const wait of FLUSH_WAITS) {
    await sleep(wait);
    newest = undefined;
    for await (const session of newestSessions(roots, wait === 0 ? MOST_SESSIONS : 1)) {
      if (summary === undefined || isAuditing(session, summary)) return session;
      newest ??= session;
    }
  }
  const ended = summary === undefined ? undefined : await findTranscriptEndingIn(summary, roots);
  // A session that has ended is likely someone else's, so what it lacks may still have happened.
  return ended ?? (newest?.finalMessage ? { ...newest, whole: false } : newest);
}

/** The session that is waiting on an audit of `summary`, else one that ended in it, else the repository's newest. */
export async function sessionOfCaller(repo: string, summary?: string): Promise<Session | undefined> {
  const session = await findSession([(await findRepository(repo))?.root ?? resolve(repo)], summary);
  // A call to this server holds the draft's own words, which are no evidence.
  return session && { ...session, events: session.events.filter((event) => !isOwnCall(event)) };
}

export async function auditDraft(repo: string, { summary, claims, base }: Draft): Promise<Report> {
  return runAudit({ summary, claims, base, repo, session: await sessionOfCaller(repo, summary) });
}
