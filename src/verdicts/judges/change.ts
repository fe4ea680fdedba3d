import { actionsWith } from "../../evidence/actions/index.js";
import { accountsOf, changedAt, generatorOf, isOutside, sidesOf, textOf } from "../../evidence/changes/files.js";
import { holds, identifierOf, showsName } from "../../evidence/changes/names.js";
import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { countAddedTests } from "../../evidence/inspection/index.js";
import { baseName, means, stemOf } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import type { ChangeClaim, PathMention } from "../../model/claim.js";
import { counted } from "../../text/phrases.js";
import { code, listed } from "../../text/quoting.js";
import { onAction } from "../action-verdicts.js";
import { citeFile } from "../citations.js";
import { type Answer, decide } from "../decide.js";
import { needsConfirmation, readOnly } from "../next-check.js";
import { readDiff } from "../partial-change.js";
import { type AuditContext, but, type Verdict } from "../verdict.js";
import { describeMissing, withDetails } from "./change-details.js";
import { findDescribed, isInArea } from "./described-change.js";

function found(files: ChangedFile[], symbol?: string): Verdict {
  const paths = [...new Set(files.map((file) => file.path))];
  return {
    reason: "change_found",
    explanation: symbol ? `${code(symbol)} is in the change to ${listed(paths)}` : `${listed(paths)} changed`,
    evidence: files.slice(0, 5).map((file) => citeFile(file, symbol && identifierOf(symbol))),
    files: paths,
  };
}

function failedEdit(path: string, evidence: Evidence): Answer | undefined {
  const attempt = evidence.edits.findLast((edit) => !edit.ok && means(path, edit.path));
  if (!attempt) return undefined;
  const { denied, order, origin, error } = attempt;
  const retry = actionsWith("unknown", evidence).findLast(
    (own) => own.order > order && own.request.includes(baseName(path)),
  );
  if (retry && !evidence.diff?.whole) return onAction(retry, "opaque_command", `may have written ${code(path)}`);
  return {
    reason: denied ? "attempt_blocked" : "edit_failed",
    explanation: `the edit of ${code(path)} ${denied ? "was denied" : "failed, and no other was made"}`,
    evidence: [{ ...origin, detail: error ?? "the edit did not succeed" }],
    next: denied ? needsConfirmation("Ask whether that file may be edited") : undefined,
    order: evidence.diff?.whole ? undefined : order,
  };
}

function missingPath(path: string, evidence: Evidence): Verdict {
  const generator = evidence.diff?.whole ? undefined : generatorOf(path, evidence);
  const unseen = isOutside(path, evidence) ? "outside the repository" : roleOf(path) === "generated" && "generated";
  const namesake = evidence.changed.find((file) => stemOf(file.path) === stemOf(path));
  const answers: (Answer | undefined)[] = [
    failedEdit(path, evidence) ?? (generator && onAction(generator, "change_found", `wrote ${code(path)}`)),
    unseen
      ? { reason: "no_matching_evidence", explanation: `${code(path)} is ${unseen}, so a diff may not show it` }
      : undefined,
  ];
  const notInChange = `${code(path)} is not in the change${namesake ? `; ${code(namesake.path)} is` : ""}`;
  return decide({ what: code(path), answers, notInChange, next: readDiff(evidence, [path]) }, evidence);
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

function wrongTestCount(
  { addedTests, anchors }: ChangeClaim,
  files: ChangedFile[],
  evidence: Evidence,
): Verdict | undefined {
  // A log's edits may overlap, so they give a count only for a new file that was written once.
  const isWritten = files.length > 0 && files.every(({ status, hunks }) => status === "added" && hunks.length === 1);
  if (addedTests === undefined || !(evidence.diff?.whole || isWritten)) return undefined;
  // The tests of a named function may be in any file.
  const isInFiles = files.length > 0 && (anchors.paths.length > 0 || anchors.symbols.length === 0);
  const counts = (isInFiles ? files : evidence.changed).filter((file) => !file.opaque).map(countAddedTests);
  const added = counts.reduce((sum, count) => sum + count.added.length, 0);
  const isUnreadable = added === 0 && evidence.changed.some((file) => roleOf(file.path) === "test");
  if (added >= addedTests || isUnreadable || counts.some((count) => !count.exact)) return undefined;
  const explanation = `the change adds ${counted(added, "test")}, and the summary says ${addedTests}`;
  return { ...found(files), reason: "number_differs", explanation, next: readDiff(evidence) };
}

/** A symbol that is said to be new, where the change's text is known and nowhere contains it. */
function missingSymbol(claim: ChangeClaim, files: ChangedFile[], evidence: Evidence): Verdict | undefined {
  const pool = [...files, ...accountsOf(evidence)];
  const symbol = claim.addedSymbols.find(
    (name) =>
      /^[\w$.:#]{3,}(?:\(.*\))?$/.test(name) &&
      !pool.some((file) => showsName(file, { name, role: "mentioned" }, evidence)),
  );
  if (symbol === undefined || (files.length > 0 ? files : evidence.changed).some((file) => file.opaque))
    return undefined;
  const text = `${code(symbol)} is not on any line of the change`;
  const next = readOnly("Search the code for that name, then make the change or correct the summary");
  if (files.length === 0) return decide({ what: code(symbol), notInChange: text, next }, evidence);
  const partly = { ...but(found(files), "some_changes_missing", text), next };
  const answers = evidence.diff?.whole ? [] : [partly];
  return { ...partly, ...decide({ what: code(symbol), answers, notInChange: partly.explanation, next }, evidence) };
}

function findNamed(claim: ChangeClaim, pool: ChangedFile[], evidence: Evidence): [ChangedFile[], string] | undefined {
  for (const mention of claim.names.filter(({ name }) => name.length > 2)) {
    const exact = pool.filter((file) => showsName(file, mention, evidence));
    const files = exact.length > 0 ? exact : pool.filter((file) => holds(file, mention.name));
    if (files.length > 0) return [files, mention.name];
  }
  // A path that did not change may be text in a file that did, but so may any path.
  const { symbols, quotes, commands, paths } = claim.anchors;
  const texts = claim.effect === "add" || claim.effect === "delete" ? paths.map(({ path }) => path) : [];
  for (const text of [...symbols, ...quotes, ...commands, ...texts].filter(({ length }) => length > 2)) {
    const files = pool.filter((file) => Object.values(sidesOf(file)).some((side) => side.includes(text)));
    if (files.length > 0) return [files, text];
  }
  return undefined;
}

/** A claim that names no changed file is looked for by its names, and else by the words of its description. */
function judgeUnplaced(claim: ChangeClaim, evidence: Evidence): Verdict {
  const { area, anchors, topic } = claim;
  const all = accountsOf(evidence);
  const pool = all.filter((file) => !(area === "code" || claim.addsTestsFor) || isInArea(file, area));
  const named = findNamed(claim, pool, evidence);
  if (named) return withDetails(found(...named), claim, named[0], evidence);
  const [first = anchors.paths[0] && { name: anchors.paths[0].path, role: "mentioned" as const }] = claim.names;
  if (first) {
    const isElsewhere = claim.addsTestsFor || (claim.names.length > 0 && all.some((file) => holds(file, first.name)));
    const notInChange = isElsewhere
      ? `no changed ${area === "test" ? "test" : "code"} mentions ${code(first.name)}`
      : describeMissing(first, []);
    return decide({ what: code(first.name), notInChange, isOutOfSight: true, next: readDiff(evidence) }, evidence);
  }
  const match = findDescribed(claim, all);
  const sought = topic.length > 0 && all.length > 0 ? `, and the change does not clearly show ${listed(topic, 4)}` : "";
  if (!match) return { reason: "nothing_to_look_for", explanation: `it names no file or symbol${sought}` };
  const verdict = found(match.files);
  if (match.words.length > 0)
    verdict.explanation = `the change to ${listed(verdict.files ?? [])} mentions ${listed(match.words, 5)}`;
  return withDetails(verdict, { ...claim, topic: [], shapes: [], items: [] }, match.files, evidence);
}

export function judgeChange(claim: ChangeClaim, { evidence }: AuditContext): Verdict {
  const { paths } = claim.anchors;
  // In "added tests for `a.ts`" the path is what is tested.
  const files = [...new Set(paths.flatMap(({ path }) => changedAt(path, evidence)))].filter(
    (file) => !claim.addsTestsFor || isInArea(file, "test"),
  );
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
    const text = `${listed(missing.map(({ path }) => path))} did not`;
    return { ...but(found(files), "some_changes_missing", text), next: verdict.next };
  }
  const absent = missingSymbol(claim, files, evidence);
  if (absent || files.length === 0) return absent ?? judgeUnplaced(claim, evidence);
  const symbol = claim.anchors.symbols.find((name) => files.some((file) => holds(file, name)));
  return withDetails(found(files, symbol), claim, files, evidence);
}
