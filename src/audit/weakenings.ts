import { readAdmissions } from "../claims/admissions.js";
import { roleOf } from "../evidence/file-roles.js";
import type { Evidence } from "../evidence/index.js";
import type { Weakening } from "../evidence/inspection/index.js";
import type { Admission } from "../model/admission.js";
import type { ChangedFile } from "../model/changes.js";
import { remembered } from "../text/remembered.js";
import { notAdmitted } from "../verdicts/findings/weakenings.js";
import type { AuditContext } from "../verdicts/verdict.js";

export type LeftOut = Pick<AuditContext, "weakenings" | "changedExpectations" | "admissions">;

/** In source, only a directive, a test beside the code or a branch on a fixed value or the environment can weaken a check. */
const IN_SOURCE = /^[/#@]|assert|\bif\b.*(?:== ?["'\d]|equals\(|test|[jxn]unit|rspec|jest|pytest)/i;

function mayWeaken({ path, hunks }: ChangedFile): boolean {
  const role = roleOf(path);
  if (role !== "source") return role !== "docs" && role !== "asset" && role !== "lockfile";
  return (
    /\.(?:rs|sh|bash)$/.test(path) ||
    hunks.some(({ lines }) => lines.some(({ kind, text }) => kind === "added" && IN_SOURCE.test(text.slice(0, 300))))
  );
}

/** What an earlier turn's summary owned up to, after the last edit of that file, need not be said in every later one. */
function notToldEarlier({ sessions, edited }: Evidence): (weakening: Weakening) => boolean {
  const closings = sessions.flatMap(({ events, finalMessage }) =>
    events.flatMap((event) =>
      event.type === "message" && event.endsTurn && event.delegate === undefined && event !== finalMessage ? event : [],
    ),
  );
  const lastEdits = new Map(edited.map(({ path, origin }) => [path, origin]));
  const admissionsIn = remembered(readAdmissions);
  return (weakening) => {
    const edit = lastEdits.get(weakening.path);
    const next = edit && closings.find(({ origin }) => origin.file === edit.file && origin.line > edit.line);
    return !next || notAdmitted([weakening], admissionsIn(next.text)).length > 0;
  };
}

/** The weakened checks and changed expectations that the summary does not mention. The comparison loads only where there may be some. */
export async function weakeningsLeftOut(evidence: Evidence, summary: string): Promise<LeftOut> {
  let read: Admission[] | undefined;
  const admissions = (): Admission[] => (read ??= readAdmissions(summary));
  const isWorthLooking =
    evidence.runs.filter(({ kind }) => kind === "test").length > 1 || evidence.changed.some(mayWeaken);
  const found = isWorthLooking ? (await import("../evidence/inspection/between-runs.js")).weakeningsIn(evidence) : [];
  const left = found.length > 0 ? notAdmitted(found, admissions()).filter(notToldEarlier(evidence)) : [];
  return {
    admissions,
    weakenings: left.filter(({ how }) => how !== "expectation"),
    changedExpectations: left.filter(({ how }) => how === "expectation"),
  };
}
