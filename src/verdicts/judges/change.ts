import { actionsOf, is, wentWrong } from "../../evidence/actions/index.js";
import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { countAddedTests } from "../../evidence/inspection/index.js";
import { baseName, means, stemOf } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import type { ChangeClaim, PathMention } from "../../model/claim.js";
import { code, listed } from "../../text/quoting.js";
import { onAction } from "../action-verdicts.js";
import { citeFile } from "../citations.js";
import { needsConfirmation, readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { accountsOf, describeMissing, missingDetail, withName } from "./change-details.js";
import { changedAt, doubtAboutChange, holds, identifierOf, isOutside, readDiff, textOf } from "./changed-files.js";
import { sidesOf } from "./changed-lines.js";
import { findDescribed, isInArea } from "./described-change.js";

const INSTALL =
  /^(?:npm|pnpm|yarn|bun|uv|poetry|cargo|go|bundle|composer) (?:i|install|add|remove|update|lock|sync|get|mod|build|check|test)\b/;

function found(files: ChangedFile[], symbol?: string): Verdict {
  const paths = [...new Set(files.map((file) => file.path))];
  return {
    reason: "change_found",
    explanation: symbol ? `${code(symbol)} is in the change to ${listed(paths)}` : `${listed(paths)} changed`,
    evidence: files.slice(0, 5).map((file) => citeFile(file, symbol && identifierOf(symbol))),
    files: paths,
  };
}

/** A command that writes this file without naming it: a generator that says so, or an install for a lock file. */
function generated(path: string, evidence: Evidence): Verdict | undefined {
  const name = baseName(path);
  const saysSo = (line: string): boolean =>
    line.includes(name) && /generat|wrote|writ(?:ten|ing)|creat|updat|saved|format|fixed/i.test(line);
  const writer = actionsOf(evidence).findLast((action) =>
    roleOf(path) === "lockfile"
      ? INSTALL.test(action.request) && !wentWrong(action)
      : action.output.includes(name) &&
        is(action, "unknown") &&
        !wentWrong(action) &&
        action.output.split("\n").some(saysSo),
  );
  return writer && onAction(writer, "change_found", `wrote ${code(path)}`);
}

function failedEdit(path: string, evidence: Evidence): Verdict | undefined {
  const attempt = evidence.edits.findLast((edit) => !edit.ok && means(path, edit.path));
  return (
    attempt && {
      reason: attempt.denied ? "attempt_blocked" : "edit_failed",
      explanation: `the edit of ${code(path)} ${attempt.denied ? "was denied" : "failed, and no other was made"}`,
      evidence: [{ ...attempt.origin, detail: attempt.error ?? "the edit did not succeed" }],
      next: attempt.denied ? needsConfirmation("Ask whether that file may be edited") : readDiff(evidence, [path]),
    }
  );
}

function missingPath(path: string, evidence: Evidence): Verdict {
  const known = failedEdit(path, evidence) ?? (evidence.diff?.whole ? undefined : generated(path, evidence));
  if (known) return known;
  if (isOutside(path, evidence))
    return {
      reason: "no_matching_evidence",
      explanation: `${code(path)} is outside the repository, so no diff shows it`,
    };
  if (roleOf(path) === "generated")
    return { reason: "no_matching_evidence", explanation: `${code(path)} is generated, so the change may not show it` };
  const namesake = evidence.changed.find((file) => stemOf(file.path) === stemOf(path));
  return (
    doubtAboutChange(evidence, code(path)) ?? {
      reason: "not_in_change",
      explanation: `${code(path)} is not in the change${namesake ? `; ${code(namesake.path)} is` : ""}`,
      next: readDiff(evidence, [path]),
    }
  );
}

/** A file that is there though called deleted, or was there though called new. */
function wrongOperation({ operation }: ChangeClaim, path: string, evidence: Evidence): Verdict | undefined {
  const files = changedAt(path, evidence);
  const areAll = (...statuses: string[]): boolean =>
    evidence.diff?.whole === true && files.length > 0 && files.every((file) => statuses.includes(file.status));
  const onDisk = evidence.lookups.files.get(path)?.find((file) => file.path === path.replace(/^\.\//, ""));
  const remains = operation === "delete" && (areAll("modified", "added") || onDisk?.isDirectory === false);
  const stood = operation === "create" && areAll("modified") && !path.endsWith("/");
  if (!remains && !stood) return undefined;
  return {
    ...found(files),
    reason: "change_differs",
    explanation: `${code(path)} ${remains ? "is still there" : "was already there, and was only edited"}`,
    next: readDiff(evidence, [path]),
  };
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

/** A symbol that is said to be new, where the change's text is known and nowhere contains it. */
function missingSymbol(claim: ChangeClaim, files: ChangedFile[], evidence: Evidence): Verdict | undefined {
  const symbol = claim.addedSymbols.find((name) => {
    const has = withName({ name, role: "mentioned" }, evidence);
    return /^[\w$.:#]{3,}(?:\(.*\))?$/.test(name) && !files.some(has) && !accountsOf(evidence).some(has);
  });
  if (symbol === undefined || (files.length > 0 ? files : evidence.changed).some((file) => file.opaque))
    return undefined;
  const where = files.length > 0 ? `${found(files).explanation}, but ` : "";
  const isPartly = files.length > 0 && !evidence.diff?.whole;
  return (
    (isPartly ? undefined : doubtAboutChange(evidence, code(symbol))) ?? {
      ...found(files),
      reason: isPartly ? "some_changes_missing" : "not_in_change",
      explanation: `${where}${code(symbol)} is not on any line of the change`,
      next: readOnly("Search the code for that name, then make the change or correct the summary", [
        "git",
        "grep",
        "-nF",
        "-e",
        identifierOf(symbol),
      ]),
    }
  );
}

function withDetails(claim: ChangeClaim, files: ChangedFile[], verdict: Verdict, evidence: Evidence): Verdict {
  const missing = missingDetail(claim, files, evidence);
  if (missing === undefined) return verdict;
  const explanation = `${found(files).explanation}, but ${missing.text}`;
  return { ...verdict, reason: missing.reason, explanation, next: readDiff(evidence, verdict.files) };
}

function findNamed(claim: ChangeClaim, evidence: Evidence): Verdict | undefined {
  const pool = accountsOf(evidence).filter((file) => claim.area !== "code" || isInArea(file, "code"));
  for (const mention of claim.names.filter(({ name }) => name.length > 2)) {
    const exact = pool.filter(withName(mention, evidence));
    const files = exact.length > 0 ? exact : pool.filter((file) => holds(file, mention.name));
    if (files.length > 0) return withDetails(claim, files, found(files, mention.name), evidence);
  }
  // A path that did not change may be text in a file that did, but so may any path.
  const { symbols, quotes, commands, paths } = claim.anchors;
  const isOfText = claim.effect === "add" || claim.effect === "delete";
  for (const text of [...symbols, ...quotes, ...commands, ...(isOfText ? paths.map(({ path }) => path) : [])]) {
    const files = pool.filter(
      (file) => text.length > 2 && Object.values(sidesOf(file)).some((side) => side.includes(text)),
    );
    if (files.length > 0) return withDetails(claim, files, found(files, text), evidence);
  }
  return undefined;
}

/** A claim that names no changed file is looked for by its names, and else by the words of its description. */
function judgeUnplaced(claim: ChangeClaim, evidence: Evidence): Verdict {
  const pool = accountsOf(evidence);
  const named = findNamed(claim, evidence);
  if (named) return named;
  const { paths } = claim.anchors;
  const [first = paths[0] && { name: paths[0].path, role: "mentioned" as const }] = claim.names;
  if (first)
    return (
      doubtAboutChange(evidence, code(first.name)) ?? {
        reason: "no_matching_evidence",
        explanation:
          pool.some((file) => holds(file, first.name)) && claim.names.length > 0
            ? `${code(first.name)} is only mentioned in the docs, and in no changed code`
            : describeMissing(first, []),
        next: readDiff(evidence),
      }
    );
  const match = findDescribed(claim, pool);
  if (!match) {
    const sought =
      claim.topic.length > 0 && pool.length > 0
        ? `, and the change does not clearly show ${listed(claim.topic, 4)}`
        : "";
    return { reason: "nothing_to_look_for", explanation: `it names no file or symbol${sought}` };
  }
  const verdict = found(match.files);
  if (match.words.length > 0)
    verdict.explanation = `the change to ${listed(verdict.files ?? [])} mentions ${listed(match.words, 5)}`;
  return withDetails({ ...claim, topic: [] }, match.files, verdict, evidence);
}

export function judgeChange(claim: ChangeClaim, { evidence }: AuditContext): Verdict {
  const { paths } = claim.anchors;
  const files = [...new Set(paths.flatMap(({ path }) => changedAt(path, evidence)))];
  // In "added `dist/` to the ignore list" the path is text in another file.
  const isContent = ({ path, role }: PathMention): boolean =>
    (role === "place" ? files.length > 0 : claim.effect === "add" || claim.effect === "delete") &&
    claim.operation !== "delete" &&
    (files.length > 0 ? files : evidence.changed).some((file) => textOf(file).includes(path));
  const missing = paths.filter((own) => own.role && changedAt(own.path, evidence).length === 0 && !isContent(own));
  const wrong =
    paths.map(({ path, role }) => role === "subject" && wrongOperation(claim, path, evidence)).find(Boolean) ||
    wrongTestCount(claim, files, evidence);
  if (wrong) return wrong;
  if (missing[0]) {
    const verdict = missingPath(missing[0].path, evidence);
    if (files.length === 0 || verdict.reason !== "not_in_change") return verdict;
    const explanation = `${found(files).explanation}, but ${listed(missing.map(({ path }) => path))} did not`;
    return { ...found(files), reason: "some_changes_missing", explanation, next: verdict.next };
  }
  const absent = missingSymbol(claim, files, evidence);
  if (absent || files.length === 0) return absent ?? judgeUnplaced(claim, evidence);
  const symbol = claim.anchors.symbols.find((name) => files.some((file) => holds(file, name)));
  return withDetails(claim, files, found(files, symbol), evidence);
}
