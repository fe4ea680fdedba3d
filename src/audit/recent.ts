/** In a very long session, old commands are read only when a claim asks about them. */
import type { Reason } from "../model/catalogue.js";
import type { Session, SessionEvent } from "../model/events.js";
import { isCommandOrTool, startOfRecent } from "../model/long-session.js";
import type { Report, ReportedClaim } from "../model/report.js";
import type { Gathered } from "./gather.js";

/** The evidence for these reasons is complete, so that no older command could change them. */
const SETTLED: ReadonlySet<Reason> = new Set<Reason>(["omission_disclosed", "nothing_to_look_for", "not_exercised"]);

function recentPart(session: Session): Session | undefined {
  const { kind, events, skimmed } = session;
  const start = kind === "transcript" ? startOfRecent(events, skimmed?.calls ?? 0) : undefined;
  const first = events[start ?? -1];
  if (start === undefined || !first) return undefined;
  const gap: SessionEvent = { type: "notice", kind: "gap", text: "older commands were not read", origin: first.origin };
  return {
    ...session,
    events: [...events.slice(0, start).filter((event) => !isCommandOrTool(event)), gap, ...events.slice(start)],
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
  const sessions = await Promise.all(gathered.sessions.map((session) => session.skimmed?.readWhole() ?? session));
  return reportOn({ ...gathered, sessions });
}
