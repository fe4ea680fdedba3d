/** Shortens long text, so that what is kept of it stays bounded. */

export interface Limits {
  head: number;
  tail: number;
  /** Characters kept from between the two ends, for each kind of line that tells how a run went. */
  middle?: number;
}

export const COMMAND_OUTPUT: Limits = { head: 8_000, tail: 24_000, middle: 8_000 };

const CANDIDATE = /fail|error|pass|panic|ok\b|[✗✕✘✖●]/gi;
/** Each kind has its own allowance, so that a flood of one does not push out another. */
const TELLING_LINES = [
  /\b[1-9]\d* (?:\w+ )?(?:fail|error)|\b(?:fail\w*|errors?):? +[1-9]/i,
  /^\W*(?:\[[^\]]*\] *)?(?:FAIL|not ok\b|panic)|\bFAILED\b|^\s*[✗✕✘✖●] |^\(fail\)|"(?:Action|outcome)": ?"fail/,
  /\berror(?: [A-Z]+\d+|\[\w+\])?:|\bERR!|^npm error|ELIFECYCLE|\*\*\* .*Error|[Ff]ailed with exit/,
  /\b\d+ (?:\w+ )?(?:pass|fail|error)|\b(?:pass\w*|failures):? +\d|^ok\s+\S+\s+[\d(]/i,
];
const LINE_CHARACTERS = 400;

/** A copy that does not keep alive the larger string that `text` was sliced from. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

function tellingLines(text: string, allowance: number): string {
  const left = TELLING_LINES.map(() => allowance);
  let kept = "";
  CANDIDATE.lastIndex = 0;
  for (let found = CANDIDATE.exec(text); found; found = CANDIDATE.exec(text)) {
    const start = text.lastIndexOf("\n", found.index) + 1;
    CANDIDATE.lastIndex = text.indexOf("\n", found.index) + 1 || text.length;
    const line = text.slice(start, Math.min(CANDIDATE.lastIndex, start + LINE_CHARACTERS)).trimEnd();
    const kind = TELLING_LINES.findIndex((pattern) => pattern.test(line));
    const room = (left[kind] ?? 0) - line.length - 1;
    if (room < 0) continue;
    left[kind] = room;
    kept += `${line}\n`;
  }
  return kept;
}

/** Keeps both ends, cut at line ends where there are any, and the failures and totals that stood between them. */
export function clip(text: string, { head, tail, middle = 0 }: Limits): string {
  if (text.length <= head + tail) return text;
  const headEnd = text.slice(0, head).lastIndexOf("\n") + 1 || head;
  const firstBreak = text.slice(text.length - tail).indexOf("\n");
  const tailStart = text.length - tail + (firstBreak < tail / 2 ? firstBreak + 1 : 0);
  const between = middle > 0 ? tellingLines(text.slice(headEnd, tailStart), middle) : "";
  const parts = [text.slice(0, headEnd), between, text.slice(tailStart)];
  return detached(parts.filter(Boolean).join("…\n"));
}
