/** What a run's output shows of where its failures lie. */
import { actionsWith } from "../actions/index.js";
import type { History } from "../history.js";
import { resolvePath } from "../paths.js";
import { operands, type Step } from "../shell/step.js";
import type { Run } from "./run.js";
import { isClipped } from "./silence.js";

/** What a failed run complains of: its failures, or where none was read, the lines that name a file or a task. */
export function complaintsOf({ reports, output }: Run): string[] {
  const failures = reports.flatMap((report) => report.failures.map(({ name, file = "" }) => `${file} ${name}`));
  const labels = reports.flatMap(({ result, label }) => (result === "failed" && label) || []);
  return failures.length + labels.length > 0 ? [...failures, ...labels] : (output.match(/^\S+\/\S+\.[a-z]+\b/gm) ?? []);
}

/** The run's output was searched for these files, in a pipe or in the file that it went to, and none came up. */
export function wasSearchedInVain({ step, languages }: Run, paths: string[], evidence: History): boolean {
  // Cargo stops at the first crate that fails, and may never have reached these files.
  if (languages.includes("rust")) return false;
  if (step?.event.outcome !== "exited" || (step.hidesErrors && step.writes.length === 0)) return false;
  const files = [step, ...step.filters].flatMap(({ writes }) => writes.map(({ path }) => path));
  const readsIt = (reader: Step): boolean =>
    reader.order > step.order && operands(reader.argv).some((word) => files.includes(resolvePath(reader.cwd, word)));
  const readers = files.length > 0 ? actionsWith("read", evidence).flatMap((read) => read.step ?? []) : [];
  return [...step.filters, ...readers.filter(readsIt)].some(({ program, argv, event }) => {
    if (!/^(?:e?grep|rg)$/.test(program) || argv.some((word) => /^-\w*q/.test(word))) return false;
    const words = (operands(argv)[0] ?? "")
      .toLowerCase()
      .split(/\\?\|/)
      .map((word) => word.replace(/[\\^$()]/g, ""));
    const own = words.filter((word) => word.length > 3 && paths.some((path) => path.toLowerCase().includes(word)));
    // Everything but other files' complaints was asked for.
    if (argv.some((word) => /^-\w*v/.test(word)))
      return own.length === 0 && event.output.trim() === "" && !/error/i.test(`${words}`);
    const isCounted = argv.includes("-c") && !/^0$/m.test(event.output);
    const printed = event.output
      .split("\n")
      .filter((line) => !event.command.includes(line))
      .join("\n")
      .toLowerCase();
    return own.length > 0 && !isCounted && !own.some((word) => printed.includes(word));
  });
}

/** It gave up at its first failure, or its list of complaints was cut, so that it says nothing of the rest. */
export function stoppedEarly(run: Run): boolean {
  const [, done, all] = /Tasks: +(\d+) successful, (\d+) total/.exec(run.output) ?? [];
  const failed = /^ *Failed: +(.*)/m.exec(run.output)?.[1]?.split(",").length ?? 0;
  const compilesInTurn = run.kind !== "test" && /could not compile/.test(run.output);
  return (
    Number(all) > Number(done) + failed ||
    compilesInTurn ||
    (run.kind !== "test" && run.step !== undefined && isClipped(run.step, run.output)) ||
    /stopping after \d+ failure|RUN_FIRST_FAIL/.test(run.output)
  );
}
