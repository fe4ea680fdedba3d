/** Whether a change shows what is said of it, beyond touching the right files. */
import { accountsOf, changedAt, sidesOf } from "../../evidence/changes/files.js";
import { holds, identifierOf, showsName, touchesName } from "../../evidence/changes/names.js";
import { changedValues, keepsItsValue, showsValue } from "../../evidence/changes/values.js";
import { showsShape, stemsIn, wordsShown } from "../../evidence/changes/words.js";
import type { Evidence } from "../../evidence/index.js";
import type { ChangedFile } from "../../model/changes.js";
import type { ChangeClaim } from "../../model/claim.js";
import type { NameMention } from "../../model/claim-details.js";
import { code, listed } from "../../text/quoting.js";
import { readDiff } from "../partial-change.js";
import { but, type Verdict } from "../verdict.js";

const SOUGHT_ON: Record<NameMention["role"], string> = {
  added: "any added line",
  removed: "any removed line",
  deleted: "any removed line",
  edited: "any changed line, and its body did not change",
  mentioned: "or near any changed line",
};

export function describeMissing({ name, role }: NameMention, files: ChangedFile[]): string {
  if (role === "mentioned" || !files.some((file) => touchesName(file, name)))
    return `${code(name)} is not on ${SOUGHT_ON[role]}`;
  return role === "edited"
    ? `${code(identifierOf(name))} is only used there, and no change to it was found`
    : `${code(name)} was not ${role}`;
}

function missingName(claim: ChangeClaim, files: ChangedFile[], evidence: Evidence): string | undefined {
  const { paths } = claim.anchors;
  const place =
    paths.length === 1 || claim.effect === "move" ? paths.findLast(({ role }) => role === "place") : undefined;
  const there = place ? changedAt(place.path, evidence) : [];
  // What is new says most about a change, so it is the first to be missed.
  for (const mention of claim.names.toSorted((a, b) => Number(b.role === "added") - Number(a.role === "added"))) {
    // What is said to come to one file, or to leave it, must be in that file. Any other name may be anywhere.
    const isPlaced = there.length > 0 && (mention.role === "added" || mention.role === "deleted");
    if ((isPlaced ? there : [...files, ...accountsOf(evidence)]).some((file) => showsName(file, mention, evidence)))
      continue;
    return describeMissing(mention, isPlaced ? there : files);
  }
  return undefined;
}

function missingValue({ values, direction, topic, names }: ChangeClaim, files: ChangedFile[]): string | undefined {
  const hasOldText = files.some((file) => sidesOf(file).removed !== "");
  const value = values.find(
    (own) => (own.side === "added" || hasOldText) && !files.some((file) => showsValue(file, own)),
  );
  if (value)
    return `the ${value.side === "added" ? "value" : "old value"} ${code(value.written)} is not on any ${value.side} line`;
  if (!direction) return undefined;
  const words = [...topic, ...names.flatMap(({ name }) => (stemsIn(name).length > 0 ? name : []))];
  const subject = stemsIn(words.join(" "));
  if (files.every((file) => keepsItsValue(file, subject))) return `the value of ${listed(words)} did not change`;
  const pairs = files.flatMap((file) => changedValues(file, subject));
  const isReversed = pairs.every(([from, to]) => (direction === "up" ? to < from : to > from));
  return pairs[0] && isReversed ? `the value went from ${pairs[0].join(" to ")}` : undefined;
}

function missingTopic(claim: ChangeClaim, files: ChangedFile[], evidence: Evidence): string | undefined {
  const { topic, effect, operation, shapes, names, anchors } = claim;
  const isShown = (words: string[], pool: ChangedFile[]): boolean =>
    pool.some((file) => wordsShown(file, words, effect).length > 0);
  const item = claim.items?.find((words) => !isShown(words, files));
  if (item) return `no changed line mentions ${listed(item, 4)}`;
  // A name that only stands beside the change shows where it is, and not what it does.
  const tells = ({ name, role }: NameMention): boolean =>
    role === "mentioned"
      ? effect === "delete" ||
        accountsOf(evidence).some(
          (file) => touchesName(file, name) || showsName(file, { name, role: "edited" }, evidence),
        )
      : role !== "edited" || effect !== "add";
  if (
    names.some(tells) ||
    claim.values.length > 0 ||
    claim.addedTests ||
    operation === "delete" ||
    operation === "move"
  )
    return undefined;
  const shows = (file: ChangedFile): boolean =>
    anchors.symbols.some((name) => !names.some((own) => own.name === name) && touchesName(file, name)) ||
    shapes.some((shape) => showsShape(file, shape, effect === "add")) ||
    anchors.quotes.some((quote) => holds(file, quote));
  if (isShown(topic, files) || files.some(shows)) return undefined;
  if (topic.length > 0) return `no changed line mentions ${listed(topic, 4)}`;
  return effect === "add" && shapes.length === 1 && shapes[0] === "comment" ? "no comment was added" : undefined;
}

/** The verdict, unless the claim says something of these files that their changed lines do not show. */
export function withDetails(verdict: Verdict, claim: ChangeClaim, files: ChangedFile[], evidence: Evidence): Verdict {
  if (files.some((file) => file.opaque || file.hunks.length === 0)) return verdict;
  const particular = missingName(claim, files, evidence) ?? missingValue(claim, files);
  const missing = particular ?? missingTopic(claim, files, evidence);
  if (missing === undefined) return verdict;
  const changed = { ...verdict, explanation: `${listed(verdict.files ?? [])} changed`, next: readDiff(evidence) };
  return but(changed, particular ? "particular_missing" : "description_not_shown", missing);
}
