import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { countAddedTests } from "../../evidence/inspection/index.js";
import { baseName, means, stemOf } from "../../evidence/paths.js";
import { isOpaque, onlyReads } from "../../evidence/shell/programs.js";
import type { Step } from "../../evidence/shell/step.js";
import type { ChangedFile } from "../../model/changes.js";
import type { ChangeClaim, PathMention } from "../../model/claim.js";
import { citeFile, code, listed } from "../citations.js";
import { needsConfirmation, readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { changedAt, doubtAboutChange, holds, identifierOf, readDiff, textOf } from "./changed-files.js";
import { commandLine, onStep } from "./steps.js";

function found(files: ChangedFile[], symbol?: string): Verdict {
  const paths = [...new Set(files.map((file) => file.path))];
  const explanation = symbol ? `${code(symbol)} is in the change to ${listed(paths)}` : `${listed(paths)} changed`;
  return {
    reason: "change_found",
    explanation,
    evidence: files.slice(0, 5).map((file) => citeFile(file, symbol && identifierOf(symbol))),
    files: paths,
  };
}

/** A command that writes this file without naming it: a generator that says so, or an install for a lock file. */
function generatorOf(path: string, evidence: Evidence): Step | undefined {
  const name = baseName(path);
  const saysSo = (line: string): boolean =>
    line.includes(name) && /generat|wrote|writ(?:ten|ing)|creat|updat|saved|format|fixed/i.test(line);
  return evidence.steps.findLast((step) => {
    if (step.status === "failed" || step.status === "skipped" || onlyReads(step)) return false;
    if (roleOf(path) === "lockfile")
      return /^(?:npm|pnpm|yarn|bun|uv|poetry|cargo|go|bundle|composer) (?:i|install|add|remove|update|lock|sync|get|mod|build|check|test)\b/.test(
        commandLine(step),
      );
    return isOpaque(step) && step.event.output.includes(name) && step.event.output.split("\n").some(saysSo);
  });
}

function missingPath({ path }: PathMention, evidence: Evidence): Verdict {
  const attempt = evidence.edits.findLast((edit) => !edit.ok && means(path, edit.path));
  if (attempt) {
    const cited = [{ ...attempt.origin, detail: attempt.error ?? "the edit did not succeed" }];
    if (attempt.denied)
      return {
        reason: "attempt_blocked",
        explanation: `the edit of ${code(path)} was denied`,
        evidence: cited,
        next: needsConfirmation("Ask whether that file may be edited"),
      };
    return {
      reason: "edit_failed",
      explanation: `the edit of ${code(path)} failed, and no other was made`,
      evidence: cited,
      next: readDiff(evidence, [path]),
    };
  }
  const writer = evidence.diff?.whole ? undefined : generatorOf(path, evidence);
  if (writer) return onStep(writer, "change_found", `wrote ${code(path)}`);
  const namesake = evidence.changed.find((file) => stemOf(file.path) === stemOf(path));
  const hint = namesake ? `; ${code(namesake.path)} is` : "";
  return (
    doubtAboutChange(evidence, code(path)) ?? {
      reason: "not_in_change",
      explanation: `${code(path)} is not in the change${hint}`,
      next: readDiff(evidence, [path]),
    }
  );
}

/** A file that is there though called deleted, or was there though called new. */
function wrongOperation(claim: ChangeClaim, evidence: Evidence): Verdict | undefined {
  for (const { path } of claim.anchors.paths.filter((mention) => mention.role === "subject")) {
    const files = changedAt(path, evidence);
    const isCertain = evidence.diff?.whole === true && files.length > 0;
    const onDisk = evidence.lookups.files.get(path)?.find((file) => file.path === path.replace(/^\.\//, ""));
    const remains =
      (isCertain && files.every((file) => file.status === "modified" || file.status === "added")) ||
      (onDisk !== undefined && !onDisk.isDirectory);
    const stood = isCertain && files.every((file) => file.status === "modified") && !path.endsWith("/");
    const problem =
      claim.operation === "delete" && remains
        ? "is still there"
        : claim.operation === "create" && stood
          ? "was already there, and was only edited"
          : undefined;
    if (problem)
      return {
        reason: "change_differs",
        explanation: `${code(path)} ${problem}`,
        evidence: files.map((file) => citeFile(file)),
        files: files.map((file) => file.path),
        next: readDiff(evidence, [path]),
      };
  }
  return undefined;
}

function wrongTestCount(claim: ChangeClaim, files: ChangedFile[], evidence: Evidence): Verdict | undefined {
  if (claim.addedTests === undefined || !evidence.diff?.whole) return undefined;
  const counted = (files.length > 0 ? files : evidence.changed).filter((file) => !file.opaque).map(countAddedTests);
  const added = counted.reduce((sum, count) => sum + count.added.length, 0);
  const isUnreadable = added === 0 && evidence.changed.some((file) => roleOf(file.path) === "test");
  if (added >= claim.addedTests || isUnreadable || counted.some((count) => !count.exact)) return undefined;
  return {
    ...found(files),
    reason: "number_differs",
    explanation: `the change adds ${added} tests, and the summary says ${claim.addedTests}`,
    next: readDiff(evidence),
  };
}

/** A symbol that is said to be new, where the change's text is known and nowhere holds it. */
function missingSymbol(claim: ChangeClaim, files: ChangedFile[], evidence: Evidence): Verdict | undefined {
  const pools = [files, evidence.changed, evidence.diff?.whole ? [] : evidence.shownByGit];
  const shows = (file: ChangedFile, name: string): boolean =>
    holds(file, name) || file.path.toLowerCase().includes(identifierOf(name).toLowerCase());
  const symbol = claim.addedSymbols.find(
    (name) => /^[\w$.:#]{3,}(?:\(.*\))?$/.test(name) && !pools.some((pool) => pool.some((file) => shows(file, name))),
  );
  const isReadable = (files.length > 0 ? files : evidence.changed).every((file) => !file.opaque);
  if (symbol === undefined || !isReadable) return undefined;
  const where = files.length > 0 ? `${listed(files.map((file) => file.path))} changed, but ` : "";
  const next = readOnly("Search for the symbol", ["git", "grep", "-nF", "-e", identifierOf(symbol)]);
  const verdict: Verdict = {
    ...found(files),
    reason: files.length > 0 && !evidence.diff?.whole ? "some_changes_missing" : "not_in_change",
    explanation: `${where}${code(symbol)} is on no line of the change`,
    next,
  };
  return doubtAboutChange(evidence, code(symbol)) ?? verdict;
}

function bySymbols(claim: ChangeClaim, evidence: Evidence): Verdict {
  const names = [
    ...claim.anchors.symbols,
    ...claim.anchors.quotes,
    ...claim.anchors.commands,
    ...claim.anchors.paths.map(({ path }) => path),
  ];
  const pool = evidence.diff?.whole
    ? evidence.changed
    : [...evidence.edited, ...evidence.changed, ...evidence.shownByGit];
  for (const name of names) {
    const isNamedAfterIt = (file: ChangedFile): boolean =>
      stemOf(file.path).replace(/\W|_/g, "").toLowerCase() === name.replace(/\W|_/g, "").toLowerCase();
    const exact = pool.filter((file) => textOf(file).includes(name) || isNamedAfterIt(file));
    const files = exact.length > 0 ? exact : pool.filter((file) => holds(file, name));
    if (files.length > 0) return found([...new Map(files.map((file) => [file.path, file])).values()], name);
  }
  if (claim.addedTests !== undefined || /\b(?:added|wrote|updated)\b.{0,30}\btests?\b/i.test(claim.text)) {
    const tests = evidence.changed.filter((file) => roleOf(file.path) === "test");
    if (tests.length > 0) return found(tests);
  }
  const [name] = names;
  if (name === undefined) return { reason: "nothing_to_look_for", explanation: "it names no file or symbol" };
  const doubt = doubtAboutChange(evidence, code(name));
  return (
    doubt ?? {
      reason: "no_matching_evidence",
      explanation: `${code(name)} is not on or near a changed line, and may only be context`,
      next: readDiff(evidence),
    }
  );
}

export function judgeChange(claim: ChangeClaim, { evidence }: AuditContext): Verdict {
  const located = claim.anchors.paths.map((mention) => ({ mention, files: changedAt(mention.path, evidence) }));
  const files = [...new Set(located.flatMap((entry) => entry.files))];
  const isContent = ({ path, role }: PathMention): boolean =>
    (role === "place" || /^(?:add|remov|delet|drop)/i.test(claim.text.replace(/^\W+|^I /, ""))) &&
    claim.operation !== "delete" &&
    (files.length > 0 || role === "subject") &&
    (files.length > 0 ? files : evidence.changed).some((file) => textOf(file).includes(path));
  const missing = located
    .filter((entry) => entry.files.length === 0 && entry.mention.role && !isContent(entry.mention))
    .map((entry) => entry.mention);
  const wrong = wrongOperation(claim, evidence) ?? wrongTestCount(claim, files, evidence);
  if (wrong) return wrong;
  const [first] = missing;
  if (first) {
    const verdict = missingPath(first, evidence);
    if (files.length === 0 || verdict.reason !== "not_in_change") return verdict;
    const explanation = `${found(files).explanation}, but ${listed(missing.map(({ path }) => path))} did not`;
    return { ...found(files), reason: "some_changes_missing", explanation, next: verdict.next };
  }
  const symbol = claim.anchors.symbols.find((name) => files.some((file) => holds(file, name)));
  return (
    missingSymbol(claim, files, evidence) ?? (files.length > 0 ? found(files, symbol) : bySymbols(claim, evidence))
  );
}
