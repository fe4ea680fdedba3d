/** Claims about a part of the code, judged by a run over more than that. */
import { actionsWith } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { baseName, resolvePath } from "../../evidence/paths.js";
import type { Run } from "../../evidence/runs/run.js";
import { operands, type Step } from "../../evidence/shell/step.js";
import type { CheckClaim } from "../../model/claim.js";
import { mentions, namesOf } from "./names.js";

/** The names of the part that a claim is about: those that it gives, or else the changed files'. */
export function partOf(claim: CheckClaim, isOfOwnWork: boolean, { changed }: Evidence): string[] {
  const names = namesOf(claim).filter((name) => name !== "unit");
  return names.length > 0 || !isOfOwnWork ? names : changed.map(({ path }) => baseName(path));
}

/** What a failed run complains of: its failures, or where none was read, the lines that name a file or a task. */
export function complaintsOf({ reports, output }: Run): string[] {
  const failures = reports.flatMap((report) => report.failures.map(({ name, file = "" }) => `${file} ${name}`));
  const labels = reports.flatMap(({ result, label }) => (result === "failed" && label) || []);
  return failures.length + labels.length > 0 ? [...failures, ...labels] : (output.match(/^\S+\/\S+\.[a-z]+\b/gm) ?? []);
}

/** The run's output was searched for the claim's files, in a pipe or in the file that it went to, and none came up. */
export function wasSearchedInVain({ step, languages }: Run, claim: CheckClaim, evidence: Evidence): boolean {
  // Cargo stops at the first crate that fails, and may never have reached these files.
  if (languages.includes("rust")) return false;
  if (step?.event.outcome !== "exited" || (step.hidesErrors && step.writes.length === 0)) return false;
  const files = [step, ...step.filters].flatMap(({ writes }) => writes.map(({ path }) => path));
  const readsIt = (reader: Step): boolean =>
    reader.order > step.order && operands(reader.argv).some((word) => files.includes(resolvePath(reader.cwd, word)));
  const readers = files.length > 0 ? actionsWith("read", evidence).flatMap((read) => read.step ?? []) : [];
  const paths = [...claim.anchors.paths, ...evidence.changed].map(({ path }) => path);
  return [...step.filters, ...readers.filter(readsIt)].some(({ program, argv, event }) => {
    if (!/^(?:e?grep|rg)$/.test(program) || argv.some((word) => /^-\w*[vq]/.test(word))) return false;
    const words = (operands(argv)[0] ?? "").split(/\\?\|/).map((word) => word.replace(/[\\^$()]/g, ""));
    const own = words.filter((word) => word.length > 3 && paths.some((path) => path.includes(word)));
    const isCounted = argv.includes("-c") && !/^0$/m.test(event.output);
    return own.length > 0 && !isCounted && !own.some((word) => mentions(event.output, word));
  });
}
