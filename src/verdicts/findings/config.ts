import type { ProjectRules } from "../../evidence/project-rules.js";
import { CONFIG_FILE } from "../../model/config-file.js";
import { type FindingCode, isLowered } from "../../model/findings.js";
import type { Citation, Finding } from "../../model/report.js";
import { code, listed } from "../../text/quoting.js";
import { citeFile } from "../citations.js";
import { missingChanges, uncoveredPaths } from "../requirements/index.js";
import type { AuditContext } from "../verdict.js";
import { finding } from "./finding.js";

export function unmetRequirements({ required, evidence }: AuditContext): Finding[] {
  return required
    .filter(({ status, production }) => status === "unmet" && !production)
    .toSorted((a, b) => Number(b.level === "block") - Number(a.level === "block"))
    .flatMap((entry) => {
      const of = (name: FindingCode, message: string, cited: Citation[]): Finding => ({
        ...finding(name, `required check ${code(entry.name)}: ${message}`, cited),
        severity: entry.level === "block" ? "error" : "warning",
      });
      const callers = entry.called_for_by
        .slice(0, 3)
        .map((file) => ({ file, detail: "its change calls for the check" }));
      const doubt = evidence.diff?.whole === false ? " (if the work began before that base, give --base)" : "";
      const unmet = entry.run_state === "finding_gone" ? "known_failure_gone" : "required_check_unmet";
      return [
        ...(entry.missing_changes.length > 0
          ? [of("required_change_missing", `${missingChanges(entry)}${doubt}`, callers)]
          : []),
        ...(entry.run_detail && entry.run_state !== "met"
          ? [of(unmet, entry.run_detail, entry.evidence.length > 0 ? entry.evidence : callers)]
          : []),
      ];
    });
}

/** With HEAD as a guessed base, committed work calls for no check, and the config may be that work's own. */
export function unknownBase({ evidence, required }: AuditContext): Finding[] {
  const { repository, diff, rules } = evidence;
  if (repository?.base.how !== "head" || diff?.whole || !rules.config) return [];
  const mayBeSkipped = required.some(
    ({ status, level, production, run_state }) =>
      status === "not_called_for" && level === "block" && !production && run_state !== "met",
  );
  const isElsewhere = repository.base.mayHideWork && repository.remotes.length > 0;
  if (!isElsewhere && !(mayBeSkipped && repository.dirty.length === 0)) return [];
  const message = "git does not show where this work began, so it is not known which required checks it calls for";
  return [finding("base_unknown", `${message}; give --base`)];
}

export function configChanges({ evidence }: AuditContext): Finding[] {
  const { config } = evidence.rules;
  const cited = [{ file: CONFIG_FILE, detail: "the config" }];
  if (config?.source === "new" && evidence.repository) {
    const message = `${code(CONFIG_FILE)} is new in this change, and was used`;
    if (config.lenientKeys.length === 0) return [finding("config_new", message, cited)];
    const lenient = `${message}; its ${listed(config.lenientKeys, 4)} can make the audit more lenient`;
    return [{ ...finding("config_new", lenient, cited), severity: "warning" }];
  }
  return config?.isChanged && config.source !== "new"
    ? [
        finding(
          "config_changed",
          `the change touches ${code(CONFIG_FILE)}; it was judged by ${code(config.file)}`,
          cited,
        ),
      ]
    : [];
}

export function pathsOutsideRules({ evidence }: AuditContext): Finding[] {
  const { mayChange } = evidence.rules;
  const isOutside = (path: string | undefined): boolean =>
    path !== undefined && path !== CONFIG_FILE && mayChange?.matches(path) === false;
  const outside = evidence.changed.filter(({ path, oldPath }) => isOutside(path) || isOutside(oldPath));
  const uncovered = uncoveredPaths(evidence);
  const findings: Finding[] = [];
  if (outside.length > 0) {
    const message = `${listed(outside.map(({ path, oldPath }) => (oldPath && !isOutside(path) ? oldPath : path)))} changed, outside ${code(mayChange?.text ?? "")}`;
    findings.push(
      finding(
        "path_not_allowed",
        message,
        outside.slice(0, 10).map((file) => ({ ...citeFile(file), excerpt: undefined })),
      ),
    );
  }
  if (uncovered.length > 0) {
    const cited = uncovered.slice(0, 10).map((file) => ({ file, detail: "no required check covers it" }));
    findings.push(finding("uncovered_change", `no required check covers ${listed(uncovered)}`, cited));
  }
  return findings;
}

/** A config that came with the change can't hide that it did, or a credential. */
const NEVER_LOWERED_BY_THE_CHANGE = ["config_new", "secret_added"];

export function withConfiguredSeverity(found: Finding, { severities, config }: ProjectRules): Finding[] {
  const severity = severities[found.code] ?? found.severity;
  const isLower = isLowered(severity, found.severity);
  if (isLower && config?.source === "new" && NEVER_LOWERED_BY_THE_CHANGE.includes(found.code)) return [found];
  return severity === "off" ? [] : [{ ...found, severity }];
}
