import type { ChangeClaim, PathMention, Said } from "../../model/claim.js";
import { has, starts } from "../vocabulary/index.js";
import { anchorsIn, type Phrase } from "./phrase.js";

/** `aside` holds plans, advice, usage and history. */
export type Section = "changes" | "checks" | "commits" | "unchanged" | "aside";

/** What the headings, lead-ins and parent bullets over a passage say of it. */
export interface Context {
  section?: Section;
  /** In a section of checks, what a bare name claims. */
  said?: Said;
  /** In a section of changes, what a bare path claims. */
  operation?: ChangeClaim["operation"];
  /** The section is plainly a list of changed files, so that a path heading a bullet must have changed. */
  listsFiles?: boolean;
  /** The files that the bullets beneath are about. */
  paths: PathMention[];
  /** The label announces a report. */
  reports?: boolean;
  /** The words of the nearest label. */
  label: string;
}

export const ROOT_CONTEXT: Context = { paths: [], label: "" };

function operationOf(label: string): ChangeClaim["operation"] {
  if (has("editVerb", label) || label.split(" ").length > 3) return "edit";
  if (has("deleteVerb", label)) return "delete";
  return has("newFiles", label) ? "create" : "edit";
}

function sectionOf(label: string, isHeader: boolean): Omit<Context, "paths" | "label"> | undefined {
  const isShort = label.split(" ").length <= 5;
  if (has("unchangedLabel", label) && isShort) return { section: "unchanged" };
  if (has("omittedLabel", label)) return { section: "checks", said: "omitted" };
  const isFinished = /\b(?:complete|completed|implemented|added|fixed)$/.test(label) && !has("negation", label);
  if (has("asideLabel", label) && !starts("changeVerb", label) && !isFinished) return { section: "aside" };
  if (has("failuresLabel", label) && isShort) return { section: "checks", said: "failed" };
  if (starts("commitsLabel", label)) return { section: "commits" };
  const isChanges = has("changesLabel", label) || has("changeVerb", label);
  if (isHeader ? has("checksHeader", label) && !isChanges : has("checksLabel", label) && !has("changeVerb", label)) {
    return { section: "checks", said: "succeeded", reports: true };
  }
  if (!isChanges) return undefined;
  return { section: "changes", operation: operationOf(label), listsFiles: has("filesLabel", label) };
}

/** The context of whatever stands beneath `phrase`. */
export function under(phrase: Phrase, outer: Context, isHeader = false): Context {
  const lastSentence = phrase.slice(phrase.text.slice(0, -1).search(/(?<=^|[.!。] )(?!.*[.!。] )/));
  const label = lastSentence.text.replace(/^[\W\d]{0,8}(?=[a-zⓟⓢⓒ\p{Script=Han}])/u, "").replace(/[:.]$/, "");
  const own = sectionOf(label, isHeader);
  const { paths } = anchorsIn([phrase]);
  const isAboutFile = paths.length > 0 && (/^\W*ⓟ|ⓟ\W*$/.test(phrase.text) || has("changeVerb", phrase.text));
  const reports = has("reportLabel", label);
  // What is listed under a plan stays a plan, whatever its own label.
  const staysAside = outer.section === "aside" && (isHeader || !own || !/^\S+(?: \S+)?$/.test(label));
  const section = staysAside
    ? { section: outer.section }
    : (own ?? { ...outer, listsFiles: outer.listsFiles && !isAboutFile });
  return { ...section, reports: reports || own?.reports, paths: isAboutFile ? paths : outer.paths, label };
}
