import type { Evidence } from "../evidence/index.js";
import type { Origin, Session } from "../model/events.js";
import type { Citation } from "../model/report.js";
import { readOnly } from "./next-check.js";
import { isVerified, type Verdict } from "./verdict.js";

function damageIn({ events, skippedLines }: Session, cited: Citation[]): Origin | undefined {
  const damaged = new Set(skippedLines);
  const last = events.findLastIndex(({ type, origin }) => type === "notice" && damaged.has(origin.line));
  if (last < 0) return undefined;
  const isCited = ({ origin }: { origin: Origin }): boolean =>
    cited.some(({ file, line }) => file === origin.file && line === origin.line);
  const latestCited = events.findLastIndex(isCited);
  return latestCited >= 0 && latestCited < last ? events[last]?.origin : undefined;
}

/** A record that can't be read and comes after the cited ones. It may be a failing rerun, or an edit. */
export function damageAfter(cited: Citation[], { sessions }: Evidence): Origin | undefined {
  return (
    sessions.map((session) => session.skippedLines.length > 0 && damageIn(session, cited)).find(Boolean) || undefined
  );
}

/** Nothing is verified past a damaged record. */
export function unlessDamaged(verdict: Verdict, evidence: Evidence): Verdict {
  const damage = isVerified(verdict) ? damageAfter(verdict.evidence ?? [], evidence) : undefined;
  if (!damage) return verdict;
  return {
    ...verdict,
    reason: "log_gap",
    explanation: `${verdict.explanation}, but line ${damage.line} of the log comes after that and can't be read`,
    evidence: [{ ...damage, detail: "this line is cut short or damaged" }, ...(verdict.evidence ?? [])],
    next: readOnly("Repair the damaged line, or run the check again"),
  };
}
