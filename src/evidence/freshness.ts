/** The one place that says whether evidence is still about the code as it stands. */
import { groupBy } from "../group-by.js";
import type { Difference, Session } from "../model/events.js";
import { requestOf } from "./actions/roles.js";
import type { Edit } from "./edits/edit.js";
import { languageOf, roleOf } from "./file-roles.js";
import type { History } from "./history.js";
import { firstAfter } from "./order.js";
import { baseName, checkoutOf, isScratch, isWithin, relativeTo, stemOf } from "./paths.js";
import { EVERYTHING } from "./runs/run.js";
import type { Step } from "./shell/step.js";
import { latestTimeOf } from "./staleness/disk.js";
import { cancelOut, isCosmetic, keepsValues } from "./staleness/harmless-edits.js";
import { couldAffect, type Observation } from "./staleness/relevance.js";

export { couldAffect, type Observation };

type PathTest = (path: string) => boolean;

export function observationAt(order: number, history: History): Observation {
  return { order, cwd: history.root, kind: "build", selection: EVERYTHING, languages: [], output: "" };
}

const unlogged = (history: History, origin: Edit["origin"], path: string): Edit => ({
  order: history.end,
  origin,
  operation: "update",
  ok: true,
  by: "shell",
  path,
});

/** A receipt knows what differs, so that any file that the run could have read counts. */
function differencesSince(seen: Observation, history: History, counts: PathTest): Edit[] | undefined {
  const { origin, changedSince } = seen.step?.event ?? {};
  if (!origin || !changedSince) return undefined;
  if (changedSince === "unnamed") return [{ ...unlogged(history, origin, history.top), filesUnknown: true }];
  const matters = ({ path, wasInput, isCommitted }: Difference): boolean =>
    counts(path) ||
    couldAffect(path, seen, history.top) ||
    (wasInput && !/^(?:docs|meta|ci|generated)$/.test(roleOf(path))) ||
    // Committed code is no build product, whatever its folder is called.
    (wasInput && isCommitted && roleOf(path) === "generated" && languageOf(path) !== undefined);
  return changedSince
    .filter((difference) => !history.rules.neverStale(difference.path) && matters(difference))
    .map(({ path }) => unlogged(history, origin, `${history.top}/${path}`));
}

function savedSince(seen: Observation, history: History, counts: PathTest): Edit[] {
  const { disk, top, rules } = history;
  const time = disk && latestTimeOf(seen, disk);
  if (!disk || time === undefined) return [];
  const mayHaveMadeBase = (): boolean =>
    history.steps.some((step) => step.order > seen.order && step.program === "git");
  if (time < (disk.baseAt ?? 0) && !mayHaveMadeBase())
    return [
      {
        ...unlogged(history, { file: "git", line: 1 }, top),
        filesUnknown: true,
        by: "git",
        command: "the base commit",
      },
    ];
  return disk.savedUnseen
    .filter(({ path, at }) => at > time && !rules.neverStale(path) && (counts(path) || couldAffect(path, seen, top)))
    .map(({ path }) => unlogged(history, { file: path, line: 1 }, `${top}/${path}`));
}

const editsByFile = new WeakMap<Edit[], Edit[][]>();

/** The edits of each file, oldest first, with the file that was edited last at the front. */
function filesOf({ edits }: History): Edit[][] {
  const files =
    editsByFile.get(edits) ??
    [
      ...groupBy(
        edits.filter((edit) => edit.ok && edit.by !== "output"),
        ({ path }) => path,
      ).values(),
    ].sort((a, b) => (b.at(-1)?.order ?? 0) - (a.at(-1)?.order ?? 0));
  editsByFile.set(edits, files);
  return files;
}

/**
 * Work in a worktree goes on in the main checkout once it is merged, so edits in either count. So do this turn's
 * edits there, for a run that an earlier turn made somewhere else.
 */
function projectOf(edit: Edit, seen: Observation, { root, turnStart }: History): string {
  const own = checkoutOf(seen.cwd, root);
  const hasMovedOn = seen.order < turnStart && turnStart < edit.order;
  return (isWithin(root, own) || hasMovedOn) && !isWithin(own, edit.path) ? root : own;
}

function matters(edit: Edit, seen: Observation, history: History, counts: PathTest): boolean {
  const own = checkoutOf(seen.cwd, history.root);
  const project = projectOf(edit, seen, history);
  if (!isWithin(project, edit.path) || (isScratch(edit.path) && !isScratch(`${project}/`))) return false;
  if (edit.filesUnknown) return true;
  const [path, fromTop] = [relativeTo(project, edit.path), relativeTo(history.top, edit.path)];
  // What a command deletes, other than code and its settings, is what an earlier command left behind.
  const isCleanUp =
    edit.operation === "delete" &&
    languageOf(path) === undefined &&
    (edit.by === "shell" || !baseName(path).includes("."));
  const isCleared = isCleanUp && !/^(?:src|lib|app)\//.test(path);
  if (isCleared || /\.(?:bak|orig|tmp|pid|(?:db|sqlite3?)(?:-\w+)?)$/.test(path) || history.rules.neverStale(fromTop))
    return false;
  const there = project === own ? seen : { ...seen, cwd: `${project}${seen.cwd.slice(own.length)}` };
  return couldAffect(path, there, project) || counts(fromTop);
}

/** A linter or type checker named the file, the edit kept every value in it, and the same check then passed. */
function isLintFix(edit: Edit, { kind }: Observation, { runs }: History): boolean {
  if ((kind !== "test" && kind !== "build") || !keepsValues(edit)) return false;
  const next = firstAfter(runs, edit.order);
  const before = runs
    .slice(Math.max(0, next - 8), next)
    .findLast((run) => /^(?:lint|typecheck)$/.test(run.kind) && run.result === "failed");
  return (
    before?.output.includes(baseName(edit.path)) === true &&
    runs.slice(next, next + 20).some((run) => run.kind === before.kind && run.result === "passed")
  );
}

/** Files that a framework or compiler finds by their place. */
const LOADED_BY_NAME = /(?:migrations?|plugins?|routes|pages|app|commands)\/|(?:__init__\.py|build\.rs)$/;

/** In these languages a new module runs only once an older file imports it, and that takes an edit of its own. */
function isUnusedModule([first]: Edit[], { kind, order }: Observation, { edits, root }: History): boolean {
  if (kind !== "test" || first?.operation !== "add" || first.order < order) return false;
  const path = relativeTo(root, first.path);
  const stem = stemOf(path);
  return (
    /\.(?:[cm]?[jt]sx?|py|rs)$/.test(path) &&
    roleOf(path) === "source" &&
    !LOADED_BY_NAME.test(path) &&
    !edits.some((edit) => edit.path !== first.path && edit.order < order && edit.added?.includes(stem))
  );
}

/** When the work's branch was merged or left. What git brings in after that is other work, or the same again. */
function leftBranchAt(order: number, history: History): number {
  const exits = exitsFromBranch.get(history.steps) ?? history.steps.filter(leavesBranch);
  exitsFromBranch.set(history.steps, exits);
  return exits[firstAfter(exits, order)]?.order ?? Infinity;
}

const exitsFromBranch = new WeakMap<Step[], Step[]>();

const leavesBranch = (step: Step): boolean =>
  step.status !== "failed" &&
  /^(?:git (?:checkout|switch) (?:main|master|develop|dev|trunk)$|gh pr merge)/.test(requestOf(step));

/** Of one file's edits, those between the two places in the history whose effect remains. */
function lasting(edits: Edit[], from: number, until: number, kind: Observation["kind"]): Edit[] {
  const start = firstAfter(edits, from);
  const lastBefore = edits[start - 1]?.order ?? 0;
  const between = edits.slice(start).filter((edit) => edit.order < until);
  const undoesAll = ({ restoresTo }: Edit, index: number): boolean =>
    index > 0 && restoresTo !== undefined && restoresTo >= lastBefore && restoresTo <= (between[0]?.order ?? 0);
  const left = between.slice(between.findLastIndex(undoesAll) + 1);
  return cancelOut(left) ? [] : left.filter((edit) => !isCosmetic(edit, kind));
}

/**
 * The edits made after `seen`, and before `until`, that could change its result.
 * `counts` tells further paths that could, named from the repository's root.
 */
export function editsSince(
  seen: Observation,
  history: History,
  until: number = history.end,
  counts: PathTest = () => false,
): Edit[] {
  const isUntilNow = until === history.end;
  const differences = isUntilNow ? differencesSince(seen, history, counts) : undefined;
  if (differences) return differences;
  const from = seen.builtAt ?? seen.order;
  const logged: Edit[] = [];
  for (const edits of filesOf(history)) {
    const last = edits.at(-1) as Edit;
    if (last.order <= from) break;
    if (matters(last, seen, history, counts) && !isUnusedModule(edits, seen, history))
      logged.push(...lasting(edits, from, until, seen.kind));
  }
  const left = leftBranchAt(from, history);
  const own = logged
    .filter((edit) => (edit.by !== "git" || edit.order < left) && !isLintFix(edit, seen, history))
    .sort((a, b) => a.order - b.order);
  return [...own, ...(isUntilNow ? savedSince(seen, history, counts) : [])];
}

/** The same answer as an empty `editsSince`, without going through a long history. */
export function isFresh(seen: Observation, history: History): boolean {
  const isStaledBy = (edits: Edit[]): boolean => {
    const last = edits.at(-1) as Edit;
    const isLongSince =
      (edits.at(-60)?.order ?? 0) > seen.order && last.operation !== "delete" && last.restoresTo === undefined;
    return (
      last.order > seen.order &&
      last.by !== "git" &&
      edits[0]?.operation !== "add" &&
      !keepsValues(last) &&
      matters(last, seen, history, () => false) &&
      ((isLongSince && !isCosmetic(last, seen.kind)) || lasting(edits, seen.order, history.end, seen.kind).length > 0)
    );
  };
  const isPlainlyStale = !seen.step?.event.changedSince && filesOf(history).slice(0, 20).some(isStaledBy);
  return !isPlainlyStale && editsSince(seen, history).length === 0;
}

/** A plain log may hold runs and no edits, and then says nothing of when files changed. */
export function isFreshnessKnown(seen: Observation, evidence: History & { sessions: Session[] }): boolean {
  return (
    seen.step?.event.changedSince !== undefined ||
    evidence.edits.some((edit) => edit.by !== "output") ||
    evidence.sessions.some((session) => session.kind === "transcript")
  );
}
