import { meaningOfName } from "../../commands/task-names.js";
import type { RunnerReport } from "../../types.js";
import type { Line, Stream } from "../streams.js";

export const TASK_FAILURE_GUARD: RegExp =
  /\*\*\* \[|Failed: {2}|ERROR task failed|ecipe `|Failed to run task|ninja: build stopped/;

interface FailedTask {
  tool: string;
  target: string;
  label?: string;
}

function tasksOn({ text }: Line, label: string | undefined): FailedTask[] {
  const make = /^g?make(?:\[\d+\])?: \*\*\* \[(?:\S+:\d+: )?(\S+)\] Error \d+$/.exec(text)?.[1];
  if (make) return [{ tool: "make", target: make === "all" || /\.o(?:bj)?$/.test(make) ? "build" : make, label }];
  if (/^ninja: build stopped: subcommand failed/.test(text)) return [{ tool: "make", target: "build", label }];
  const just = /^error: [Rr]ecipe `(\S+)` failed/.exec(text)?.[1];
  if (just) return [{ tool: "just", target: just, label }];
  const task = /^task: Failed to run task "(\S+)"/.exec(text)?.[1];
  if (task) return [{ tool: "task", target: task, label }];
  if (label && text === "ERROR task failed") return [{ tool: "mise", target: label, label }];
  const turbo = /^ *Failed: {2,}(\S+#.+)/.exec(text)?.[1]?.split(", ") ?? [];
  return turbo.map((id) => ({ tool: "turbo", target: id.slice(id.indexOf("#") + 1), label: id.replace("#", ":") }));
}

/** Failed targets whose names tell their kind, where no runner's own report shows that failure already. */
export function failedTasks(streams: Stream[], reports: RunnerReport[]): RunnerReport[] {
  const shown = new Set(
    reports.filter(({ result }) => result === "failed").map(({ kind, label }) => `${kind} ${label}`),
  );
  const failed: RunnerReport[] = [];
  for (const stream of streams) {
    for (const line of stream.lines) {
      for (const { tool, target, label } of tasksOn(line, stream.label)) {
        const kind = /[/.]/.test(target) ? undefined : meaningOfName(target)?.kinds[0];
        if (!kind || shown.has(`${kind} ${label}`)) continue;
        shown.add(`${kind} ${label}`);
        const place = { closingLine: line.text.trim(), lineIndex: line.index, ...(label && { label }) };
        failed.push({
          tool,
          kind,
          result: "failed",
          counts: {},
          parts: [],
          failures: [],
          passes: [],
          languages: [],
          ...place,
        });
      }
    }
  }
  return failed;
}
