/** In a very long session, old commands are read only when a claim asks about them. */
import type { Reason } from "../model/catalogue.js";
import type { Session, SessionEvent } from "../model/events.js";
import type { Report, ReportedClaim } from "../model/report.js";
import type { Gathered } from "./gather.js";

/** A session with no more calls than this is always read whole. */
const LONG_SESSION = 1500;
const RECENT_CALLS = 100;

/** The evidence for these reasons is complete, so that no older command could change them. */
const SETTLED: ReadonlySet<Reason> = new Set<Reason>(["omission_disclosed", "nothing_to_look_for", "not_exercised"]);

const isCall = (event: SessionEvent): boolean => event.type === "command" || event.type === "tool";

function recentPart(session: Session): Session | undefined {
  const { events, skimmed, file } = session;
  const calls = events.filter(isCall);
  if (session.kind !== "transcript" || calls.length + (skimmed?.calls ?? 0) <= LONG_SESSION) return undefined;
  // Every run since the last edit may still be fresh, and the summary answers for all of its own turn.
  const start = Math.min(
    events.lastIndexOf(calls.at(-RECENT_CALLS) as SessionEvent),
    events.findLastIndex((event) => event.type === "edit"),
    events.findLastIndex((event) => event.type === "message" && event.role === "user" && !event.delegate),
  );
  const first = events[start];
  if (!first || events.findIndex(isCall) >= start) return undefined;
  const recent = events.slice(start);
  if (skimmed && recent.some(({ origin }) => origin.file === file && origin.line <= skimmed.lastLine)) return undefined;
  const gap: SessionEvent = { type: "notice", kind: "gap", text: "older commands were not read", origin: first.origin };
  return {
    ...session,
    events: [...events.slice(0, start).filter((event) => !isCall(event)), gap, ...recent],
  };
}

/** The evidence without a long transcript's old commands and tool calls. Undefined where nothing would be left out. */
function withoutOldCalls(gathered: Gathered): Gathered | undefined {
  const [transcript, ...others] = gathered.sessions;
  const recent = transcript && recentPart(transcript);
  const note = "The session is very long. Its latest commands settle every claim, so the older ones were not read.";
  return recent && { ...gathered, sessions: [recent, ...others], notes: [...gathered.notes, note] };
}

function isSettled({ status, reason, doubtful, evidence }: ReportedClaim): boolean {
  // Beside the gap it cites a recent failure, which no older command overturns.
  const followsFailure = reason === "log_gap" && evidence.length > 1;
  return status === "verified" || doubtful === true || followsFailure || SETTLED.has(reason as Reason);
}

function asksAboutOldCalls({ claims, findings }: Report): boolean {
  return (
    !claims.every(isSettled) || findings.some(({ code }) => /^(?:required_|request_unmet|constraint_broken)/.test(code))
  );
}

/** The report on the latest calls, where they settle every claim, and otherwise on all of them. */
export async function reportOnRecentFirst(
  gathered: Gathered,
  reportOn: (sources: Gathered) => Promise<Report>,
): Promise<Report> {
  const recent = withoutOldCalls(gathered);
  const report = recent && (await reportOn(recent));
  if (report && !asksAboutOldCalls(report)) return report;
  const [transcript, ...others] = gathered.sessions;
  if (!transcript?.skimmed) return reportOn(gathered);
  const whole = { ...gathered, sessions: [await transcript.skimmed.readWhole(), ...others] };
  return report ? reportOn(whole) : reportOnRecentFirst(whole, reportOn);
}
