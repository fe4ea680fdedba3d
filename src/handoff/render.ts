import type { Handoff } from "../model/handoff.js";
import { gateMark, type Mark } from "../report/formats/marks.js";
import type { TerminalStyle } from "../report/formats/options.js";
import { LABEL_WIDTH, nextCheckLines } from "../report/formats/table.js";
import { type Cell, Terminal } from "../report/formats/terminal.js";
import { isAdmittedFailure, onePerClause } from "../report/groups.js";
import { inertJson, withoutRunnerCommands } from "../text/inert.js";
import { markdownCode, markdownFence, markdownText } from "../text/markdown.js";
import { counted, sentence } from "../text/phrases.js";
import { code, listed } from "../text/quoting.js";
import { cautionsOf, claimProblem, isProblem, type Problem, problemsOf, quote, spanned } from "./problems.js";

export type HandoffFormat = "table" | "markdown" | "json";

/** Plain words for the values of the JSON. */
const WORDS: Record<string, string> = {
  borne_out: "confirmed",
  audited: "taken from the earlier audit",
  undecided: "not checked",
  open: "marked as not shown",
  overclaims: "claiming too much",
  unobserved: "without evidence",
  not_at_hand: "not available",
};

const plain = (value: string): string => WORDS[value] ?? value.replace("_", " ");
const QUIET = { symbol: "·", tone: "quiet" } as const;

/** What `--verbose` adds: each claim, row and evidence file that is not a problem. */
function detailsOf({ claims, rows, evidence_files: files }: Handoff): Problem[] {
  const detail = (label: string, text: string, code: string, line: number): Problem => ({
    ...QUIET,
    label,
    text,
    code,
    line,
  });
  const holding = onePerClause(spanned(claims)).filter((claim) => !isProblem(claim) && !claim.stale);
  return [
    ...holding.map(claimProblem),
    ...rows.map(({ assertion, standing, line }) =>
      detail("table row", `${quote(assertion)}: ${plain(standing)}`, standing, line),
    ),
    ...files.map((file) => detail("evidence", `${code(file.path)} ${file.detail}`, file.status, file.line)),
  ];
}

function tally(standings: string[]): string {
  return [...new Set(standings)]
    .map((own) => `${standings.filter((other) => other === own).length} ${plain(own)}`)
    .join(", ");
}

function overviewOf(review: Handoff): [label: string, text: string][] {
  const { claims, rows, evidence_files: files, since, cards, gate, notes } = review;
  const changed = since?.changes.map(({ path }) => path) ?? [];
  const asserted = onePerClause(spanned(claims)).filter(
    ({ stance, reason }) => stance === "asserted" && reason !== "nothing_to_look_for",
  );
  const statuses = asserted.map((claim) =>
    claim.stale ? "stale" : claim.contradicted ? "contradicted" : claim.status,
  );
  const changes = changed.length > 0 ? `${counted(changed.length, "file")}, ${listed(changed, 5)}` : "nothing";
  const entries: [string, string | null | undefined][] = [
    ["Claims", tally([...statuses, ...claims.filter(isAdmittedFailure).map(() => "admitted as failed")])],
    ["Table rows", tally(rows.map(({ standing }) => standing))],
    ["Evidence", tally(files.map(({ status }) => status))],
    ["Cards", tally(cards.map(({ consistent }) => (consistent ? "consistent" : "inconsistent")))],
    ["Changed since", since && `${since.commit?.slice(0, 7) ?? "the note"}: ${changes}`],
    ["Still needed", gate.would_decide],
    ...notes.map((note): [string, string] => ["Note", note]),
  ];
  return entries.flatMap(([label, text]) => (text ? [[label, text]] : []));
}

const markOf = (review: Handoff): Mark => gateMark({ ...review.gate, work_unfinished: cautionsOf(review).length > 0 });

function asTable(review: Handoff, problems: Problem[], style: TerminalStyle): string[][] {
  const terminal = new Terminal(style);
  const { symbol, tone } = markOf(review);
  const problemRow = (problem: Problem): Cell[] => [
    [{ text: `${problem.symbol} ${problem.label}`, ink: problem.tone }],
    [
      { text: problem.text },
      { text: `[${problem.code}]${problem.line ? ` ${review.note.source}:${problem.line}` : ""}`, ink: "quiet" },
    ],
  ];
  const overview = overviewOf(review).map(([label, text]): Cell[] => [[{ text: label, ink: "strong" }], [{ text }]]);
  return [
    terminal.paragraph({ lead: `${symbol} `, text: review.gate.headline, ink: tone }),
    terminal.table(problems.map(problemRow), [LABEL_WIDTH]),
    [...terminal.table(overview, [LABEL_WIDTH]), ...nextCheckLines(review.next_check, terminal)],
  ];
}

function asMarkdown(review: Handoff, shown: Problem[]): string[][] {
  const { gate, next_check: next } = review;
  const caution = next?.grade === "needs_confirmation" ? "Ask first, as it may change something. " : "";
  const problems = shown.map(
    ({ label, code, text, line }) =>
      `- **${label}** ${markdownCode(code)}${line ? `, line ${line}` : ""}: ${markdownText(text)}`,
  );
  return [
    ["# Handoff review"],
    [`${markOf(review).symbol} ${markdownText(gate.headline)}`],
    overviewOf(review).map(([label, text]) => `- ${label}: ${markdownText(text)}`),
    ...(problems.length > 0 ? [["## Findings"], problems] : []),
    next
      ? ["## Next safe check", "", markdownText(`${sentence(next.description)} ${caution}${next.stop_condition}`)]
      : [],
    next?.command ? [markdownFence(next.command, "sh")] : [],
  ];
}

export function renderHandoff(review: Handoff, format: HandoffFormat, style: TerminalStyle, verbose = false): string {
  if (format === "json") return inertJson(review);
  const problems = [...problemsOf(review), ...(verbose ? detailsOf(review) : [])];
  const blocks = format === "markdown" ? asMarkdown(review, problems) : asTable(review, problems, style);
  return `${withoutRunnerCommands(blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n"))}\n`;
}
