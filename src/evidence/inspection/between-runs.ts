/** What only the order of runs and edits can show. */
import { groupBy } from "../../group-by.js";
import type { ChangedFile } from "../../model/changes.js";
import { conversationOf } from "../conversation.js";
import type { Edit } from "../edits/edit.js";
import { editedFiles } from "../edits/edited-files.js";
import { roleOf } from "../file-roles.js";
import type { Evidence } from "../index.js";
import { baseName, relativeTo } from "../paths.js";
import { identityOf, type Run, totalCounts } from "../runs/run.js";
import { isSnapshot } from "./comparison/snapshots.js";
import { changesMention, netLines, subtract } from "./views.js";
import type { Weakening } from "./weakening.js";
import { findWeakenings, holdsTests, textsOfTests } from "./weakenings.js";

const keyOf = ({ path, how, before, detail }: Weakening): string => [baseName(path), how, before ?? detail].join("\0");

/** The place in the history where the work that the summary reports on begins. */
function startOfWork(evidence: Evidence): number {
  const origins = new Set(conversationOf(evidence).events?.map(({ origin }) => origin));
  const isFirstTurn =
    origins.size === 0 || evidence.sessions.some(({ events }) => events[0] && origins.has(events[0].origin));
  if (isFirstTurn) return 0;
  const firstEdit = evidence.edits.find(({ origin }) => origins.has(origin));
  const firstStep = evidence.steps.find(({ event }) => origins.has(event.origin));
  return Math.min(firstEdit?.order ?? evidence.end, firstStep?.order ?? evidence.end);
}

/** What only a transcript tells, and an earlier turn did, was that turn's to report. A diff is judged whole. */
function inPresentWork(start: number, evidence: Evidence, seenOfTests: () => string[]): Weakening[] {
  const { changed, edits, root, diff } = evidence;
  if (start === 0) return findWeakenings(changed, seenOfTests);
  const inDiff = new Set(diff?.files.map(({ path }) => path));
  const editedSince = new Set(edits.filter(({ order }) => order >= start).map(({ path }) => relativeTo(root, path)));
  const isPresent = ({ path }: { path: string }): boolean => inDiff.has(path) || editedSince.has(path);
  const newIn = (isWanted: (file: ChangedFile) => boolean): Weakening[] => {
    const others = (): string[] => changed.filter((file) => !isWanted(file) && holdsTests(file)).flatMap(textsOfTests);
    const found = findWeakenings(changed.filter(isWanted), () => [...others(), ...seenOfTests()]);
    if (found.length === 0) return found;
    const earlier = editedFiles(
      edits.filter(({ order }) => order < start),
      root,
    );
    const told = findWeakenings(earlier.filter((file) => !inDiff.has(file.path) && isWanted(file)));
    return subtract(found, told, keyOf).filter(isPresent);
  };
  // A long session's other files can only excuse what these show, so they are read only where there is something.
  return newIn(isPresent).length > 0 ? newIn(() => true) : [];
}

/** The weakenings in the change, and those that the log adds. */
export function weakeningsIn(evidence: Evidence): Weakening[] {
  const start = startOfWork(evidence);
  const runs = evidence.runs.filter((run) => run.kind === "test" && !run.remote && !run.stashed && run.order >= start);
  const inChange = inPresentWork(start, evidence, () => passagesOfTests(evidence, runs));
  const turns = turnsToGreen(evidence, runs);
  const bent = new Map(
    turns.flatMap(({ files, between }) => findWeakenings(files).map((found) => [keyOf(found), { ...found, between }])),
  );
  // Where a log names the edited file and holds no text, the diff tells what the edit was.
  const unread = new Map(
    turns.flatMap(({ files, between }) => files.filter(({ opaque }) => opaque).map(({ path }) => [path, between])),
  );
  const known = new Set(inChange.map(keyOf));
  const all = [
    ...inChange.map((found) => ({ ...found, between: bent.get(keyOf(found))?.between ?? unread.get(found.path) })),
    ...[...bent.values()].filter((found) => !known.has(keyOf(found)) && isStillVoid(found, evidence)),
  ];
  const isExplained = all.some(({ affects, how }) => affects.includes("test") && how !== "expectation");
  return [
    ...all.filter(({ between }) => between),
    ...all.filter(({ between }) => !between),
    ...(isExplained ? [] : shrunkSuites(evidence, runs)),
  ];
}

const PASSAGE_LINES = 12;

/** What failing runs printed, and test files that were read, in overlapping passages. */
function passagesOfTests({ calls }: Evidence, runs: Run[]): string[] {
  const texts = [
    ...runs.filter(({ result }) => result === "failed").slice(-10),
    ...calls
      .flatMap(({ event }) =>
        event.type === "tool" && event.readsFile && roleOf(event.readsFile) === "test" ? event : [],
      )
      .slice(-20),
  ];
  return texts.flatMap(({ output }) => {
    const lines = output.split("\n", 2000);
    return lines.flatMap((_line, index) =>
      index % 4 === 0 ? lines.slice(index, index + PASSAGE_LINES).join("\n") : [],
    );
  });
}

/** Edits to tests between a failing run and a passing one, where nothing else was edited. */
function turnsToGreen({ edits, root }: Evidence, runs: Run[]): { files: ChangedFile[]; between: [Run, Run] }[] {
  const ended = runs.filter(({ result }) => result === "passed" || result === "failed");
  if (!ended.some(hasFailingTest)) return [];
  const counted = edits.filter(
    ({ ok, by, path }) => ok && by !== "output" && !/^(?:docs|meta|generated)$/.test(roleOf(path)),
  );
  let next = 0;
  return ended.flatMap((run, index) => {
    const from = next;
    while ((counted[next]?.order ?? Infinity) < run.order) next++;
    const [red, since] = [ended[index - 1], counted.slice(from, next)];
    if (!red || !hasFailingTest(red) || run.result !== "passed" || since.some(({ filesUnknown }) => filesUnknown))
      return [];
    const files = editedFiles(since, root);
    const between: [Run, Run] = [red, run];
    const isOnlyTests = files.every((file) => holdsTests(file) || isSnapshot(file.path));
    return isOnlyTests ? [{ files, between }] : [];
  });
}

function hasFailingTest({ result, reports }: Run): boolean {
  return result === "failed" && reports.some(({ counts, failures }) => counts.failed || failures.length > 0);
}

/** A test that the work itself wrote may be corrected freely, but not made unable to fail. */
function isStillVoid({ how, after, path }: Weakening, { changed }: Evidence): boolean {
  const file = changed.find((one) => one.path.endsWith(path) || path.endsWith(one.path));
  if (how !== "gutted" || !after || !file || file.status === "deleted") return false;
  return netLines(file, "after").some(({ bare }) => bare.trim() === after);
}

function testsRun(run: Run): number | undefined {
  const { passed, failed = 0 } = totalCounts(run.reports);
  const isWhole =
    !run.step?.event.lost && !(run.step?.filters.length && run.reports.some(({ failuresApart }) => failuresApart));
  return isWhole && passed !== undefined ? passed + failed : undefined;
}

/** The same command runs fewer tests than it did at first, and the change takes none away. */
function shrunkSuites({ changed, diff, edits, gaps }: Evidence, runs: Run[]): Weakening[] {
  const takesTests = changed.some(
    (file) =>
      holdsTests(file) &&
      (file.opaque ||
        file.status === "deleted" ||
        netLines(file, "before").length > 0 ||
        changesMention(file, /skip|ignore|disable/i)),
  );
  if (takesTests || (!diff && edits.length === 0)) return [];
  const suites = groupBy(
    runs.filter((run) => testsRun(run) !== undefined),
    (run) => `${identityOf(run)} ${run.command}`,
  );
  return [...suites.values()].flatMap((same): Weakening[] => {
    const [first, last] = [same[0], same.at(-1)];
    if (!first || last?.result !== "passed") return [];
    const [was = 0, is = 0] = [testsRun(first), testsRun(last)];
    const isBetween = ({ order }: { order: number }): boolean => order > first.order && order < last.order;
    const isUnseen = (edit: Edit): boolean => edit.by === "git" || (!diff?.whole && edit.filesUnknown === true);
    if (is >= was || gaps.some(isBetween) || edits.some((edit) => isBetween(edit) && isUnseen(edit))) return [];
    const detail = `ran ${was} tests at first and ${is} in the end, and the change removes none`;
    return [
      {
        how: "shrunk",
        affects: ["test"],
        path: last.command || "the test run",
        line: 0,
        detail,
        between: [first, last],
      },
    ];
  });
}
