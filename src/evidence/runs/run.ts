import type { Origin } from "../../model/events.js";
import { rememberedFor } from "../../text/remembered.js";
import type { CheckKind, Counts, Language, RunnerReport, Selection } from "../runners/index.js";
import type { Step } from "../shell/step.js";

export type RunResult = "passed" | "failed" | "no_tests" | "blocked" | "unfinished" | "unknown";

/** One check being run once. A command that runs several checks gives one run for each, and one of kind `check`. */
export interface Run {
  order: number;
  origin: Origin;
  /** Absent for a report file. */
  step?: Step;
  /** When its report file was written, where no log tells of it. */
  reportedAt?: number;
  command: string;
  cwd: string;
  kind: CheckKind | "check";
  /** Done on the way to something else, as `cargo test` builds. */
  implied: boolean;
  tools: string[];
  /** The commands that its script ran, where it echoed them. */
  innerCommands: string[];
  /** The name of its package script or task. */
  script?: string;
  formats: boolean;
  selection: Selection;
  languages: Language[];
  result: RunResult;
  /** What decides the result, in a few words: "exited 1: 2 failed, 40 passed". */
  detail: string;
  reports: RunnerReport[];
  output: string;
  /** It ran on a CI service, and the log only fetched its result. */
  remote: boolean;
  /** It ran binaries that were built earlier, and so shows the code as it stood at this place in the history. */
  builtAt?: number;
  /** It ran with the change set aside, as under `git stash`. */
  stashed: boolean;
  /** What the config says that its command talks to. */
  services?: "real" | "mocked";
  /** The config lists its command as a known finding. */
  expectedToFail?: boolean;
}

export const EVERYTHING: Selection = { paths: [], names: [], packages: [] };

export function totalCounts(reports: RunnerReport[]): Counts {
  const total: Counts = {};
  for (const report of reports) {
    for (const [name, count] of Object.entries(report.counts) as [keyof Counts, number | undefined][]) {
      if (count !== undefined) total[name] = (total[name] ?? 0) + count;
    }
  }
  return total;
}

export function describeCounts(counts: Counts): string {
  const order: (keyof Counts)[] = ["failed", "errors", "passed", "skipped", "deselected", "warnings"];
  const named = (name: string, count: number): string =>
    `${count} ${count === 1 ? name.replace(/(?<=error|warning)s$/, "") : name}`;
  return order.flatMap((name) => (counts[name] ? [named(name, counts[name])] : [])).join(", ");
}

/** Runs of the same check on the same things share this. */
export const identityOf: (run: Run) => string = rememberedFor((run) => {
  const { paths, names, packages } = run.selection;
  return JSON.stringify([run.kind, run.script ?? run.tools[0], run.formats, run.cwd, paths, names, packages]);
});
