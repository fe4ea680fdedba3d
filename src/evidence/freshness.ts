import type { Difference, Session } from "../model/events.js";
import type { Edit } from "./edits/edit.js";
import { languageOf, onlyCommentsDiffer, roleOf } from "./file-roles.js";
import type { History } from "./history.js";
import { baseName, isScratch, isWithin, means, packageOf, relativeTo, stemOf } from "./paths.js";
import { EVERYTHING, type Run } from "./runs/run.js";

/** Evidence that edits can make stale: a run, or an observation of the running program. */
export type Observation = Pick<Run, "order" | "cwd" | "kind" | "selection" | "languages" | "output" | "step">;

export function observationAt(order: number, history: History): Observation {
  return { order, cwd: history.root, kind: "build", selection: EVERYTHING, languages: [], output: "" };
}

const SIDE_FOLDER = /^(?:scripts?|examples?|bench(?:es|marks?)?|tools|docs?)\//;
const CHECK_CONFIG: Record<string, RegExp> = {
  lint: /eslint|prettier|biome|ruff|golangci|clippy|rustfmt|rubocop|flake8|stylelint|editorconfig|pre-commit/i,
  test: /jest|vitest|pytest|playwright|mocha|phpunit|\.c8rc|nycrc|coveragerc|rspec/i,
};

/** Linters of one sort of file. */
const READS_ONLY = new Map(
  Object.entries({
    buf: /\.proto$|buf\.ya?ml$/,
    helm: /\.(?:ya?ml|tpl)$/,
    yamllint: /\.ya?ml$/,
    actionlint: /\.github\/workflows\//,
    hadolint: /(?:Docker|Container)file/,
    markdownlint: /\.md$/,
    "markdownlint-cli2": /\.md$/,
    stylelint: /\.(?:s?css|sass|less|vue|svelte)$/,
    sqlfluff: /\.sql$/,
    terraform: /\.tf(?:vars)?$/,
    tofu: /\.tf(?:vars)?$/,
    tflint: /\.tf$/,
  }),
);

function inOtherPackage(path: string, seen: Observation, root: string): boolean {
  const own = packageOf(path);
  const here = relativeTo(root, seen.cwd);
  if (seen.selection.packages.length > 0 && own)
    return !seen.selection.packages.some(
      (name) => name.includes(baseName(own)) || baseName(own).includes(baseName(name)),
    );
  const places =
    seen.selection.paths.length > 0
      ? seen.selection.paths.map((selected) => packageOf(`${here}/${selected}`))
      : [packageOf(here)];
  if (own && places.every((place) => place !== undefined && place !== own)) return true;
  // `frontend/` and `backend/` beside each other are separate projects.
  return (
    seen.cwd !== root &&
    isWithin(root, seen.cwd) &&
    !own &&
    path.includes("/") &&
    path.split("/")[0] !== here.split("/")[0]
  );
}

/** Whether this file, named from the project's root, could change the result. */
export function couldAffect(path: string, seen: Observation, root: string): boolean {
  const role = roleOf(path);
  const language = languageOf(path);
  const { kind, selection } = seen;
  const isSelected = selection.paths.some((selected) => means(selected, path));
  const onlyReads = kind === "lint" ? READS_ONLY.get(seen.step?.program ?? "") : undefined;
  if (onlyReads) return onlyReads.test(path);
  if (role === "docs" || role === "meta" || role === "ci" || role === "generated" || role === "asset") return false;
  if (
    language &&
    seen.languages.length > 0 &&
    !seen.languages.includes(language) &&
    !seen.languages.includes("shell") &&
    !seen.languages.includes("other")
  )
    return false;
  if (inOtherPackage(path, seen, root) || /^\.[\w-]+\//.test(path)) return false;
  if (role === "source" && !language && !isSelected)
    return kind !== "typecheck" && /(?:^|\/)(?:src|lib|app|bin|templates?|views|tests?)\//.test(path);
  if (role === "config") {
    const owner = Object.keys(CHECK_CONFIG).find((name) => CHECK_CONFIG[name]?.test(baseName(path)));
    return owner ? owner === kind || kind === "check" : language !== undefined;
  }
  if (role === "data")
    return (
      kind !== "lint" &&
      kind !== "typecheck" &&
      /(?:^|\/)(?:src|lib|app|tests?|spec|fixtures?|testdata|config|migrations|__snapshots__)\//.test(path)
    );
  if (role === "manifest" || role === "lockfile") return kind !== "lint";
  if (kind === "lint" || kind === "typecheck") return selection.paths.length === 0 || isSelected;
  if (role === "test")
    return (
      kind !== "build" &&
      (selection.paths.length === 0 ||
        isSelected ||
        !/[._-](?:test|spec)\.|(?:^|\/)test_/.test(path) ||
        selection.paths.some((selected) => path.includes(selected)))
    );
  return !SIDE_FOLDER.test(path) || isSelected || seen.output.includes(stemOf(path));
}

function cancelOut(edits: Edit[]): boolean {
  const [first, last] = [edits[0], edits.at(-1)];
  if ((first?.operation === "add" || first?.operation === "write") && last?.operation === "delete") return true;
  if (edits.some((edit) => edit.operation !== "update" || (edit.added === undefined && edit.removed === undefined)))
    return false;
  const sorted = (texts: (string | undefined)[]): string =>
    texts
      .flatMap((text) => text?.split("\n") ?? [])
      .filter((line) => line.trim() !== "")
      .sort()
      .join("\n");
  return edits.length > 1 && sorted(edits.map((edit) => edit.added)) === sorted(edits.map((edit) => edit.removed));
}

function isCosmetic(edit: Edit): boolean {
  if (edit.added === undefined && edit.removed === undefined) return false;
  const [removed, added] = [edit.removed ?? "", edit.added ?? ""];
  if (edit.operation !== "update") return edit.operation === "write" && added === "" && edit.removed === "";
  const onlyVersion =
    roleOf(edit.path) === "manifest" &&
    `${removed}\n${added}`.split("\n").every((line) => /^\s*(?:"?(?:version|description)"? ?[:=].*)?$/.test(line));
  return onlyVersion || onlyCommentsDiffer(edit.path, removed, added);
}

function isInProject(edit: Edit, seen: Observation, root: string): boolean {
  const project = isWithin(root, seen.cwd) ? root : seen.cwd;
  return isWithin(project, edit.path) && (!isScratch(edit.path) || isScratch(`${project}/`));
}

/** A receipt knows what differs, so that any file that the run could have read counts. */
function differencesSince(seen: Observation, history: History, counts: PathTest): Edit[] | undefined {
  const { origin, changedSince } = seen.step?.event ?? {};
  if (!origin || !changedSince) return undefined;
  const edit = { order: history.end, origin, operation: "update", ok: true, by: "shell" } as const;
  if (changedSince === "unnamed") return [{ ...edit, path: history.top, filesUnknown: true }];
  const matters = ({ path, wasInput, isCommitted }: Difference): boolean =>
    counts(path) ||
    couldAffect(path, seen, history.top) ||
    (wasInput && !/^(?:docs|meta|ci|generated)$/.test(roleOf(path))) ||
    // Committed code is no build product, whatever its folder is called.
    (wasInput && isCommitted && roleOf(path) === "generated" && languageOf(path) !== undefined);
  return changedSince
    .filter((difference) => !history.rules.neverStale(difference.path) && matters(difference))
    .map(({ path }) => ({ ...edit, path: `${history.top}/${path}` }));
}

type PathTest = (path: string) => boolean;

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
  const differences = until === history.end ? differencesSince(seen, history, counts) : undefined;
  if (differences) return differences;
  const byPath = new Map<string, Edit[]>();
  const project = isWithin(history.root, seen.cwd) ? history.root : seen.cwd;
  const start = history.edits.findLastIndex((edit) => edit.order <= seen.order) + 1;
  for (const edit of history.edits.slice(start)) {
    if (edit.order >= until) break;
    if (!edit.ok || edit.by === "output" || !isInProject(edit, seen, history.root)) continue;
    const path = relativeTo(project, edit.path);
    const isStray = !baseName(path).includes(".") && !path.includes("/") && edit.operation === "delete";
    const fromTop = relativeTo(history.top, edit.path);
    const isIdle = isStray || /\.(?:bak|orig|tmp)$/.test(path) || history.rules.neverStale(fromTop);
    if (!edit.filesUnknown && (isIdle || !(couldAffect(path, seen, project) || counts(fromTop)))) continue;
    const earlier = byPath.get(edit.path) ?? [];
    const { restoresTo } = edit;
    const undoesAll =
      restoresTo !== undefined &&
      !history.edits.some(
        (other) => other.path === edit.path && other.ok && other.order > restoresTo && other.order <= seen.order,
      );
    byPath.set(
      edit.path,
      undoesAll && earlier.length > 0 && restoresTo <= (earlier[0]?.order ?? 0) ? [] : [...earlier, edit],
    );
  }
  return [...byPath.values()]
    .filter((edits) => !cancelOut(edits))
    .flatMap((edits) => edits.filter((edit) => !isCosmetic(edit)))
    .sort((a, b) => a.order - b.order);
}

/** A plain log may hold runs and no edits, and then says nothing of when files changed. */
export function isFreshnessKnown(seen: Observation, evidence: History & { sessions: Session[] }): boolean {
  return (
    seen.step?.event.changedSince !== undefined ||
    evidence.edits.some((edit) => edit.by !== "output") ||
    evidence.sessions.some((session) => session.kind === "transcript")
  );
}
