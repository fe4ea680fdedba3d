import type { Row } from "./claim-table.js";
import { pathsIn } from "./mentions.js";
import { isAside, type NoteLine } from "./outline.js";
import { words } from "./vocabulary.js";

/** A file that the note gives as evidence. */
export interface EvidenceName {
  path: string;
  /** Every line that names it. */
  lines: number[];
  /** The note gives it as the record of a failure or of an earlier state. */
  isEarlier: boolean;
  /** The note says that it is not in the repository. */
  isElsewhere: boolean;
  sha256?: string;
}

export const RESULT_FILE: RegExp = /\.(?:log|out|txt|jsonl|ndjson|json|xml|tap|trx|info|lcov|png|jpe?g|gif|webp)$/i;
/** These may as well be a project's data or assets, until the note or their name says otherwise. */
const AMBIGUOUS = /\.(?:txt|jsonl?|xml|png|jpe?g|gif|webp)$/i;
const RESULT_NAME =
  /(?:^|[/._-])(?:logs?|reports?|results?|junit|coverage|evidence|artifacts?|outputs?|(?:screen)?shots?|transcripts?|receipts?)[/._-]/i;
const POINTS_TO = words(
  "see|logs?|output|saved|evidence|results?|reports?|screenshots?|captured|pass\\w*|green|fail\\w*",
  "见|日志|输出|报告|证据|截图|通过",
);
const INSTRUCTS = words(
  "(?<=^\\W*|\\d[.)] |, |then |and )(?:run|save|write|create|generate|capture)|will|should|would|writes|logs to|goes to",
  "将|保存到|写入",
);
const EARLIER = words(
  "before|baseline|repro\\w*|(?<!\\b(?:0|no|zero) )fail\\w*|red|old|earlier|previous\\w*|first attempt|reverted",
  "修复前|修改前|之前|复现|(?<![0无] ?个?)失败",
);
const ELSEWHERE = words(
  "not (?:committed|checked in|kept|saved|in (?:the )?(?:repo\\w*|git))|(?:git-?)?ignored|on my (?:machine|laptop)|local only|ci artifacts?|attached to|since deleted|was deleted|no longer",
  "未提交|没有?提交|不在仓库|本机|我本地",
);

/** Outside the evidence section and the claim table, a path is evidence only where the sentence points to it. */
function isPointedTo(path: string, { text, topics }: NoteLine): boolean {
  if (
    !RESULT_FILE.test(path) ||
    /fixtures|testdata|snapshots/.test(path) ||
    (AMBIGUOUS.test(path) && !RESULT_NAME.test(path))
  )
    return false;
  const prose = text.replaceAll(path, " ");
  const isPlan = topics.includes("next_check") || text.includes("[ ]");
  return !isPlan && (POINTS_TO.test(prose) || text.includes(`(${path})`)) && !INSTRUCTS.test(prose);
}

/** The paths on a line that are given as evidence, each with the clause that names it. */
function givenOn(line: NoteLine, row: Row | undefined): { path: string; clause: string }[] {
  // Pasted output and commands name paths of their own; a fence may also be a plain list of files.
  if (row?.reason || (line.fenced && !/^\s*\S+(?:\s+#.*)?$/.test(line.text))) return [];
  const isListed = row ? row.declared !== "open" : line.topics.includes("evidence");
  return (row?.observation ?? line.text)
    .split(/[;；，]|, (?=\D)|(?<=\))[.,] /)
    .flatMap((clause) => pathsIn(clause).map(({ text: path, line: cited }) => ({ path, clause, cited })))
    .filter(({ path, cited }) => isListed || (!line.fenced && (isPointedTo(path, line) || (cited && !isAside(line)))))
    .filter(({ path }) => !path.includes("*"));
}

export function evidenceNames(lines: NoteLine[], rows: Row[]): EvidenceName[] {
  const rowAt = new Map(rows.map((row) => [row.line, row]));
  const names = new Map<string, EvidenceName>();
  for (const line of lines) {
    for (const { path, clause } of givenOn(line, rowAt.get(line.number))) {
      const name = names.get(path) ?? { path, lines: [], isEarlier: false, isElsewhere: false };
      names.set(path, name);
      name.lines.push(line.number);
      name.isEarlier ||= EARLIER.test(clause.replaceAll("_", " ")) || line.topics.includes("background");
      name.isElsewhere ||= ELSEWHERE.test(line.text);
      name.sha256 ??= /SHA-256 `([0-9a-f]{64})`/.exec(line.text)?.[1];
    }
  }
  return [...names.values()];
}
