import { lstatSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { checkFailOn } from "../audit/audit.js";
import { type Gathered, gather } from "../audit/gather.js";
import type { EvidenceOptions } from "../audit/options.js";
import { readNote } from "../claims/note/index.js";
import { findSections } from "../claims/note/sections.js";
import { roleOf } from "../evidence/file-roles.js";
import { DEFAULT_RULES } from "../evidence/project-rules.js";
import { type Handoff, type NoteFinding, noteFinding, type Section } from "../model/handoff.js";
import { HANDOFF_FINDINGS, SECTIONS } from "../model/handoff-findings.js";
import { readContentBlock } from "../report/formats/note-content.js";
import { orAbsent } from "../sources/git/disk.js";
import { findRepository } from "../sources/git/index.js";
import { masked } from "../text/masked.js";
import { withoutColours } from "../text/plain.js";
import { code, listed } from "../text/quoting.js";
import { findingFailsGate, type GateOptions } from "../verdicts/gate.js";
import { cardProblems } from "./card-review.js";
import { movedCitations } from "./citations.js";
import { reviewClaims } from "./claims.js";
import { missingForNextStep } from "./next-step.js";
import { gateOf, nextCheckOf } from "./outcome.js";
import { type ReadEvidence, readEvidence } from "./read-evidence.js";
import { type NoteCommits, type RecordedNote, resolveNamedCommits, stateOf } from "./state.js";
import { uncheckedWork } from "./unchecked.js";

export interface HandoffOptions extends EvidenceOptions, GateOptions {
  text: string;
  /** The note's file, or what to call it. */
  source: string;
}

/** The change is read from the note's own base. Failing that, its first commit shows at least a part of the work. */
async function gatherFor(commits: NoteCommits, options: HandoffOptions): Promise<Gathered> {
  const asked = { ...options, ownFiles: [options.source] };
  const gathered = await gather({ ...asked, base: options.base ?? commits.base });
  if (gathered.diff?.whole !== false || !commits.oldest) return gathered;
  // A first commit has no parent.
  const wider = await gather({ ...asked, base: `${commits.oldest}^` }).catch(() => gathered);
  return { ...wider, diff: wider.diff && { ...wider.diff, whole: false } };
}

function evidenceFinding({ name, status, detail }: ReadEvidence): NoteFinding[] {
  if (status === "read" || status === "present") return [];
  const lack = status === "changed" ? status : /^(?:missing|empty)$/.test(status) ? "missing" : "not_read";
  return [noteFinding(`evidence_${lack}`, `${code(name.path)} ${detail}`, name.lines[0])];
}

function sectionFinding({ name, status, line, label }: Section): NoteFinding[] {
  if (status === "present") return [];
  const lack = name === "evidence" ? "names no file, command or link" : "is not filled in";
  const message = status === "empty" ? `“${label}” ${lack}` : `no section says ${SECTIONS[name].says}`;
  return [noteFinding("section_missing", message, line)];
}

function readRecordedNote({ text, source }: HandoffOptions): RecordedNote {
  const lines = withoutColours(text).split(/\r\n?|\n/);
  const record = readContentBlock(lines);
  if (record) lines.fill("", record.start, record.end);
  return { ...readNote(lines.join("\n"), source), uncommitted: record?.files };
}

/** Writing the note is no part of the work, wherever its edits show up. A note that was piped in is known by its text. */
function withNoteNeverStale(gathered: Gathered, { text, source }: HandoffOptions): Gathered {
  const { rules = DEFAULT_RULES, repository, sessions } = gathered;
  const root = repository?.root ?? sessions[0]?.cwd ?? ".";
  const hasText = (file: string): boolean =>
    lstatSync(file).size === Buffer.byteLength(text) && readFileSync(file, "utf8") === text;
  // Only files that git lists are opened, never a path from a log.
  const copies = repository?.changes.files.filter(({ path }) => orAbsent(() => hasText(resolve(root, path)))) ?? [];
  const isNote = (path: string): boolean =>
    resolve(root, path) === resolve(repository ? "." : root, source) || copies.some((copy) => copy.path === path);
  return { ...gathered, rules: { ...rules, neverStale: (path) => rules.neverStale(path) || isNote(path) } };
}

export async function reviewHandoff(options: HandoffOptions): Promise<Handoff> {
  const { source } = options;
  checkFailOn(options.failOn?.filter((name) => !(name in HANDOFF_FINDINGS)));
  const note = readRecordedNote(options);
  const checkout = options.git === false ? undefined : await findRepository(options.repo ?? ".");
  const commits = checkout ? await resolveNamedCommits(note, checkout.root) : {};
  const gathered = withNoteNeverStale(await gatherFor(commits, options), options);
  const { repository, rules } = gathered;
  const files = await readEvidence(note.evidence, gathered, source);
  const given = [options.transcript, options.diff, ...(options.logs ?? []), ...(options.artifacts ?? [])];
  const own = [source, ...given.flatMap((file) => file ?? []), ...files.flatMap((file) => file.files)];
  const { since, findings: ofState } = await stateOf(note, commits, repository, own);
  const changes = since?.changes.filter(({ path }) => !rules?.neverStale(path)).map(({ path }) => path) ?? [];
  const ofClaims = await reviewClaims({ note, gathered, files, changes, gate: options });
  const { claims, rows, unread } = ofClaims;

  const sections = findSections(note);
  const cards = note.cards.map((card) => ({ line: card.line, problems: cardProblems(card) }));
  const changedCode = changes.filter((path) => /^(?:source|test)$/.test(roleOf(path)));
  const isUnaccounted = changedCode.length > 0 && !ofClaims.findings.some((finding) => finding.code === "claim_stale");
  const findings = [
    ...(note.isPractice ? [noteFinding("practice_note", "the note was written in a practice run")] : []),
    ...ofClaims.findings,
    ...(repository ? await movedCitations(note, since, repository) : []),
    ...(repository && !note.isDeliveryNote ? await missingForNextStep(note.lines, repository) : []),
    ...files.flatMap(evidenceFinding),
    ...sections.flatMap(sectionFinding),
    ...uncheckedWork(note, { claims, rows }, unread, gathered.diff?.files ?? []),
    ...cards.flatMap(({ line, problems }) =>
      problems.map((problem) => noteFinding("card_inconsistent", `in the breakpoint card, ${problem}`, line)),
    ),
    ...ofState,
    ...(isUnaccounted ? [noteFinding("code_changed", `${listed(changedCode)} changed since the note`)] : []),
  ].map((finding) => ({ ...finding, fails_gate: findingFailsGate(finding, options) }));
  const review = { claims, findings, sections, since };
  return masked({
    version: 1,
    note: { source },
    gate: gateOf(review, options),
    sections,
    evidence_files: files.map(({ name: { path, lines }, status, detail }) => ({
      path,
      line: lines[0] ?? 1,
      status,
      detail,
    })),
    since,
    claims,
    rows,
    cards: cards.map(({ line, problems }) => ({ line, consistent: problems.length === 0 })),
    findings,
    next_check: nextCheckOf(review),
    notes: gathered.notes,
  });
}
