/** Whether a change shows what is said of it, beyond touching the right files. */

import type { Evidence } from "../../evidence/index.js";
import type { Reason } from "../../model/catalogue.js";
import type { ChangedFile } from "../../model/changes.js";
import type { ChangeClaim } from "../../model/claim.js";
import type { NameMention } from "../../model/claim-details.js";
import type { Lookups } from "../../model/repository-state.js";
import { code, listed } from "../../text/quoting.js";
import { holds, identifierOf } from "./changed-files.js";
import { showsName, showsShape, showsValue, sidesOf, touchesName, wordsShown } from "./changed-lines.js";

/** Every account of the change that is at hand. A whole diff outranks the log. */
export function accountsOf(evidence: Evidence): ChangedFile[] {
  return evidence.diff?.whole
    ? evidence.changed
    : [...new Set([...evidence.changed, ...evidence.edited, ...evidence.shownByGit])];
}

const sources = new WeakMap<Lookups, Map<string, string | undefined>>();

/** Tests a file for the name, with the file's present text where a repository is at hand. */
export function withName(mention: NameMention, { lookups }: Evidence): (file: ChangedFile) => boolean {
  const texts =
    sources.get(lookups) ?? new Map([...lookups.files.values()].flat().map(({ path, text }) => [path, text]));
  sources.set(lookups, texts);
  return (file) => showsName(file, mention, texts.get(file.path));
}

export function describeMissing({ name, role }: NameMention, files: ChangedFile[]): string {
  if (role === "edited" && files.some((file) => touchesName(file, name)))
    return `${code(identifierOf(name))} is only used there, and no change to it was found`;
  if (role !== "mentioned" && files.some((file) => touchesName(file, name))) return `${code(name)} was not ${role}`;
  const lines =
    { added: "any added line", removed: "any removed line" }[role as string] ??
    (role === "edited" ? "any changed line, and its body did not change" : "or near any changed line");
  return `${code(name)} is not on ${lines}`;
}

function missingName(claim: ChangeClaim, files: ChangedFile[], evidence: Evidence): string | undefined {
  const isPlaced = claim.anchors.paths.length === 1 && claim.anchors.paths[0]?.role === "place";
  // What is new says most about a change, so it is the first to be missed.
  const names = claim.names.toSorted((a, b) => Number(b.role === "added") - Number(a.role === "added"));
  const name = names.find((mention) => {
    // What is said to be new in one file must be in that file. Any other name may be anywhere in the change.
    const has = withName(mention, evidence);
    return !files.some(has) && ((isPlaced && mention.role === "added") || !accountsOf(evidence).some(has));
  });
  return name && describeMissing(name, files);
}

function missingValue({ values }: ChangeClaim, files: ChangedFile[]): string | undefined {
  const hasOldText = files.some((file) => sidesOf(file).removed !== "");
  const value = values.find(
    (own) => (own.side === "added" || hasOldText) && !files.some((file) => showsValue(file, own)),
  );
  return (
    value &&
    `the ${value.side === "added" ? "value" : "old value"} ${code(value.written)} is not on any ${value.side} line`
  );
}

function missingTopic(claim: ChangeClaim, files: ChangedFile[]): string | undefined {
  const { topic, effect, operation } = claim;
  const isShownByName = claim.names.some(({ role }) => role !== "edited" || effect !== "add");
  if (isShownByName || claim.values.length > 0 || claim.addedTests || operation === "delete" || operation === "move")
    return undefined;
  const asides = claim.anchors.symbols.filter((symbol) => !claim.names.some(({ name }) => name === symbol));
  const shows = (file: ChangedFile): boolean =>
    wordsShown(file, topic, effect === "add").length > 0 ||
    asides.some((name) => touchesName(file, name)) ||
    claim.shapes.some((shape) => showsShape(file, shape, effect === "add")) ||
    claim.anchors.quotes.some((quote) => holds(file, quote));
  return topic.length === 0 || files.some(shows) ? undefined : `no changed line mentions ${listed(topic, 4)}`;
}

/** What the claim says of these files and their changed lines do not show. Undefined where their text is not known. */
export function missingDetail(
  claim: ChangeClaim,
  files: ChangedFile[],
  evidence: Evidence,
): { reason: Reason; text: string } | undefined {
  if (files.some((file) => file.opaque || file.hunks.length === 0)) return undefined;
  const particular = missingName(claim, files, evidence) ?? missingValue(claim, files);
  const text = particular ?? missingTopic(claim, files);
  return text === undefined ? undefined : { reason: particular ? "particular_missing" : "description_not_shown", text };
}
