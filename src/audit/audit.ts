import { readClaims } from "../claims/index.js";
import { checkSummary } from "../claims/limits.js";
import { assembleEvidence } from "../evidence/index.js";
import { InputError } from "../input-error.js";
import { FINDINGS, STATUSES } from "../model/catalogue.js";
import type { Report } from "../model/report.js";
import { maskSecrets } from "../text/secrets.js";
import type { GateOptions } from "../verdicts/gate.js";
import { buildReport } from "./build-report.js";
import { type Gathered, type Gathering, gather } from "./gather.js";
import { hintsFrom } from "./hints.js";
import type { AuditOptions } from "./options.js";

export interface Auditing extends AuditOptions, Gathering {
  /** What to call the summary in messages. */
  summarySource?: string;
}

export function checkFailOn(names: string[] = []): void {
  const known = [...STATUSES.filter((status) => status !== "verified"), "contradicted", ...Object.keys(FINDINGS)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError("--fail-on", `"${unknown}" is no status or finding`, `use any of ${known.join(", ")}`);
}

function finalMessage({ sessions }: Gathered): Report["summary"] {
  const transcript = sessions.find((session) => session.kind === "transcript");
  if (!transcript) throw new InputError("summary", "none was given", "name a file, pipe one in, or give --transcript");
  const message = transcript.finalMessage;
  if (!message)
    throw new InputError(
      transcript.file,
      "its last turn ends without a summary",
      "name the summary as a file, or see where the run stopped with `claim-audit card`",
    );
  return { text: message.text, source: `${message.origin.file}:${message.origin.line}` };
}

/** Audits a summary against evidence that has been read already. */
export async function auditGathered(
  given: Report["summary"],
  gathered: Gathered,
  options: GateOptions,
): Promise<Report> {
  checkSummary(given.text, given.source);
  const summary = { ...given, text: maskSecrets(given.text) };
  const evidence = assembleEvidence(gathered);
  const read = readClaims(summary.text, hintsFrom(evidence));
  if (gathered.repository) {
    const { lookUp } = await import("../sources/git/index.js");
    const paths = read.claims.flatMap(({ anchors }) => anchors.paths.map(({ path }) => path));
    evidence.lookups = await lookUp(gathered.repository, {
      paths: [...new Set(paths)],
      hashes: [...new Set(read.claims.flatMap(({ anchors }) => anchors.hashes))],
    });
  }
  return buildReport({ summary, read, evidence, discovered: gathered.discovered, notes: gathered.notes }, options);
}

export async function runAudit(options: Auditing): Promise<Report> {
  const { summary, summarySource: source = "summary" } = options;
  checkFailOn(options.failOn);
  if (summary !== undefined) checkSummary(summary, source);
  const gathered = await gather(options);
  return auditGathered(summary === undefined ? finalMessage(gathered) : { text: summary, source }, gathered, options);
}
