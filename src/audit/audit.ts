import { readClaims } from "../claims/index.js";
import { checkSummary } from "../claims/limits.js";
import { withUserActs } from "../claims/particulars/told-by-user.js";
import { assembleEvidence } from "../evidence/index.js";
import { InputError } from "../input-error.js";
import { STATUSES } from "../model/catalogue.js";
import type { Claim } from "../model/claim.js";
import { isRequest } from "../model/events.js";
import { FINDINGS } from "../model/findings.js";
import type { Report } from "../model/report.js";
import type { Lookups } from "../model/repository-state.js";
import type { StatedClaim } from "../model/stated-claims.js";
import { readTextFile } from "../sources/text-file.js";
import { withoutColours } from "../text/plain.js";
import { maskSecrets } from "../text/secrets.js";
import type { GateOptions } from "../verdicts/gate.js";
import { buildReport } from "./build-report.js";
import { withColoursOf } from "./colours.js";
import { type Gathered, type Gathering, gather } from "./gather.js";
import type { AuditOptions } from "./options.js";
import { reportOnRecentFirst } from "./recent.js";

export interface Auditing extends AuditOptions, Gathering {
  /** What to call the summary in messages. */
  summarySource?: string;
}

export function checkFailOn(names: string[] = []): void {
  const known = [...STATUSES.filter((status) => status !== "verified"), "contradicted", ...Object.keys(FINDINGS)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError("--fail-on", `"${unknown}" is not a status or finding`, `use any of ${known.join(", ")}`);
}

function finalMessage({ sessions }: Gathered, listed: Report["summary"] | undefined): Report["summary"] {
  const transcript = sessions.find((session) => session.kind === "transcript");
  if (listed && !transcript?.finalMessage) return listed;
  if (!transcript) throw new InputError("summary", "none was given", "name a file, pipe one in, or pass --transcript");
  const message = transcript.finalMessage;
  if (!message)
    throw new InputError(
      transcript.file,
      "its last turn ends without a summary",
      "name the summary as a file, or see where the run stopped with `claim-audit card`",
    );
  return { text: message.text, source: `${message.origin.file}:${message.origin.line}` };
}

function lastUserMessage({ sessions }: Gathered): string {
  const events = sessions.find((session) => session.kind === "transcript")?.events ?? [];
  const message = events.findLast(isRequest);
  return message?.type === "message" ? message.text : "";
}

/** Audits a summary against evidence that has been read already. */
export async function auditGathered(
  given: Report["summary"],
  gathered: Gathered,
  options: GateOptions,
  stated: StatedClaim[] = [],
): Promise<Report> {
  checkSummary(given.text, given.source);
  const summary = { ...given, text: maskSecrets(withoutColours(given.text)) };
  const found = readClaims(summary.text);
  const prose = { ...found, claims: withUserActs(found.claims, lastUserMessage(gathered)) };
  const read =
    stated.length > 0 ? (await import("../claims/stated.js")).withStatedClaims(prose, stated, summary.text) : prose;
  const lookups = await lookUpAnchors(read.claims, gathered);
  const report = await reportOnRecentFirst(gathered, (sources) => {
    const evidence = assembleEvidence(sources);
    if (lookups) evidence.lookups = lookups;
    return buildReport({ summary, read, evidence, discovered: sources.discovered, notes: sources.notes }, options);
  });
  return withColoursOf(given.text, report);
}

async function lookUpAnchors(claims: Claim[], { repository }: Gathered): Promise<Lookups | undefined> {
  if (!repository) return undefined;
  const { lookUp } = await import("../sources/git/index.js");
  return lookUp(repository, {
    paths: [...new Set(claims.flatMap(({ anchors }) => anchors.paths.map(({ path }) => path)))],
    hashes: [...new Set(claims.flatMap(({ anchors }) => anchors.hashes))],
  });
}

async function readStated(claims: AuditOptions["claims"]): Promise<StatedClaim[]> {
  if (claims === undefined) return [];
  const { checkStatedClaims, parseStatedClaims } = await import("../sources/stated-claims.js");
  return typeof claims === "string"
    ? parseStatedClaims(await readTextFile(claims), claims)
    : checkStatedClaims(claims, "claims");
}

export async function runAudit(options: Auditing): Promise<Report> {
  const { summarySource: source = "summary", claims, ownFiles = [] } = options;
  checkFailOn(options.failOn);
  const stated = await readStated(claims);
  // Stated claims need no summary beside them.
  const listed =
    stated.length > 0 ? { text: stated.map(({ text }) => text).join("\n\n"), source: "claims" } : undefined;
  const summary = listed && !options.summary?.trim() ? undefined : options.summary;
  if (summary !== undefined) checkSummary(summary, source);
  const gathered = await gather({
    ...options,
    summary,
    maySkim: true,
    ownFiles: typeof claims === "string" ? [...ownFiles, claims] : ownFiles,
  });
  const given = summary === undefined ? finalMessage(gathered, listed) : { text: summary, source };
  return auditGathered(given, gathered, options, stated);
}
