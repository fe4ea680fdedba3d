import { AFTER_READING } from "../../model/catalogue.js";
import type { Report } from "../../model/report.js";
import { oneLine, visible } from "../../text/inert.js";
import { sentence } from "../../text/phrases.js";
import { alertsOf, nextCheckLine } from "./alerts.js";
import { headlineMark } from "./marks.js";
import { whereItStopped } from "./phrases.js";

const COMMANDS = { error: "error", warning: "warning", note: "notice" };

export function renderGithub(report: Report): string {
  const alerts = alertsOf(report).map(({ level, title, lines, places: [place] }) =>
    annotation(COMMANDS[level], { title, file: place?.file, line: place?.line }, lines),
  );
  // GitHub shows only a step's first ten annotations of each level, so the verdict leads.
  return [gateAnnotation(report), ...alerts].join("");
}

function gateAnnotation(report: Report): string {
  const { gate, chain, next_check: check } = report;
  const calm = headlineMark(report).tone === "good";
  const lines = [
    gate.headline,
    whereItStopped(chain)?.words,
    gate.would_decide && `To decide it, provide ${sentence(gate.would_decide)}`,
    check && nextCheckLine(check),
  ].flatMap((line) => (line ? oneLine(line) : []));
  if (check?.command) lines.push(check.command);
  if (check && check.stop_condition !== AFTER_READING) lines.push(oneLine(`When to stop: ${check.stop_condition}`));
  const command = gate.outcome === "failed" ? "error" : calm ? "notice" : "warning";
  return annotation(command, { title: `claim-audit ${gate.outcome}` }, lines);
}

function annotation(command: string, properties: Record<string, string | number | undefined>, lines: string[]): string {
  const listed = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${visible(String(value)).replace(/[%\n:,]/g, encodeURIComponent)}`,
  );
  return `::${command} ${listed.join(",")}::${visible(lines.join("\n")).replace(/[%\n]/g, encodeURIComponent)}\n`;
}
