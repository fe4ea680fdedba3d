import { actionsOf, actionsWith, is, wentWrong } from "../../evidence/actions/index.js";
import { changedAt, isOutside, textOf } from "../../evidence/changes/files.js";
import { type Evidence, isFromBefore } from "../../evidence/index.js";
import { baseName, means } from "../../evidence/paths.js";
import { sightOf } from "../../evidence/printed/signs.js";
import { type ArtifactClaim, isDisclosure } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { onAction } from "../action-verdicts.js";
import { citeFile } from "../citations.js";
import { type Answer, decide, disclosedOmission } from "../decide.js";
import { readOnly } from "../next-check.js";
import { type AuditContext, type Verdict, weakest } from "../verdict.js";
import { withStated } from "./observed.js";

const missing = (explanation: string): Answer => ({ reason: "artifact_missing", explanation });

/** What the disk says, where the file or its folder was given. */
function onDisk(path: string, evidence: Evidence): Answer | undefined {
  const inTree = evidence.lookups.files.get(path)?.[0];
  const file = evidence.artifacts.find((artifact) => means(path, artifact.path)) ?? inTree;
  if (!file) {
    if (evidence.repository && !isOutside(path, evidence))
      return missing(`there is no ${code(path)} in the working tree`);
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    const isFolderGiven = evidence.artifacts.some((artifact) => means(folder, artifact.path));
    return isFolderGiven ? missing(`${code(path)} is not among the files of its folder`) : undefined;
  }
  const isUntouched = inTree?.inBase && evidence.diff?.whole && changedAt(path, evidence).length === 0;
  const isOld = isFromBefore(file.modifiedAt, evidence) || isUntouched;
  const problem = file.size === 0 ? "is empty" : isOld ? "is from before this work" : undefined;
  const explanation = `${code(file.path)} ${problem ?? `is there (${file.size} bytes)`}`;
  return {
    reason: problem ? "artifact_missing" : "artifact_found",
    explanation,
    evidence: [{ file: file.path, detail: explanation }],
  };
}

/** What the log says: an edit that wrote it, or the last output that names it. */
function inLog(path: string, evidence: Evidence): Answer | undefined {
  const written = changedAt(path, evidence).find((file) => file.status !== "deleted" && textOf(file).trim() !== "");
  if (written)
    return {
      reason: "artifact_found",
      explanation: `${code(written.path)} was written`,
      evidence: [citeFile(written)],
    };
  const name = baseName(path);
  const listing = actionsOf(evidence).findLast((action) => !is(action, "delegate") && action.output.includes(name));
  const { line = "", isThere } = listing ? sightOf(name, listing) : {};
  if (!listing || isThere === undefined || (isThere && wentWrong(listing))) return undefined;
  return onAction(listing, isThere ? "artifact_found" : "artifact_missing", `printed ${code(line)}`);
}

function judgeFile(path: string, evidence: Evidence): Verdict {
  const files = changedAt(path, evidence).map((file) => file.path);
  const verdict = decide(
    {
      what: `command that could have written ${code(path)}`,
      answers: [onDisk(path, evidence) ?? inLog(path, evidence)],
      absence: "artifact_missing",
      mightFit: () => true,
      candidate: actionsWith("check", evidence).findLast((check) => /build|pack|cov|report|bundle/.test(check.request)),
      isOutOfSight: files.length > 0 || actionsOf(evidence).some((action) => action.tool && !is(action, "read")),
      next: readOnly("Look at the file's size and time, or name it with --artifact"),
    },
    evidence,
  );
  return { ...verdict, files };
}

export function judgeArtifact(claim: ArtifactClaim, { evidence }: AuditContext): Verdict {
  if (isDisclosure(claim)) return disclosedOmission();
  const [first, ...rest] = claim.products.map((path) => judgeFile(path, evidence));
  if (!first) return { reason: "nothing_to_look_for", explanation: "it names no file" };
  const files = [first, ...rest].flatMap((part) => part.files ?? []);
  return withStated({ ...weakest([first, ...rest]), files }, claim.stated ?? [], actionsOf(evidence));
}
