import { createHash } from "node:crypto";
import { REASONS } from "../../model/catalogue.js";
import { FINDINGS } from "../../model/findings.js";
import type { Report } from "../../model/report.js";
import { inertJson, visible } from "../../text/inert.js";
import { type Alert, alertsOf, isAbsolute } from "./alerts.js";
import { relativeIn, withoutLocalPaths } from "./local-paths.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const CATALOGUE = new Map(Object.entries({ ...REASONS, ...FINDINGS }));

export function renderSarif(report: Report): string {
  const alerts = alertsOf(report);
  const codes = [...new Set(alerts.map(({ code }) => code))];
  const scrub = withoutLocalPaths(report);
  const fingerprintOf = fingerprinter();
  const run = {
    tool: { driver: { name: "claim-audit", rules: codes.map(rule) } },
    results: alerts.map((alert) => ({
      ruleId: alert.code,
      ruleIndex: codes.indexOf(alert.code),
      ...result(report, { ...alert, lines: alert.lines.map(scrub) }, fingerprintOf),
    })),
    properties: { gate: report.gate, first_breakpoint: report.chain.first_breakpoint, next_check: report.next_check },
  };
  return inertJson({ $schema: SCHEMA, version: "2.1.0", runs: [run] });
}

function rule(id: string): object {
  const entry = CATALOGUE.get(id);
  if (entry === undefined) return { id };
  const meaning = { text: entry.meaning };
  return { id, shortDescription: meaning, fullDescription: meaning, help: { text: entry.settle } };
}

type Fingerprinter = (code: string, subject: string, file: string) => Record<string, string>;

/**
 * Code scanning follows an alert from run to run by `primaryLocationLineHash`. Line numbers and counts are left out of
 * it, since they change while the problem stays. Alerts that are then alike are numbered, as GitHub's own are.
 */
function fingerprinter(): Fingerprinter {
  const hash = (parts: string[]): string => createHash("sha256").update(JSON.stringify(parts)).digest("hex");
  const seen = new Map<string, number>();
  return (code, subject, file) => {
    const stable = hash([code, subject.replace(/\d+/g, "0"), file]).slice(0, 16);
    seen.set(stable, (seen.get(stable) ?? 0) + 1);
    return { primaryLocationLineHash: `${stable}:${seen.get(stable)}`, "claimAudit/v1": hash([code, subject, file]) };
  };
}

function result(report: Report, { code, level, lines, places, claim }: Alert, fingerprintOf: Fingerprinter): object {
  // Code scanning refuses a result with no location, so the summary stands in where no file is cited.
  const [first = summaryPlace(report, claim?.span.start), ...others] = places;
  return {
    level,
    message: { text: messageText(lines) },
    locations: [location(first)],
    ...(others.length > 0 && { relatedLocations: others.map((place, id) => ({ id, ...location(place) })) }),
    partialFingerprints: fingerprintOf(code, claim?.text ?? lines[0] ?? "", first.file),
    ...(claim && { properties: { kind: claim.kind, status: claim.status, contradicted: claim.contradicted } }),
  };
}

/** Even in a plain message, SARIF reads brackets as a link and braces as a placeholder. */
function messageText(lines: string[]): string {
  return lines
    .join("\n")
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");
}

interface Place {
  file: string;
  line?: number;
}

/** A path that is the same on every run: from the repository's root, or else the file's name alone. */
function summaryPlace({ summary, inputs }: Report, offset = 0): Place {
  const stable = (file: string): string => {
    const path = relativeIn(file, inputs.repository?.root).replaceAll("\\", "/");
    return isAbsolute(path) || path.startsWith("../")
      ? path.slice(path.lastIndexOf("/") + 1)
      : path.replace(/^\.\//, "");
  };
  const session = inputs.sessions.find(({ file }) => summary.source.startsWith(`${file}:`));
  if (session) return { file: stable(session.file), line: Number(summary.source.slice(session.file.length + 1)) };
  return { file: stable(summary.source), line: summary.text.slice(0, offset).split("\n").length };
}

function location({ file, line }: Place): object {
  const uri = visible(file).split("/").map(encodeURIComponent).join("/");
  const region = line !== undefined && line > 0 ? { startLine: line } : undefined;
  return { physicalLocation: { artifactLocation: { uri }, region } };
}
