import type { GateOptions } from "../verdicts/gate.js";
import { Auditor } from "./auditor.js";
import { type FileResult, joinShares } from "./file-result.js";
import { type ScanFile, type Share, sharesOf } from "./files.js";

export interface Work {
  files: ScanFile[];
  gate: GateOptions;
  jobs: number;
  /** Counted up as the work goes on. */
  done: { files: number; turns: number };
  /** Called in the files' order, so that output does not depend on timing. */
  onResult(result: FileResult): void;
  signal: AbortSignal;
}

async function* tasksOf({ files, jobs }: Work): AsyncGenerator<[index: number, share: Share]> {
  for (const [index, file] of files.entries()) for (const share of await sharesOf(file, jobs)) yield [index, share];
}

/** Audits the files in up to `jobs` workers. One that dies costs only the file that it held. */
export async function auditInWorkers(work: Work): Promise<void> {
  const tasks = tasksOf(work);
  const begun = new Map<number, FileResult[]>();
  const waiting = new Map<number, FileResult>();
  let next = 0;
  const deliver = (index: number, { shares }: Share, result: FileResult): void => {
    const results = [...(begun.get(index) ?? []), result];
    begun.set(index, results);
    if (results.length < shares) return;
    begun.delete(index);
    work.done.files += 1;
    waiting.set(index, joinShares(results));
    for (let ready = waiting.get(next); ready; ready = waiting.get(next)) {
      waiting.delete(next++);
      work.onResult(ready);
    }
  };
  const lane = async (): Promise<void> => {
    const auditor = new Auditor();
    for await (const [index, share] of tasks) {
      if (work.signal.aborted) break;
      deliver(index, share, await auditor.audit({ share, gate: work.gate }, () => work.done.turns++));
    }
    auditor.stop();
  };
  await Promise.all(Array.from({ length: work.jobs }, lane));
}
