import { type Evidence, isFromBefore } from "../../evidence/index.js";
import { baseName, means } from "../../evidence/paths.js";
import { isOpaque } from "../../evidence/shell/programs.js";
import { type Claim, isDisclosure } from "../../model/claim.js";
import { disclosedOmission } from "../absence.js";
import { citeFile, code } from "../citations.js";
import { readOnly } from "../next-check.js";
import { type AuditContext, type Verdict, weakest } from "../verdict.js";
import { callsOf, seenIn } from "./calls.js";
import { changedAt, textOf } from "./changed-files.js";

function judgeFile(path: string, evidence: Evidence): Verdict {
  const next = readOnly("Look at the file's size and time", ["ls", "-ld", "--", path]);
  const changed = changedAt(path, evidence);
  const onDisk = evidence.lookups.files.get(path)?.[0];
  const file = evidence.artifacts.find((artifact) => means(path, artifact.path)) ?? onDisk;
  const files = changed.map((own) => own.path);
  if (file) {
    const isOld =
      isFromBefore(file.modifiedAt, evidence) ||
      (onDisk?.inBase === true && changed.length === 0 && evidence.diff?.whole === true);
    const problem = file.size === 0 ? "is empty" : isOld ? "is from before this work" : undefined;
    const explanation = `${code(file.path)} ${problem ?? `is there (${file.size} bytes)`}`;
    return {
      reason: problem ? "artifact_missing" : "artifact_found",
      explanation,
      evidence: [{ file: file.path, detail: explanation }],
      files,
      next: problem ? next : undefined,
    };
  }
  const isOutside = /^[/~]|^\.\./.test(path) && !path.startsWith(evidence.root);
  if (evidence.repository && !isOutside)
    return { reason: "artifact_missing", explanation: `there is no ${code(path)} in the working tree`, next };
  const [written] = changed.filter((own) => own.status !== "deleted");
  if (written && textOf(written).trim() !== "")
    return {
      reason: "artifact_found",
      explanation: `${code(written.path)} was written`,
      evidence: [citeFile(written)],
      files,
    };
  const name = baseName(path);
  const listing = callsOf(evidence).findLast((call) => call.output.includes(name));
  const line = listing?.output.split("\n").findLast((text) => text.includes(name)) ?? "";
  if (
    listing &&
    (/No such file|cannot access|not found/i.test(line) || /^[-rwx@+.]{10,11} .* 0 [A-Z][a-z]{2} |^\s*0 /.test(line))
  )
    return { reason: "artifact_missing", ...seenIn(listing, `printed ${code(line)}`), next };
  const isListing =
    listing &&
    (/^(?:ls|stat|file|wc|du|find)\b/.test(listing.request) ||
      /\b(?:wrote|written|saved|created|generated|built)\b|\d ?[kM]i?B|\(\+?\d+ms\)/i.test(line));
  if (listing && isListing && listing.ok !== false)
    return { reason: "artifact_found", ...seenIn(listing, `printed ${code(line)}`) };
  const mayHaveWritten =
    written !== undefined ||
    evidence.steps.some(isOpaque) ||
    evidence.tools.length > 0 ||
    evidence.gaps.length > 0 ||
    !evidence.hasWholeLog;
  const isAmongGiven = evidence.artifacts.some(
    (artifact) => path.includes("/") && means(path.slice(0, path.lastIndexOf("/")), artifact.path),
  );
  if (mayHaveWritten && !isAmongGiven)
    return {
      reason: "no_matching_evidence",
      explanation: `${code(path)} itself was not given; name it with --artifact`,
      files,
      next,
    };
  return {
    reason: "artifact_missing",
    explanation: isAmongGiven
      ? `${code(path)} is not among the files of its folder`
      : `nothing in the log could have written ${code(path)}`,
    next,
  };
}

export function judgeArtifact(claim: Claim, { evidence }: AuditContext): Verdict {
  if (isDisclosure(claim)) return disclosedOmission();
  // In "generated `a.pdf` from `a.md`" only the first is the product.
  const products = claim.anchors.paths.filter(
    ({ path }) =>
      !/\b(?:from|with|using|via|by|for)\b[^,;]*$/.test(claim.text.slice(0, claim.text.indexOf(path))) ||
      /\b(?:to|at|in|as) \W*$/.test(claim.text.slice(0, claim.text.indexOf(path))),
  );
  const [first, ...rest] = products.map(({ path }) => judgeFile(path, evidence));
  return first
    ? { ...weakest([first, ...rest]), files: [first, ...rest].flatMap((part) => part.files ?? []) }
    : { reason: "nothing_to_look_for", explanation: "it names no file" };
}
