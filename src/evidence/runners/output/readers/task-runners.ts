import { meaningOfName } from "../../commands/task-names.js";
import type { CheckKind, RunnerReport } from "../../types.js";
import type { Line, Stream } from "../streams.js";

export const TASK_GUARD: RegExp =
  /\*\*\* \[|Failed: {2}|ERROR task failed|ecipe `|Failed to run task|build stopped|xited with code|ELIFECYCLE|Lifecycle script|successful, \d|Successfully ran target/;

/** A task runner's word on how one of its tasks ended. */
interface TaskEnd {
  tool: string;
  target: string;
  label?: string;
  passed?: boolean;
}

/** Lines that name a failed task, in their first group. */
const FAILURES: [tool: string, pattern: RegExp][] = [
  ["make", /^g?make(?:\[\d+\])?: \*\*\* \[(?:\S+:\d+[:：] ?)?(\S+)\] \S+ \d+$/],
  ["make", /^ninja: (build) stopped: subcommand failed/],
  ["just", /^error: [Rr]ecipe `(\S+)` failed/],
  ["task", /^task: Failed to run task "(\S+)"/],
  ["bun", /^error: script "(\S+)" exited with code [1-9]/],
  ["npm", /^npm (?:error|ERR!) Lifecycle script `(\S+)` failed/],
  ["pnpm", /^\s*\[?ELIFECYCLE\]?\s+(Test) failed/],
];

/** A task whose program never started has not failed its check. */
const NEVER_STARTED =
  /: (?:command )?not found$|command not found: |: Permission denied$|is not recognized as an|(?:code|Error|status) 12[67]\b/m;

/** pnpm names a script as it starts and not as it fails, so only a lone script is surely the one. */
function loneScript(lines: Line[]): string | undefined {
  const scripts = lines.flatMap(({ text }) => /^> \S+@\S* (\S+)/.exec(text)?.[1] ?? []);
  return scripts.length === 1 ? scripts[0] : undefined;
}

function endsOn({ text }: Line, { label, script }: { label?: string; script?: string }, labels: string[]): TaskEnd[] {
  if (script && /^\s*\[?ELIFECYCLE\]?\s+Command failed/.test(text)) return [{ tool: "pnpm", target: script, label }];
  for (const [tool, pattern] of FAILURES) {
    const target = pattern.exec(text)?.[1];
    if (target) return [{ tool, target: target === "all" || /\.o(?:bj)?$/.test(target) ? "build" : target, label }];
  }
  if (label && text === "ERROR task failed") return [{ tool: "mise", target: label, label }];
  const code = label && /^Exited with code (\d+)$/.exec(text)?.[1];
  if (code) return [{ tool: "bun", target: label.slice(label.lastIndexOf(" ") + 1), label, passed: code === "0" }];
  if (/^ *Tasks: +([1-9]\d*) successful, \1 total$/.test(text)) {
    return labels.splice(0).map((id) => ({
      tool: "turbo",
      target: id.slice(id.lastIndexOf(" ") + 1).replace(/^[^:]*:?/, ""),
      label: id,
      passed: true,
    }));
  }
  const nx = /^[ >]*NX +Successfully ran targets? (.+?) for /.exec(text)?.[1];
  if (nx) return nx.split(", ").map((target) => ({ tool: "nx", target, passed: true }));
  const turbo = /^ *Failed: {2,}(\S+#.+)/.exec(text)?.[1]?.split(", ") ?? [];
  return turbo.map((id) => ({
    tool: "turbo",
    target: id.slice(id.indexOf("#") + 1),
    label: [label, id.replace("#", ":")].join(" ").trim(),
  }));
}

/** Reports for tasks whose names tell their kind, where no runner's own report says as much already. */
export function taskReports(output: string, streams: Stream[], reports: RunnerReport[]): RunnerReport[] {
  const labels = streams.flatMap(({ label }) => label ?? []);
  const started = !NEVER_STARTED.test(output);
  const told = new Set<string>();
  const tell = ({ kind, label, result }: RunnerReport): void => {
    for (const place of [label ?? "", "anywhere"]) told.add(`${kind} ${place}`).add(`${kind} ${place} ${result}`);
  };
  const isTold = (kind: CheckKind, { label, passed }: TaskEnd): boolean =>
    passed
      ? told.has(`${kind} ${label ?? "anywhere"}`)
      : told.has(`${kind} ${label ?? "anywhere"} failed`) || told.has(`${kind}  failed`);
  reports.forEach(tell);
  const added: RunnerReport[] = [];
  const ends = streams.flatMap(({ label, lines }) => {
    const task = { label, script: loneScript(lines) };
    return lines.flatMap((line) => endsOn(line, task, labels).map((end) => ({ ...end, line })));
  });
  for (const end of ends.sort((first, second) => first.line.index - second.line.index)) {
    const kind = /[/.]/.test(end.target) ? undefined : meaningOfName(end.target)?.kinds[0];
    if (!kind || isTold(kind, end) || !(started || end.passed)) continue;
    const report = reportOf(end, kind, end.line);
    added.push(report);
    tell(report);
  }
  return added;
}

function reportOf({ tool, label, passed }: TaskEnd, kind: CheckKind, line: Line): RunnerReport {
  return {
    tool,
    kind,
    result: passed ? "passed" : "failed",
    counts: {},
    parts: [],
    failures: [],
    passes: [],
    closingLine: line.text.trim(),
    lineIndex: line.index,
    ...(label && { label }),
    languages: [],
  };
}
