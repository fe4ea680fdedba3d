import { languageOf, roleOf } from "../../evidence/file-roles.js";
import type { Weakening } from "../../evidence/inspection/index.js";
import { baseName, stemOf } from "../../evidence/paths.js";
import { groupBy } from "../../group-by.js";
import type { Admission } from "../../model/admission.js";
import type { Citation, Finding } from "../../model/report.js";
import { code, shortened } from "../../text/quoting.js";
import { citeRun } from "../citations.js";
import type { AuditContext } from "../verdict.js";
import { finding } from "./finding.js";

function covers({ general, names }: Admission, { how, subject, path }: Weakening): boolean {
  const isInTest = roleOf(path) !== "source";
  const isNamed = (name: string): boolean =>
    name === subject ||
    (isInTest && (baseName(name) === baseName(path) || (how === "deleted" && name === stemOf(path))));
  // Owning up to a change in one test file says nothing of another.
  const namesOtherTests =
    names.some((name) => /\.\w+$/.test(name) && roleOf(name) === "test") && roleOf(path) === "test";
  if (general) return !namesOtherTests || names.some(isNamed);
  // In "updated `total` in `cart.ts`" the name is the function's, even if a test bears it too.
  const isOfCode = isInTest && !namesOtherTests && names.some((name) => languageOf(name) && roleOf(name) === "source");
  return (
    !isOfCode &&
    names.some((name) => name === subject || (roleOf(path) !== "config" && how !== "skipped" && isNamed(name)))
  );
}

/** Those that the summary does not own up to. */
export function notAdmitted(weakenings: Weakening[], admissions: Admission[]): Weakening[] {
  const byKind = groupBy(admissions, ({ kind }) => kind);
  return weakenings.filter(
    (weakening) => !byKind.get(weakening.how)?.some((admission) => covers(admission, weakening)),
  );
}

const LONGEST_LINE = 100;

/** Two long lines are shown from just before where they differ. */
function fromDifference(before: string, after: string): [string, string] {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = before.lastIndexOf(" ", same - 25);
  const isFar = same > LONGEST_LINE - 30 && start > 0;
  return isFar ? [`…${before.slice(start)}`, `…${after.slice(start)}`] : [before, after];
}

function linesOf({ before, after }: Weakening): string {
  if (before === undefined || after === undefined) return (before ?? after) ? `: ${code(before ?? after ?? "")}` : "";
  const [was, is] = fromDifference(before, after);
  return `: ${code(was)} became ${code(is)}`;
}

function citationOf({ path, line, detail, before, after }: Weakening): Citation {
  const lines = [before && `- ${shortened(before, 400)}`, after && `+ ${shortened(after, 400)}`];
  return { file: path, line: line || undefined, detail, excerpt: lines.filter(Boolean).join("\n") || undefined };
}

/** One finding for the weakenings of one kind in one test. */
function findingOf([first, ...others]: [Weakening, ...Weakening[]]): Finding {
  const { how, path, line, detail, between } = first;
  const runs = between?.map(citeRun) ?? [];
  if (how === "shrunk") return finding("check_weakened", `${code(path)} ${detail}`, runs);
  const more = others.length > 0 ? ` (and ${others.length} more)` : "";
  const timing = between
    ? ". The tests failed before this edit and passed after it, with no edit to the source in between"
    : "";
  return finding(
    how === "expectation" ? "expectation_changed" : "check_weakened",
    `${code(line ? `${path}:${line}` : path)} ${detail}${linesOf(first)}${more}${timing}`,
    [...[first, ...others.slice(0, 4)].map(citationOf), ...runs],
  );
}

function findingsOf(weakenings: Weakening[]): Finding[] {
  const alike = groupBy(weakenings, ({ path, detail }) => `${path}\0${detail}`);
  return [...alike.values()].flatMap(([first, ...others]) => (first ? findingOf([first, ...others]) : []));
}

export function weakenedChecks({ weakenings, changedExpectations }: AuditContext): Finding[] {
  return findingsOf([...weakenings, ...changedExpectations]);
}
