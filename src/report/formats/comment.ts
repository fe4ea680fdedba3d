import { groupBy } from "../../group-by.js";
import type { Citation, Finding, NextCheck, Report, ReportedClaim, RequestItem } from "../../model/report.js";
import { codeSpan, splitCodeSpans } from "../../text/code-spans.js";
import { withoutRunnerCommands } from "../../text/inert.js";
import { markdownFence, markdownText, settlePipes } from "../../text/markdown.js";
import { clipped, counted, sentence } from "../../text/phrases.js";
import { alike, claimsIn, isAdmittedFailure, needsALook, PROBLEMS, uncheckedStatements } from "../groups.js";
import { projectRoot, relativeIn, withoutLocalPaths } from "./local-paths.js";
import { claimMark, findingMark, findingsWorstFirst, headlineMark, REQUEST_MARKS } from "./marks.js";
import { adviceOnFindings, assertionOf, requestState, requiredInShort, shortPlaceOf, stillOpen } from "./phrases.js";

/** The Action finds its own comment by this line, and `--output` knows the file by it. */
const COMMENT_MARK = "<!-- claim-audit comment -->";

/** GitHub refuses a comment of more than 65,536 characters. Bytes are counted, which is the stricter measure. */
const MOST_BYTES = 60_000;
const MOST_PROBLEMS = 8;
const MOST_QUOTED = 3;
const QUOTE_LENGTH = 120;
const LINE_LENGTH = 600;
const COMMAND_LENGTH = 2000;

/** A code span that was cut is closed, or its backtick would pair with one in the rest of the line. */
function quote(text: string): string {
  const pieces = splitCodeSpans(clipped(text, QUOTE_LENGTH)).map((piece) => {
    if (piece.code) return codeSpan(piece.text);
    const [prose, ...cut] = piece.text.split(/`+/);
    return `${prose}${codeSpan(cut.join(""))}`;
  });
  return `“${pieces.join("")}”`;
}

function quotes(texts: string[]): string {
  const distinct = [...new Set(texts)];
  const more = distinct.length > MOST_QUOTED ? ` and ${distinct.length - MOST_QUOTED} more` : "";
  return `${distinct.slice(0, MOST_QUOTED).map(quote).join(", ")}${more}`;
}

function claimLine(claims: [ReportedClaim, ...ReportedClaim[]]): string {
  return `${claimMark(claims[0]).symbol} ${quotes(claims.map(assertionOf))}: ${sentence(claims[0].explanation)}`;
}

function findingLine(report: Report, finding: Finding): string {
  const isInChange = ({ file, line }: Citation): boolean =>
    line !== undefined && report.changes.some(({ path }) => path === file) && !finding.message.includes(`${file}:`);
  const place = finding.evidence.find(isInChange);
  const label = { note: "Note", warning: "Warning", error: "Error" }[finding.severity];
  const where = place ? ` (${codeSpan(shortPlaceOf(report, place))})` : "";
  return `${findingMark(finding).symbol} ${label}: ${sentence(`${finding.message.replace(/\.$/, "")}${where}`)}`;
}

const isWorthShowing = (finding: Finding): boolean => finding.code !== "no_claims" && needsALook(finding);

function problemLines(report: Report): string[] {
  const findings = findingsWorstFirst(report).filter(isWorthShowing);
  return [
    ...alike(claimsIn(report, PROBLEMS)).map(claimLine),
    ...findings.map((each) => findingLine(report, each)),
    ...alike(claimsIn(report, ["not_found"])).map(claimLine),
  ];
}

function requestLine(items: [RequestItem, ...RequestItem[]]): string {
  const asked = quotes(items.map(({ text }) => text));
  return `${REQUEST_MARKS[items[0].status].symbol} Asked for: ${asked} (${requestState(items[0])})`;
}

/** Requests that nothing shows to be done, less the first `warned` that have a warning in sight already. */
function undoneLines({ request = [] }: Report, warned: number): string[] {
  const undone = [
    ...request.filter(({ status }) => status === "no_sign").slice(warned),
    ...request.filter(({ status }) => status === "unclear"),
  ];
  return [...groupBy(undone, requestState).values()].flatMap(([first, ...rest]) =>
    first ? requestLine([first, ...rest]) : [],
  );
}

/** What the reviewer would otherwise have to find out: failing checks, and what the author left to do. */
function openLines(report: Report): string[] {
  const open = stillOpen(report).map(assertionOf);
  const isCited = ({ file, line }: Citation): boolean =>
    [...claimsIn(report, PROBLEMS), ...report.findings].some(({ evidence }) =>
      evidence.some((own) => own.file === file && own.line === line),
    );
  const failed = report.gate.work_unfinished
    ? report.checks.filter((check) => check.result === "failed" && !isCited(check))
    : [];
  return [
    ...failed.slice(-MOST_QUOTED).map(({ detail }) => `Still failing: ${sentence(detail)}`),
    ...(open.length > 0 ? [`Still open: ${quotes(open)}`] : []),
  ];
}

function foldedLines(report: Report, unchecked: string[]): string[] {
  const required = requiredInShort(report);
  const open = stillOpen(report).map(assertionOf);
  return [
    ...(open.length > MOST_QUOTED ? open.slice(MOST_QUOTED).map((text) => `Still open: ${quote(text)}`) : []),
    ...(report.request ?? []).map((item) => requestLine([item])),
    ...alike(claimsIn(report, ["partial", "undecided", "verified"])).map(claimLine),
    ...report.findings
      .filter((each) => !isWorthShowing(each) && each.code !== "no_claims")
      .map((each) => findingLine(report, each)),
    ...unchecked.map((text) => `· Not checked: ${quote(text)}`),
    ...(required ? [`Required checks: ${required}`] : []),
    ...report.notes,
  ];
}

/** A command is given only if it can be copied as it is, with no path of the machine that it ran on. */
function nextLines(check: NextCheck, report: Report, scrub: (text: string) => string): string[] {
  const folder = scrub(check.cwd ?? ".");
  const command = check.command && relativeIn(check.command, check.cwd ?? projectRoot(report));
  const isPortable = command !== undefined && scrub(command) === command && command.length <= COMMAND_LENGTH;
  const where = isPortable && folder !== "." ? `, in ${codeSpan(folder)}` : "";
  const description = markdownText(clipped(scrub(`${check.description.replace(/\.$/, "")}${where}`), LINE_LENGTH));
  return isPortable
    ? ["", `**Next:** ${description}:`, "", markdownFence(command, "sh")]
    : ["", `**Next:** ${sentence(description)}`];
}

function within(lines: string[], bytes: number): string[] {
  let left = bytes;
  const fitting = lines.filter((line) => {
    left -= Buffer.byteLength(line) + "<br>".length;
    return left > 0;
  });
  const omitted = lines.length - fitting.length;
  return omitted > 0 ? [...fitting, `…and ${counted(omitted, "more line")}. The full report has them all.`] : fitting;
}

/** A pull request comment: the verdict, the problems, what is still open and one next step. The rest is folded. */
export function renderComment(report: Report): string {
  const { gate, next_check: next } = report;
  const scrub = withoutLocalPaths(report);
  const written = (line: string): string => markdownText(clipped(scrub(line), LINE_LENGTH));
  const problems = problemLines(report);
  const unchecked = uncheckedStatements(report).map(assertionOf);
  const shown = problems.slice(0, MOST_PROBLEMS);
  if (problems.length > shown.length) shown.push(`…and ${problems.length - shown.length} more, under Details.`);
  const unmet = report.findings.filter((each) => each.code === "request_unmet");
  const warned = unmet.filter((each) => shown.includes(findingLine(report, each))).length;
  shown.push(...undoneLines(report, warned), ...openLines(report));
  const isCalm = shown.length === 0 && gate.outcome === "passed" && !gate.work_unfinished;
  const named = isCalm ? [] : unchecked.splice(0, MOST_QUOTED);
  if (named.length > 0)
    shown.push(`Not checked: ${quotes(named)}${unchecked.length > 0 ? ` and ${unchecked.length} more` : ""}`);

  const advice = adviceOnFindings(report);
  const lines = [COMMENT_MARK, `**${headlineMark(report).symbol} ${written(gate.headline)}**`];
  if (shown.length > 0) lines.push("", ...shown.map((line) => `- ${written(line)}`));
  if (gate.would_decide) lines.push("", `**To decide it, provide** ${written(sentence(gate.would_decide))}`);
  else if (advice) lines.push("", `**Next:** ${written(advice)}`);
  else if (next && (problems.length > 0 || gate.work_unfinished || report.claims.some(isAdmittedFailure)))
    lines.push(...nextLines(next, report, scrub));

  const rest = [...problems.slice(MOST_PROBLEMS), ...foldedLines(report, unchecked)].map(written);
  const folded = within(rest, MOST_BYTES - Buffer.byteLength(lines.join("\n")));
  if (folded.length > 0)
    lines.push(...(isCalm ? [] : [""]), "<details><summary>Details</summary>", "", folded.join("<br>"), "</details>");
  return `${withoutRunnerCommands(settlePipes(lines.join("\n")))}\n`;
}
