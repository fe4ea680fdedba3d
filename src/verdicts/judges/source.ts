import type { Evidence } from "../../evidence/index.js";
import type { Claim } from "../../model/claim.js";
import { absent } from "../absence.js";
import { code } from "../citations.js";
import { readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { callsOf, httpStatus, isRequest, seenIn } from "./calls.js";
import { identifierOf } from "./changed-files.js";

/** A citation may point at a signature's first line, or at a decorator above it. */
const LINE_SLACK = 2;

function judgePage(claim: Claim, url: string, evidence: Evidence): Verdict {
  const next = readOnly(`Open ${code(url)} and find the statement`);
  const page = url.replace(/#.*|\/$/, "");
  const fetched = callsOf(evidence).findLast(
    (call) => isRequest(call) && call.request.split(/[\s"']/).some((word) => word.replace(/#.*|\/$/, "") === page),
  );
  if (!fetched) {
    const searched = callsOf(evidence).findLast(
      (call) => /^\S*search/i.test(call.request) && call.output.includes(page),
    );
    return searched
      ? { reason: "narrower_run", ...seenIn(searched, "listed the page, which was not fetched"), next }
      : absent(`fetch of ${code(url)}`, evidence, next);
  }
  if (fetched.ok === false || (httpStatus(fetched.output) ?? 0) >= 400)
    return { reason: "attempt_blocked", ...seenIn(fetched, "did not get the page"), next };
  const stated = [...(claim.text.replace(/https?:\S+/g, "").match(/\b\d[\d,.]*\d\b/g) ?? []), ...claim.anchors.quotes];
  const missing = stated.find((text) => !fetched.output.replaceAll(",", "").includes(text.replaceAll(",", "")));
  if (missing === undefined) return { reason: "citation_holds", ...seenIn(fetched, "fetched the page") };
  const isWhole =
    fetched.step !== undefined &&
    !fetched.step.event.lost &&
    fetched.step.filters.length === 0 &&
    /\d/.test(fetched.output);
  return {
    reason: isWhole ? "citation_stale" : "no_matching_evidence",
    ...seenIn(fetched, `fetched the page, and what it returned does not hold ${code(missing)}`),
    next,
  };
}

function judgePlace(claim: Claim, path: string, line: number | undefined, evidence: Evidence): Verdict {
  const [wanted] = [...claim.anchors.quotes, ...claim.anchors.symbols];
  const needle = wanted === undefined ? undefined : /^[\w$.:#]+(?:\(\))?$/.test(wanted) ? identifierOf(wanted) : wanted;
  const next = readOnly("Search the file for it", ["git", "grep", "-nF", "-e", needle ?? "", "--", path]);
  if (!evidence.repository)
    return { reason: "no_diff", explanation: "no repository is at hand in which to read the cited place", next };
  const files = evidence.lookups.files.get(path) ?? [];
  const file = files.find(({ text }) => needle && text?.includes(needle)) ?? files[0];
  if (!file) return { reason: "citation_stale", explanation: `there is no ${code(path)} in the repository`, next };
  if (file.text === undefined || needle === undefined)
    return {
      reason: "nothing_to_look_for",
      explanation: `${code(file.path)} is there; the claim quotes nothing to find in it`,
    };
  const lines = file.text.split("\n");
  const holding = lines.flatMap((text, index) => (text.includes(needle) ? [index + 1] : []));
  const defining = holding.find((number) =>
    /\b(?:function|def|fn|func|class|const|let|var|type|interface|struct)\b/.test(
      lines[number - 1]?.split(needle)[0] ?? "",
    ),
  );
  const isInside =
    !/defined|declared|定义/i.test(claim.text) &&
    defining !== undefined &&
    line !== undefined &&
    defining < line &&
    lines.slice(defining, line).every((text) => /^(?:\s|$)/.test(text));
  const near =
    holding.find((number) => line === undefined || Math.abs(number - line) <= LINE_SLACK) ??
    (isInside ? defining : undefined);
  const at = near ?? defining ?? holding[0];
  if (at === undefined)
    return {
      reason: line === undefined ? "no_matching_evidence" : "citation_stale",
      explanation: `${code(needle)} is nowhere in ${code(file.path)}`,
      evidence: [{ file: file.path, line, detail: `this line is ${code(lines[(line ?? 1) - 1] ?? "")}` }],
      next,
    };
  const value = /\b(?:to|is|of|=) `?(\d[\d_.]*\d|\d)\b/.exec(claim.text.replace(/:\d+(?:-\d+)?/g, ""))?.[1];
  const printed: string[] = lines[at - 1]?.match(/\b\d[\d_.]*/g) ?? [];
  if (near && value && printed.length === 1 && printed[0]?.replaceAll("_", "") !== value.replaceAll("_", "")) {
    const detail = `${code(`${file.path}:${at}`)} reads ${code(lines[at - 1] ?? "")}`;
    return { reason: "citation_stale", explanation: detail, evidence: [{ file: file.path, line: at, detail }], next };
  }
  const explanation = near
    ? `${code(needle)} stands at ${code(`${file.path}:${at}`)}`
    : `line ${line} is ${code(lines[(line ?? 1) - 1] ?? "past the end")}; ${code(needle)} is now at ${code(`${file.path}:${at}`)}`;
  return {
    reason: near ? "citation_holds" : "citation_stale",
    explanation,
    evidence: [{ file: file.path, line: at, detail: code(lines[at - 1] ?? "") }],
    next: near ? undefined : next,
  };
}

export function judgeSource(claim: Claim, { evidence }: AuditContext): Verdict {
  const url = claim.anchors.urls[0] ?? /https?:\/\/[^\s<>)\]]*[\w/]/.exec(claim.sentence)?.[0];
  if (url) return judgePage(claim, url, evidence);
  const place = claim.anchors.paths.find(({ line }) => line !== undefined) ?? claim.anchors.paths[0];
  return place
    ? judgePlace(claim, place.path, place.line, evidence)
    : { reason: "nothing_to_look_for", explanation: "it names no page or file" };
}
