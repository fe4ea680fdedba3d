import { join } from "node:path";
import { type AuditOptions, audit, type Report } from "../../src/index.js";
import type { ReportedClaim } from "../../src/model/report.js";
import { temporaryFolder, writeFiles } from "./repository.js";

export const ROOT = "/home/dev/app";

export interface LogLine {
  type?: string;
  command?: string;
  path?: string;
  output?: string;
  exit_code?: number | null;
  [field: string]: unknown;
}

export function ran(command: string, output = "", exitCode: number | null = 0, more: object = {}): LogLine {
  return { command, cwd: ROOT, exit_code: exitCode, output, ...more };
}

export function edited(path: string): LogLine {
  return { type: "edit", path };
}

export function called(name: string, input: object, output: string, ok = true): LogLine {
  return { type: "tool", name, input, output, ok };
}

/** Vitest's closing lines, and its lines for the failing tests. */
export function vitest(passed: number, failing: string[] = []): string {
  const failed = failing.length > 0 ? `${failing.length} failed | ` : "";
  return [
    ...failing.map((name) => ` FAIL  ${name}`),
    ` Test Files  1 ${failed ? "failed" : "passed"} (1)`,
    `      Tests  ${failed}${passed} passed (${passed + failing.length})`,
    "   Duration  644ms\n",
  ].join("\n");
}

export function jsonLines(lines: unknown[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

/** A diff that adds these lines to each file. */
export function diffAdding(files: Record<string, string>): string {
  return Object.entries(files)
    .map(([path, text]) => {
      const added = text.split("\n").map((line) => `+${line}\n`);
      return `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1,0 +2,${added.length} @@\n${added.join("")}`;
    })
    .join("");
}

/** Audits a summary against a log and a diff, both read from files. Call it inside a test. */
export function auditOf(summary: string, log?: LogLine[], diff?: string, options: AuditOptions = {}): Promise<Report> {
  const folder = temporaryFolder();
  writeFiles(folder, { "log.jsonl": jsonLines(log ?? []), "change.diff": diff ?? "" });
  const logs = log ? [join(folder, "log.jsonl")] : [];
  return audit({ summary, logs, diff: diff && join(folder, "change.diff"), git: false, ...options });
}

export function outcomeOf(claim: ReportedClaim): string {
  return claim.contradicted ? "contradicted" : claim.status;
}

/** Each claim as `kind reason`. */
export function reasons(report: Report): string[] {
  return report.claims.map(({ kind, reason }) => `${kind} ${reason}`);
}
