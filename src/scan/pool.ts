import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { GateOptions } from "../verdicts/gate.js";
import { emptyResult, type FileResult, problemWith } from "./file-result.js";
import type { ScanFile } from "./files.js";

/** scripts/bundle.js puts it beside this code. */
const WORKER = new URL("./scan-worker.js", import.meta.url);

export interface Work {
  files: ScanFile[];
  gate: GateOptions;
  jobs: number;
  /** Called as each file ends, in any order. */
  onDone(): void;
  /** Called in the files' order, so that output does not depend on timing. */
  onResult(result: FileResult): void;
  signal: AbortSignal;
}

/** Audits files in worker threads. One that dies, as for lack of memory, costs only the file that it held. */
export async function auditInWorkers({ files, gate, jobs, onDone, onResult, signal }: Work): Promise<void> {
  const queue = files.entries();
  const waiting = new Map<number, FileResult>();
  let next = 0;
  const deliver = (index: number, result: FileResult): void => {
    onDone();
    waiting.set(index, result);
    for (let ready = waiting.get(next); ready; ready = waiting.get(next)) {
      waiting.delete(next++);
      onResult(ready);
    }
  };
  const lane = async (): Promise<void> => {
    let worker: Worker | undefined;
    for (const [index, each] of queue) {
      if (signal.aborted) break;
      worker ??= new Worker(WORKER, { workerData: gate });
      worker.postMessage(each);
      const result = await once(worker, "message").then(
        ([message]) => message as FileResult,
        (error: NodeJS.ErrnoException) => {
          worker = undefined;
          const isTooLarge = error.code === "ERR_WORKER_OUT_OF_MEMORY";
          const problem = `${each.file}: it needs more memory; raise --max-old-space-size in NODE_OPTIONS`;
          return emptyResult("unreadable", [isTooLarge ? problem : problemWith(each.file, error)]);
        },
      );
      deliver(index, result);
    }
    await worker?.terminate();
  };
  await Promise.all(Array.from({ length: Math.min(jobs, files.length) }, lane));
}
