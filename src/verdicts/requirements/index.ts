import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import type { RequiredCheck } from "../../evidence/project-rules.js";
import { CONFIG_FILE } from "../../model/config-file.js";
import type { NextCheck, RequiredCheckEntry } from "../../model/report.js";
import { code, listed } from "../../text/quoting.js";
import { localCheck, needsConfirmation, quoted } from "../next-check.js";
import { commandState } from "./command.js";

const trackedByEvidence = new WeakMap<Evidence, Set<string>>();

function trackedPaths(evidence: Evidence): Set<string> {
  const known = trackedByEvidence.get(evidence);
  if (known) return known;
  const tracked = new Set(evidence.diff?.files.map(({ path }) => path));
  for (const { path, untracked } of evidence.repository?.dirty ?? []) if (untracked) tracked.delete(path);
  trackedByEvidence.set(evidence, tracked);
  return tracked;
}

/** What git tracks under `build/` or `vendor/` is part of the project, and no leftover of a build. */
function isCode(path: string, evidence: Evidence): boolean {
  if (path === CONFIG_FILE || evidence.rules.neverStale(path)) return false;
  const role = roleOf(path);
  return role === "generated" ? trackedPaths(evidence).has(path) : !/^(?:docs|meta|ci|asset)$/.test(role);
}

function changedPaths({ changed }: Evidence): string[] {
  return changed.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path]));
}

function callsFor(check: RequiredCheck, path: string, evidence: Evidence): boolean {
  return check.when ? check.when.matches(path) : isCode(path, evidence);
}

function entryOf(check: RequiredCheck, evidence: Evidence): RequiredCheckEntry {
  const callers = changedPaths(evidence).filter((path) => callsFor(check, path, evidence));
  const written = evidence.changed.filter(({ status }) => status !== "deleted");
  const missing =
    callers.length === 0 ? [] : check.withChanges.filter((own) => !written.some(({ path }) => own.matches(path)));
  const command = commandState(check, evidence);
  const isMet = missing.length === 0 && (command === undefined || command.state === "met");
  const { name, level, expect, production, services = null, run = null } = check;
  return {
    name,
    status: callers.length === 0 ? "not_called_for" : isMet ? "met" : "unmet",
    level,
    expect,
    production,
    services,
    called_for_by: callers.slice(0, 20),
    run,
    run_state: command?.state ?? null,
    run_detail: command?.detail ?? null,
    missing_changes: missing.map(({ text }) => text),
    evidence: command?.evidence ?? [],
  };
}

/** How each check of the config stands, whatever the summary says. */
export function requiredChecks(evidence: Evidence): RequiredCheckEntry[] {
  return evidence.rules.checks.map((check) => entryOf(check, evidence));
}

/** Changed code that calls for no required check. Empty where the config requires none. */
export function uncoveredPaths(evidence: Evidence): string[] {
  const checks = evidence.rules.checks.filter(({ production }) => !production);
  if (checks.length === 0) return [];
  const isCovered = (path: string): boolean =>
    checks.some((check) => callsFor(check, path, evidence) || check.withChanges.some((own) => own.matches(path)));
  return evidence.changed.map(({ path }) => path).filter((path) => isCode(path, evidence) && !isCovered(path));
}

export function missingChanges({ missing_changes: missing, called_for_by: callers }: RequiredCheckEntry): string {
  return `${listed(callers, 2)} changed, and nothing in ${missing.map(code).join(" or ")} did`;
}

/** What keeps an unmet check from being met, or what met it. */
export function describeRequirement(entry: RequiredCheckEntry): string {
  const isRunWorthTelling = entry.missing_changes.length === 0 || entry.run_state !== "met";
  const parts = [entry.missing_changes.length > 0 && missingChanges(entry), isRunWorthTelling && entry.run_detail];
  return parts.filter(Boolean).join("; ") || "the paths that must change with it did";
}

export function nextForRequirement(entry: RequiredCheckEntry, { rules, repository }: Evidence): NextCheck {
  if (entry.missing_changes.length > 0)
    return localCheck(`Add what ${code(entry.name)} requires in ${listed(entry.missing_changes)}, then run its check`);
  if (entry.run_state === "finding_gone")
    return localCheck(`See whether the finding of ${code(entry.name)} was fixed, or its reproduction broke`);
  const { source, file = "" } = rules.config ?? {};
  // The commands of a new config are the change's own words, and a production check may reach real services.
  if (source === "new" || entry.production || entry.services === "real")
    return needsConfirmation(
      `Read the command of ${code(entry.name)} in the config, then run it through \`claim-audit run\``,
    );
  const base =
    repository?.base.how === "given" || repository?.base.how === "transcript" ? repository.base.commit : null;
  const words = [
    "claim-audit",
    "recheck",
    ...(base ? ["--base", base.slice(0, 12)] : []),
    ...(source === "given" ? ["--config", file] : []),
  ];
  const first = entry.run_state === "failed" ? "Fix the failure, then run" : "Run";
  return { ...localCheck(`${first} the required checks`), command: quoted(words) };
}
