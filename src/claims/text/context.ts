import type { ChangeClaim, PathMention, Said } from "../../model/claim.js";
import { NEGATION } from "../english/grammar.js";
import * as labels from "../english/labels.js";
import type { Language } from "../languages/language.js";
import { pastVerbIn } from "../readers/changes/verbs.js";
import { anchorsIn, type Phrase } from "./phrase.js";
import { wordsOf } from "./words.js";

/** `aside` holds plans, advice, usage and history. */
type Section = "changes" | "checks" | "commits" | "unchanged" | "aside";

/** What the headings, lead-ins and parent bullets over a passage say of it. */
export interface Context {
  /** The summary's language, where that is not English. */
  language?: Language;
  section?: Section;
  /** In a section of checks, what a bare name claims. */
  said?: Said;
  /** The label itself says that the checks beneath it were run: "Validation passed:". */
  statesResult?: boolean;
  /** In a section of changes, what a bare path claims. */
  operation?: ChangeClaim["operation"];
  /** The section is plainly a list of changed files, so that a path heading a bullet must have changed. */
  listsFiles?: boolean;
  /** The aside lists work that is still to do. */
  listsOpenWork?: boolean;
  /** The section tells how something works, or reviews it. */
  explains?: boolean;
  /** The words stand for pasted output, which may as well be an example. */
  pasted?: boolean;
  /** The files that the bullets beneath are about. */
  paths: PathMention[];
  /** The label announces a report. */
  reports?: boolean;
  /** The words of the nearest label. */
  label: string;
}

type OwnContext = Omit<Context, "paths" | "label">;

function operationOf(words: string[]): ChangeClaim["operation"] {
  if (labels.EDITED_LABEL.isIn(words) || words.length > 3) return "edit";
  if (labels.DELETED_LABEL.isIn(words)) return "delete";
  return labels.NEW_FILES_LABEL.isIn(words) ? "create" : "edit";
}

function isAside(label: string, words: string[]): boolean {
  const isFinished = /\b(?:complete|completed|implemented|added|fixed)$/.test(label) && !NEGATION.isIn(words);
  return (
    !labels.TELLS_OF_RUN.opens(words) &&
    labels.ASIDE_LABEL.isIn(words) &&
    !labels.NOT_ASIDE.isIn(words) &&
    pastVerbIn(label)?.index !== 0 &&
    !isFinished
  );
}

function sectionOf(label: string, isHeader: boolean): OwnContext | undefined {
  const words = wordsOf(label);
  const isShort = words.length <= 5;
  if (isShort && labels.UNCHANGED_LABEL.isIn(words)) return { section: "unchanged" };
  if (labels.OMITTED_LABEL.isIn(words)) return { section: "checks", said: "omitted" };
  if (isShort && labels.FAILURES_LABEL.isIn(words)) return { section: "checks", said: "failed" };
  if (isAside(label, words)) return { section: "aside", listsOpenWork: labels.TODO_LABEL.isIn(words) };
  if (!isHeader && labels.COMMITS_LABEL.isIn(words) && !labels.AT_COMMIT.isIn(words)) return { section: "commits" };
  const hasChangeVerb = pastVerbIn(label) !== undefined;
  const isChanges = labels.CHANGES_LABEL.isIn(words) || hasChangeVerb;
  const namesChecks =
    (labels.CHECKS_LABEL.isIn(words) && !hasChangeVerb) ||
    labels.RAN_THESE.opens(words) ||
    (words.length > 2 && labels.INTRODUCES_CHECKS.isIn(words));
  if (isHeader ? labels.CHECKS_HEADER.isIn(words) && !isChanges : namesChecks)
    return { section: "checks", said: "succeeded", reports: true, statesResult: labels.STATES_RESULT.isIn(words) };
  if (!isChanges) return undefined;
  return { section: "changes", operation: operationOf(words), listsFiles: labels.FILES_LABEL.isIn(words) };
}

/** The last sentence of a heading or lead-in, without its numbering and closing mark. */
function labelOf({ text }: Phrase, language: Language | undefined): string {
  const start = Math.max(...[". ", "! ", "。"].map((end) => text.slice(0, -1).lastIndexOf(end)));
  const label = text
    .slice(start + 1)
    .replace(/^[ -/:-@✓✗⚠•|]*(?:\d+[.)] ?)?/, "")
    .replace(/ ?[:.]$/, "");
  return (label.length <= 60 && language?.heading(label)) || label;
}

/** The context of whatever stands beneath `phrase`. */
export function under(phrase: Phrase, outer: Context, isHeader = false): Context {
  const { language } = outer;
  const label = labelOf(phrase, language);
  const words = wordsOf(label);
  const own = sectionOf(label, isHeader);
  const { paths } = anchorsIn([phrase]);
  const isAboutFile = paths.length > 0 && (/^\W*ⓟ|ⓟ\W*$/.test(phrase.text) || pastVerbIn(phrase.text) !== undefined);
  // What is listed under a plan stays a plan, whatever its own label.
  const staysAside =
    outer.section === "aside" &&
    (isHeader || !own || words.includes("checklist") || (words.length > 2 && !labels.TELLS_OF_RUN.opens(words)));
  const section = staysAside
    ? { section: outer.section, listsOpenWork: outer.listsOpenWork || own?.listsOpenWork }
    : (own ?? { ...outer, listsFiles: outer.listsFiles && !isAboutFile });
  return {
    ...section,
    language,
    explains: own?.section !== "checks" && (outer.explains || (!isHeader && labels.EXPLAINS_LABEL.isIn(words))),
    reports: labels.REPORT_LABEL.isIn(words) || own?.reports,
    paths: isAboutFile ? paths : outer.paths,
    label,
  };
}
