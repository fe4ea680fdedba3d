import { availableParallelism } from "node:os";
import { checkFailOn } from "../audit/audit.js";
import { InputError } from "../input-error.js";
import { terminalStyle } from "../report/formats/options.js";
import { inertJsonLine } from "../text/inert.js";
import type { GateOptions } from "../verdicts/gate.js";
import { problemsIn } from "./file-result.js";
import { listFiles, ownFiles } from "./files.js";
import type { ScanLine } from "./line.js";
import { renderOverview } from "./overview.js";
import { auditInWorkers } from "./pool.js";
import { Progress } from "./progress.js";
import { Tally } from "./tally.js";

export interface ScanOptions {
  /** Files and folders. With none, the current repository's transcripts. */
  paths: string[];
  format: "table" | "jsonl";
  jobs?: number;
  gate: GateOptions;
}

/** Scans, prints, and returns the outcome of the whole. */
export async function runScan({ paths, format, jobs, gate }: ScanOptions): Promise<ScanLine["outcome"]> {
  checkFailOn(gate.failOn);
  const { files, problems } = paths.length > 0 ? await listFiles(paths) : await ownFiles();
  const tally = new Tally();
  const progress = new Progress(files.length, process.stderr);
  tally.problems += problems.length;
  for (const problem of problems) progress.say(problem);
  // A reader such as `head` may leave long before the last file.
  const readerLeft = new AbortController();
  process.stdout.once("error", () => readerLeft.abort());
  await auditInWorkers({
    files,
    gate,
    jobs: jobs ?? availableParallelism(),
    signal: readerLeft.signal,
    done: progress.done,
    onResult(result) {
      for (const problem of problemsIn(result)) progress.say(problem);
      const summaries = tally.add(result);
      if (format !== "jsonl" || summaries.length === 0) return;
      progress.clear();
      process.stdout.write(summaries.map(inertJsonLine).join(""));
    },
  }).finally(() => progress.stop());
  if (progress.done.files < files.length) tally.problems += 1;
  if (tally.files.transcript === 0) throw nothingRead(tally);
  if (format === "table") process.stdout.write(renderOverview(tally, terminalStyle(process.stdout, process.env)));
  return tally.outcome;
}

function nothingRead({ files, problems }: Tally): InputError {
  if (problems > 0) return new InputError("scan", "no transcript could be read", "see the lines above");
  if (files.delegate > 0)
    return new InputError(
      "scan",
      "only subagents' transcripts were found",
      "name the main agent's transcripts instead",
    );
  return new InputError("scan", "no transcript was found", "a folder is searched for .jsonl, .ndjson and .json files");
}
