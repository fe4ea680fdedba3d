export interface Line {
  text: string;
  /** As it stands in the output, where `text` is a translation. */
  printed?: string;
  /** Its place in the whole output. */
  index: number;
}

/** The lines of one package, task or job, without the prefix that told them from the others'. */
export interface Stream {
  label?: string;
  lines: Line[];
}

/** No runner's result needs more, and the cut bounds the time that any pattern can take on a line. */
const LONGEST_LINE = 400;
const LONGEST_QUOTATION = 80;
const DEEPEST_PREFIX = 3;

const GREP_NUMBER = /^(?!\d\d?:\d\d:\d\d(?!:)|\d{4}-\d\d-\d\d)\d+[:-]/;
const CI_PREFIX = /^(?:([^\s+-][^\t]*)\t[^\t]+\t)?\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z(?: |$)(?:##\[error\])?/;
const TURBO_PREFIX = /^((?:@[\w.-]+\/[\w.-]+|[\w-]+|\/\/)[:#][a-z][\w-]*(?::[\w-]+)*):(?: |$)/;
const BRACKET_PREFIX =
  /^\[(?!(?:info|warn|warning|error|debug|fatal|ok|pass|fail|success)\])([\w@/][\w@/:.-]*)\](?: +\|(?= |$))?(?: |$)/i;
const COMPOSE_PREFIX = /^([a-z][\w.-]*[-_]\d+) +\|(?: |$)/;
const DOCKER_STEP_PREFIX = /^(#\d+) \d+\.\d+(?: |$)/;
/** pnpm's and bun's `packages/api test: `, and nx's `api: `. Prose has the same shape, so these need confirming. */
const WORKSPACE_PREFIX = /^([\w@./-]+(?: [a-z][\w-]*(?::[\w-]+)*)?)(?::(?: |$)| ?(?=\$ ))/;
const WORKSPACE_SIGN = /^(?:\$ |> |Done$|Exited with code \d)/;

/** One output is asked about twice in a row: for its echoed commands, and for its results. */
let latest: { output: string; streams: Stream[] } | undefined;

export function streamsOf(output: string): Stream[] {
  if (latest?.output !== output) latest = { output, streams: splitStreams(output) };
  return latest.streams;
}

function splitStreams(output: string): Stream[] {
  const texts = output.split("\n").map((text) => text.slice(0, LONGEST_LINE).trimEnd().replace(GREP_NUMBER, ""));
  const workspaces = workspaceLabels(texts);
  const streams = new Map<string, Line[]>();
  texts.forEach((whole, index) => {
    const { label, text } = withoutPrefixes(whole, workspaces);
    const lines = streams.get(label) ?? [];
    streams.set(label, lines);
    lines.push({ text, index });
  });
  return [...streams].map(([label, lines]) => ({ ...(label && { label }), lines: withoutQuotations(lines) }));
}

/** A job may run a task that runs another, and each puts its name before the line. */
function withoutPrefixes(whole: string, workspaces: Set<string>): { label: string; text: string } {
  const ci = whole.includes("Z") ? CI_PREFIX.exec(whole) : null;
  const labels = ci?.[1] ? [ci[1]] : [];
  let text = whole.slice(ci?.[0].length ?? 0);
  while (labels.length < DEEPEST_PREFIX) {
    const [prefix, label] = taskPrefix(text, workspaces) ?? [];
    if (!prefix || !label) break;
    labels.push(label);
    text = text.slice(prefix.length);
  }
  return { label: labels.join(" "), text };
}

function taskPrefix(text: string, workspaces: Set<string>): RegExpExecArray | null {
  const workspace = workspaces.size > 0 ? WORKSPACE_PREFIX.exec(text) : null;
  if (workspace && workspaces.has(workspace[1] ?? "")) return workspace;
  return (
    TURBO_PREFIX.exec(text) ?? BRACKET_PREFIX.exec(text) ?? COMPOSE_PREFIX.exec(text) ?? DOCKER_STEP_PREFIX.exec(text)
  );
}

function workspaceLabels(texts: string[]): Set<string> {
  const labels = new Set<string>();
  for (const whole of texts) {
    if (!whole.includes(":") && !whole.includes("$")) continue;
    const text = whole.includes("Z") ? whole.replace(CI_PREFIX, "") : whole;
    const nxProject = /^> nx run ([\w@./-]+):/.exec(text)?.[1];
    if (nxProject) labels.add(nxProject);
    const [prefix, label] = WORKSPACE_PREFIX.exec(text) ?? [];
    if (!prefix || !label?.includes(" ")) continue;
    if (/^(?:\S+\/\S+|\.) /.test(label) || WORKSPACE_SIGN.test(text.slice(prefix.length))) labels.add(label);
  }
  return labels;
}

/** Drops diff hunks, fenced blocks and multi-line strings, where a runner's lines are only quoted. */
function withoutQuotations(lines: Line[]): Line[] {
  const kept: Line[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (!line) continue;
    kept.push(line);
    at += hunkLength(lines, at) || quotationLength(lines, at);
  }
  return kept;
}

function hunkLength(lines: Line[], start: number): number {
  const header = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(lines[start]?.text ?? "");
  if (!header) return 0;
  let left = Number(header[1] ?? 1) + Number(header[2] ?? 1);
  let length = 0;
  while (left > 0) {
    const text = lines[start + length + 1]?.text;
    if (text === undefined || !/^(?:[ +\\-]|$)/.test(text)) break;
    if (!text.startsWith("\\")) left -= /^[+-]/.test(text) ? 1 : 2;
    length++;
  }
  return length;
}

function quotationLength(lines: Line[], start: number): number {
  const opening = /^ *(```)[\w-]*$|[=(] ?(`|""")\\?$/.exec(lines[start]?.text ?? "");
  const mark = opening?.[1] ?? opening?.[2];
  if (!mark) return 0;
  return lines.slice(start + 1, start + LONGEST_QUOTATION).findIndex((line) => line.text.includes(mark)) + 1;
}
