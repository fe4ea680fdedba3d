import { createHash } from "node:crypto";
import { pathToFileURL } from "node:url";
import { FINDINGS, REASONS } from "../../model/catalogue.js";
import type { Report } from "../../model/report.js";
import { inertJson, visible } from "../../text/inert.js";
import { type Alert, alertsOf, isAbsolute } from "./alerts.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const CATALOGUE = new Map(Object.entries({ ...REASONS, ...FINDINGS }));

export function renderSarif(report: Report): string {
  const alerts = alertsOf(report);
  const codes = [...new Set(alerts.map(({ code }) => code))];
  const run = {
    tool: { driver: { name: "claim-audit", rules: codes.map(rule) } },
    results: alerts.map((alert) => result(report, alert, codes.indexOf(alert.code))),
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

function result(report: Report, { code, level, lines, places, claim }: Alert, ruleIndex: number): object {
  // Code scanning refuses a result with no location, so the summary stands in where no file is cited.
  const [first = summaryPlace(report, claim?.span.start), ...others] = places;
  const identity = JSON.stringify([code, claim?.text ?? lines[0], first.file]);
  return {
    ruleId: code,
    ruleIndex,
    level,
    message: { text: messageText(lines) },
    locations: [location(first)],
    ...(others.length > 0 && { relatedLocations: others.map((place, id) => ({ id, ...location(place) })) }),
    partialFingerprints: { "claimAudit/v1": createHash("sha256").update(identity).digest("hex") },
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

function summaryPlace({ summary, inputs }: Report, offset = 0): Place {
  const session = inputs.sessions.find(({ file }) => summary.source.startsWith(`${file}:`));
  if (session) return { file: session.file, line: Number(summary.source.slice(session.file.length + 1)) };
  const root = inputs.repository && `${inputs.repository.root}/`;
  const file = root && summary.source.startsWith(root) ? summary.source.slice(root.length) : summary.source;
  return { file, line: summary.text.slice(0, offset).split("\n").length };
}

function location({ file, line }: Place): object {
  const uri = isAbsolute(file) ? pathToFileURL(file).href : visible(file).split("/").map(encodeURIComponent).join("/");
  const region = line !== undefined && line > 0 ? { startLine: line } : undefined;
  return { physicalLocation: { artifactLocation: { uri }, region } };
}
