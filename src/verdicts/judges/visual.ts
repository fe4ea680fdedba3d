import { roleOf } from "../../evidence/file-roles.js";
import { editsSince, observationAt } from "../../evidence/freshness.js";
import { isFromBefore } from "../../evidence/index.js";
import { means } from "../../evidence/paths.js";
import { type Claim, isDisclosure } from "../../model/claim.js";
import { absent, disclosedOmission } from "../absence.js";
import { code } from "../citations.js";
import { localCheck } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { callsOf, seenIn } from "./calls.js";

const LOOK = localCheck("Take a screenshot at the viewport claimed, and look at it");

export function judgeVisual(claim: Claim, { evidence }: AuditContext): Verdict {
  if (isDisclosure(claim)) return disclosedOmission(LOOK);
  const calls = callsOf(evidence).filter((call) => call.ok !== false);
  const shot = calls.findLast(
    (call) =>
      /screenshot|screencapture|pdftoppm/i.test(call.request + (call.step?.input ?? "")) &&
      !/^(?:ls|cat|rm|grep|git|mkdir|find|ToolSearch)\b/.test(call.request),
  );
  const images = evidence.artifacts.flatMap(({ path, content, modifiedAt }) =>
    content.type === "image" && !isFromBefore(modifiedAt, evidence) ? [{ path, modifiedAt, ...content }] : [],
  );
  const image =
    images.findLast(({ path }) => claim.anchors.paths.some((named) => means(named.path, path))) ?? images.at(-1);
  if (!shot && !image) {
    const missing = absent("screenshot or rendering", evidence, LOOK);
    // "Looks good" is also said of code, so only a word for something seen makes the absence an alarm.
    const isOfScreen =
      /visual|screen|page|layout|render|\bui\b|browser|mobile|desktop|button|modal|nav|header|theme|mode|design|css|\d+ ?(?:px|[x×])|页面|样式|布局/i.test(
        claim.sentence,
      );
    return isOfScreen ? missing : { reason: "nothing_to_look_for", explanation: "it names nothing on a screen" };
  }
  const seen = shot
    ? seenIn(shot, "took a screenshot")
    : { explanation: `${code(image?.path ?? "")} is a screenshot`, evidence: [] };
  if (image) seen.evidence.push({ file: image.path, detail: `a ${image.width}×${image.height} image` });
  const widths = [...claim.sentence.matchAll(/(\d{3,4}) ?(?:[x×] ?\d{3,4}|px)/g)].map((match) => Number(match[1]));
  const wasShown = (width: number): boolean =>
    images.some((own) => own.width % width === 0) ||
    calls.some(
      (call) =>
        /resize|viewport|window-size|screenshot|emulat/i.test(call.request) && call.request.includes(String(width)),
    );
  const unseen = widths.find((width) => !wasShown(width));
  if (unseen)
    return {
      reason: "narrower_run",
      ...seen,
      explanation: `${seen.explanation}, but not at a width of ${unseen}`,
      next: LOOK,
    };
  const order =
    shot?.order ?? evidence.edits.findLast((edit) => (edit.at ?? 0) <= (image?.modifiedAt ?? 0))?.order ?? 0;
  const assets = evidence.edits.filter(
    (edit) => edit.order > order && edit.ok && edit.by === "tool" && roleOf(edit.path) === "asset",
  );
  const verdict = unlessStale(
    { reason: "observed", ...seen, scope: image ? `at ${image.width}×${image.height}` : undefined },
    [...editsSince(observationAt(order, evidence), evidence), ...assets],
    evidence,
  );
  return verdict.reason === "observed" ? verdict : { ...verdict, next: LOOK };
}
