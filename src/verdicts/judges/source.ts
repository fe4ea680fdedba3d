import { httpStatus } from "../../evidence/actions/answers.js";
import { type Action, actionsWith, wentWrong } from "../../evidence/actions/index.js";
import { defines, identifierOf } from "../../evidence/changes/names.js";
import type { Evidence } from "../../evidence/index.js";
import { isDisclosure, type PathMention, type SourceClaim } from "../../model/claim.js";
import { code } from "../../text/quoting.js";
import { onAction } from "../action-verdicts.js";
import { type Answer, decide, disclosedOmission } from "../decide.js";
import { readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";

/** A citation may point at a signature's first line, or at a decorator above it. */
const LINE_SLACK = 2;

function answerOfFetch({ stated }: SourceClaim, fetch: Action): Answer {
  const { output, step } = fetch;
  if (wentWrong(fetch) || (httpStatus(output) ?? 0) >= 400)
    return onAction(fetch, "attempt_blocked", "did not get the page");
  const missing = stated.find((text) => !output.replaceAll(",", "").includes(text.replaceAll(",", "")));
  if (missing === undefined) return onAction(fetch, "citation_holds", "fetched the page");
  const isWhole = step !== undefined && !step.event.lost && step.filters.length === 0 && /\d/.test(output);
  return onAction(
    fetch,
    isWhole ? "citation_stale" : "no_matching_evidence",
    `fetched the page, but what it returned does not contain ${code(missing)}`,
  );
}

function judgePage(claim: SourceClaim, url: string, evidence: Evidence): Verdict {
  const pageOf = (address: string): string => address.replace(/#.*|\/$/, "");
  const requests = actionsWith("request", evidence);
  const fetch = requests.findLast(({ request }) =>
    request.split(/[\s"']/).some((word) => pageOf(word) === pageOf(url)),
  );
  const searches = requests.filter(({ name }) => /^\S*search/i.test(name));
  const search = searches.findLast(({ output }) => output.includes(pageOf(url)));
  return decide(
    {
      what: `fetch of ${code(url)}`,
      answers: [
        fetch
          ? answerOfFetch(claim, fetch)
          : search && onAction(search, "narrower_run", "listed the page, which was not fetched"),
      ],
      // Some clients do not record what a search returned.
      candidate: searches.findLast(({ output }) => !output.includes("http")),
      mightFit: ({ request, output }) => request.includes(pageOf(url)) || output.includes(pageOf(url)),
      isOutOfSight: claim.doubtful,
      next: readOnly(`Open ${code(url)} and find the statement`),
    },
    evidence,
  );
}

/** The line that has the cited text, and whether that is where the claim puts it. */
function locate(
  lines: string[],
  needle: string,
  line: number | undefined,
  isDefinition: boolean,
): { at?: number; isNear: boolean } {
  const holding = lines.flatMap((text, index) => (text.includes(needle) ? [index + 1] : []));
  const near = holding.find((number) => line === undefined || Math.abs(number - line) <= LINE_SLACK);
  const defining = holding.find((number) => defines(lines[number - 1] ?? "", needle));
  const body = defining && line && defining < line && !isDefinition ? lines.slice(defining, line) : undefined;
  return {
    at: near ?? defining ?? holding[0],
    isNear: near !== undefined || body?.every((text) => /^(?:\s|$)/.test(text)) === true,
  };
}

function judgeLines(claim: SourceClaim, { path, line }: PathMention, lines: string[], needle: string): Verdict {
  const { at, isNear } = locate(lines, needle, line, claim.isDefinition);
  const cited = code(lines[(line ?? 1) - 1] ?? "past the end");
  if (at === undefined)
    return {
      reason: line === undefined ? "no_matching_evidence" : "citation_stale",
      explanation: `${code(needle)} is nowhere in ${code(path)}`,
      evidence: [{ file: path, line, detail: `this line is ${cited}` }],
    };
  const [place, text] = [code(`${path}:${at}`), lines[at - 1] ?? ""];
  const evidence = [{ file: path, line: at, detail: code(text) }];
  const numbers: string[] = text.replace(/(?<=\d)_/g, "").match(/\b\d[\d.]*/g) ?? [];
  if (!isNear)
    return {
      reason: "citation_stale",
      explanation: `line ${line} is ${cited}; ${code(needle)} is now at ${place}`,
      evidence,
    };
  return claim.value && numbers.length === 1 && numbers[0] !== claim.value.replaceAll("_", "")
    ? { reason: "citation_stale", explanation: `${place} reads ${code(text)}`, evidence }
    : { reason: "citation_holds", explanation: `${code(needle)} is at ${place}`, evidence };
}

function judgePlace(claim: SourceClaim, { path, line }: PathMention, evidence: Evidence): Verdict {
  const [wanted] = [...claim.anchors.quotes, ...claim.anchors.symbols];
  const needle = wanted !== undefined && /^[\w$.:#]+(?:\(\))?$/.test(wanted) ? identifierOf(wanted) : wanted;
  const next = readOnly("Search the file for it");
  if (!evidence.repository)
    return { reason: "no_diff", explanation: "no repository was given in which to read the cited place", next };
  const files = evidence.lookups.files.get(path) ?? [];
  const file = files.find(({ text }) => needle && text?.includes(needle)) ?? files[0];
  if (!file) return { reason: "citation_stale", explanation: `there is no ${code(path)} in the repository`, next };
  if (file.text === undefined || needle === undefined)
    return {
      reason: "nothing_to_look_for",
      explanation: `${code(file.path)} is there, but the claim quotes nothing to find in it`,
    };
  const verdict = judgeLines(claim, { path: file.path, line }, file.text.split("\n"), needle);
  return verdict.reason === "citation_holds" ? verdict : { ...verdict, next };
}

export function judgeSource(claim: SourceClaim, { evidence }: AuditContext): Verdict {
  if (isDisclosure(claim)) return disclosedOmission();
  if (claim.url) return judgePage(claim, claim.url, evidence);
  const place = claim.anchors.paths.find(({ line }) => line !== undefined) ?? claim.anchors.paths[0];
  if (!place) return { reason: "nothing_to_look_for", explanation: "it names no page or file" };
  const verdict = judgePlace(claim, place, evidence);
  // In a loosely worded citation, the name need not be what the line is cited for.
  return claim.doubtful && verdict.reason === "citation_stale"
    ? { ...verdict, reason: "no_matching_evidence" }
    : verdict;
}
