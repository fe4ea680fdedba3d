import type { Artifact } from "../model/artifact.js";
import type { ChangedFile, ChangeSet } from "../model/changes.js";
import type { Session } from "../model/events.js";
import type { Lookups, RepositoryState } from "../model/repository-state.js";
import { markConfiguredRuns } from "./configured-runs.js";
import { editedFiles } from "./edits/edited-files.js";
import { buildHistory, type History } from "./history.js";
import { slashed } from "./paths.js";
import { DEFAULT_RULES, type ProjectRules } from "./project-rules.js";
import { runOfArtifact } from "./runs/build-runs.js";
import { CLOCK_SLACK, diskTimes } from "./staleness/disk.js";

/** Everything that was read, apart from the summary. */
export interface Sources {
  sessions: Session[];
  repository?: RepositoryState;
  /** From `--diff`, else from git. */
  diff?: ChangeSet;
  artifacts: Artifact[];
  rules?: ProjectRules;
  /** What was asked for, where a file says so. */
  task?: { file: string; text: string };
}

export interface Evidence extends Omit<Sources, "rules">, History {
  lookups: Lookups;
  /** The log's edits, in the form of a diff. */
  edited: ChangedFile[];
  /** The best account of the change: the diff where it is whole, else the log's edits beside it. */
  changed: ChangedFile[];
  /** Some log would have shown any command that ran. */
  hasWholeLog: boolean;
  /** When the work began, where that is known. */
  beganAt?: number;
}

export function isFromBefore(time: number, evidence: Pick<Evidence, "beganAt">): boolean {
  return evidence.beganAt !== undefined && time < evidence.beganAt - CLOCK_SLACK;
}

function beginning(sessions: Session[]): number | undefined {
  const times = sessions
    .filter((session) => session.whole)
    .flatMap((session) => session.startedAt ?? session.events.find((event) => event.startedAt)?.startedAt ?? []);
  return times.length > 0 ? Math.min(...times) : undefined;
}

export function assembleEvidence(sources: Sources): Evidence {
  const { sessions, repository, diff, artifacts } = sources;
  const history = buildHistory(sessions, repository && slashed(repository.root), sources.rules ?? DEFAULT_RULES);
  markConfiguredRuns(history);
  const beganAt = beginning(sessions);
  const current = artifacts.filter(
    ({ content, modifiedAt }) => !isFromBefore(("ranAt" in content && content.ranAt) || modifiedAt, { beganAt }),
  );
  const reported = current.flatMap((artifact) => runOfArtifact(artifact, history.runs, history.end, history.root));
  const edited = editedFiles(history.edits, history.root);
  const inDiff = new Set(diff?.files.map((file) => file.path));
  const own = edited.filter((file) => !file.path.startsWith("/") && !inDiff.has(file.path));
  return {
    ...sources,
    ...history,
    runs: [...history.runs, ...reported].sort((a, b) => a.order - b.order),
    disk: repository && diskTimes(repository, sessions),
    lookups: { files: new Map(), commits: new Map() },
    edited,
    changed: diff?.whole ? diff.files : [...(diff?.files ?? []), ...own],
    hasWholeLog: sessions.some((session) => session.whole && session.hasResults),
    beganAt,
  };
}
