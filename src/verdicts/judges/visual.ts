import { actionsOf, is, wentWrong } from "../../evidence/actions/index.js";
import { roleOf } from "../../evidence/file-roles.js";
import { editsSince, observationAt } from "../../evidence/freshness.js";
import { type Evidence, isFromBefore } from "../../evidence/index.js";
import { means } from "../../evidence/paths.js";
import { mayRender, setsViewport, takesScreenshot } from "../../evidence/printed/signs.js";
import { isDisclosure, type VisualClaim } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { onAction } from "../action-verdicts.js";
import { type Answer, decide, disclosedOmission } from "../decide.js";
import { localCheck } from "../next-check.js";
import { unlessStale } from "../staleness.js";
import { type AuditContext, but, type Verdict } from "../verdict.js";

const LOOK = localCheck("Take a screenshot at the viewport claimed, and look at it");

function screenshot(claim: VisualClaim, evidence: Evidence): Answer | undefined {
  const calls = actionsOf(evidence).filter((action) => !is(action, "read", "edit", "delegate") && !wentWrong(action));
  const shot = calls.findLast(takesScreenshot);
  const images = evidence.artifacts.flatMap(({ path, content, modifiedAt }) =>
    content.type === "image" && !isFromBefore(modifiedAt, evidence) ? [{ path, modifiedAt, ...content }] : [],
  );
  const image =
    images.findLast(({ path }) => claim.anchors.paths.some((own) => means(own.path, path))) ?? images.at(-1);
  const seen: Answer | undefined = shot
    ? onAction(shot, "observed", "took a screenshot")
    : image && { reason: "observed", explanation: `${code(image.path)} is a screenshot` };
  if (!seen) return undefined;
  if (image) {
    seen.evidence = [...(seen.evidence ?? []), { file: image.path, detail: `a ${image.width}×${image.height} image` }];
    seen.scope = `at ${image.width}×${image.height}`;
  }
  const wasShown = (width: number): boolean =>
    images.some((own) => own.width % width === 0) ||
    calls.some((call) => setsViewport(call) && call.request.includes(String(width)));
  const unseen = claim.widths.find((width) => !wasShown(width));
  if (unseen) return but(seen, "narrower_run", `not at a width of ${unseen}`);
  const order =
    shot?.order ?? evidence.edits.findLast((edit) => (edit.at ?? 0) <= (image?.modifiedAt ?? 0))?.order ?? 0;
  const assets = evidence.edits.filter(
    (edit) => edit.order > order && edit.ok && edit.by === "tool" && roleOf(edit.path) === "asset",
  );
  return unlessStale(seen, [...editsSince(observationAt(order, evidence), evidence), ...assets], evidence);
}

export function judgeVisual(claim: VisualClaim, { evidence }: AuditContext): Verdict {
  if (isDisclosure(claim)) return disclosedOmission(LOOK);
  const answer = screenshot(claim, evidence);
  if (!answer && !claim.onScreen) return { reason: "nothing_to_look_for", explanation: "it names nothing on a screen" };
  return decide({ what: "screenshot or rendering", answers: [answer], mightFit: mayRender, next: LOOK }, evidence);
}
