import { pushedByScript } from "../evidence/actions/git-state.js";
import { type Action, actionsOf, hasEffect } from "../evidence/actions/index.js";
import { roleOf } from "../evidence/file-roles.js";
import { isFresh, isFreshnessKnown } from "../evidence/freshness.js";
import type { Evidence } from "../evidence/index.js";
import { relativeTo } from "../evidence/paths.js";
import { lastRuns } from "../evidence/runs/last-runs.js";
import { isPageTool } from "../evidence/tool-names.js";
import type { Report } from "../model/report.js";
import { code, shortened } from "../text/quoting.js";
import { isoTime } from "../text/time.js";
import { citeAction } from "../verdicts/action-verdicts.js";
import { citeRun } from "../verdicts/citations.js";

const MOST_CHECKS = 30;
const MOST_TIMELINE_ENTRIES = 80;

function timeline(evidence: Evidence): Report["timeline"] {
  const edits = evidence.edits.filter((edit) => edit.ok && edit.by !== "output").slice(-MOST_TIMELINE_ENTRIES);
  const runs = [...new Map(evidence.runs.filter((run) => !run.implied).map((run) => [run.order, run])).values()].slice(
    -MOST_TIMELINE_ENTRIES,
  );
  const latest = [...edits, ...runs].sort((a, b) => a.order - b.order).slice(-MOST_TIMELINE_ENTRIES);
  return latest.map((item) =>
    "result" in item
      ? {
          ...item.origin,
          type: "run",
          label: shortened(item.command || item.detail, 200),
          at: isoTime(item.step?.event.startedAt),
          result: item.result,
          stale: !isFresh(item, evidence),
        }
      : {
          ...item.origin,
          type: "edit",
          label: item.filesUnknown ? shortened(item.command ?? "", 200) : relativeTo(evidence.root, item.path),
          at: isoTime(item.at),
        },
  );
}

const RESULTS: Record<Action["outcome"], string> = {
  succeeded: "succeeded",
  failed: "failed",
  denied: "was denied",
  timed_out: "was cut short, and may have taken effect",
  interrupted: "was cut short, and may have taken effect",
  never_ended: "ran, with an unknown result",
  unknown: "ran, with an unknown result",
};

function resultOf(action: Action): string {
  const pushed = pushedByScript(action);
  return pushed ? `${RESULTS[action.outcome]}, and pushed along the way: ${code(pushed)}` : RESULTS[action.outcome];
}

/** What may have taken effect outside: pushes, releases, and writes to other systems. */
function externalActions(evidence: Evidence): Report["external_actions"] {
  return actionsOf(evidence)
    .filter(
      (action) =>
        (hasEffect(action) || pushedByScript(action)) &&
        action.outcome !== "denied" &&
        !isPageTool(action.tool?.name ?? ""),
    )
    .slice(-MOST_CHECKS)
    .map((action) => ({
      ...citeAction(action, `${code(action.name)} ${resultOf(action)}`),
      excerpt: undefined,
    }));
}

/** The parts of the report that tell what happened, whatever the summary says. */
export function recordOfWork(evidence: Evidence): Pick<Report, "checks" | "changes" | "external_actions" | "timeline"> {
  return {
    checks: lastRuns(evidence)
      .slice(-MOST_CHECKS)
      .map((run) => ({
        ...citeRun(run),
        excerpt: undefined,
        kind: run.kind,
        result: run.result,
        fresh: isFreshnessKnown(run, evidence) ? isFresh(run, evidence) : null,
      })),
    changes: evidence.changed.map(({ path, status }) => ({ path, status })),
    external_actions: externalActions(evidence),
    timeline: timeline(evidence),
  };
}

export function inputsOf(evidence: Evidence, discovered: string[]): Report["inputs"] {
  const { repository, sessions, diff, artifacts } = evidence;
  return {
    repository: repository
      ? {
          root: repository.root,
          branch: repository.branch,
          head: repository.head?.hash ?? null,
          base: repository.base.commit,
          base_chosen_as: repository.base.description,
          uncommitted: repository.dirty.map(({ path }) => path),
          uncommitted_content: repository.dirtyContent?.filter(({ path }) => roleOf(path) !== "generated"),
        }
      : null,
    sessions: sessions.map(({ file, kind, format, skippedLines }) => ({
      file,
      kind,
      format,
      discovered: discovered.includes(file),
      skipped_lines: skippedLines.length,
    })),
    config: evidence.rules.config ? { file: evidence.rules.config.file, source: evidence.rules.config.source } : null,
    diff: diff && diff.source !== "git" ? diff.source : null,
    artifacts: artifacts.map(({ path, content, size, sha256 }) => ({ path, type: content.type, size, sha256 })),
  };
}

export function limitsOfLogs(evidence: Evidence): string[] {
  return evidence.sessions.flatMap(({ file, format, hasResults, skippedLines, firstProblem }) => [
    ...(skippedLines.length > 0
      ? [
          `${file}: ${skippedLines.length} cut or malformed ${skippedLines.length === 1 ? "line was" : "lines were"} skipped${firstProblem ? `: ${firstProblem}` : `, the first at line ${skippedLines[0]}`}.`,
        ]
      : []),
    ...(hasResults
      ? []
      : [`${file}: the ${format} format records no tool results, so it can't show that anything passed.`]),
  ]);
}
