/** A timer can't fire while its own thread computes, so the audit runs in another. */
import { Worker } from "node:worker_threads";
import type { Review } from "./review.js";

/** Gives `work` to a script that posts a review. `spent` is how many of the seconds have passed already. */
export function reviewWithin(seconds: number, script: URL, work: unknown, spent = 0): Promise<Review | undefined> {
  // The process may have been started with `node -e`, which the thread must not repeat.
  const worker = new Worker(script, { workerData: work, execArgv: [] });
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Review | undefined>((resolve, reject) => {
    worker.on("message", resolve).on("error", reject);
    worker.on("exit", () => reject(new Error("the audit ended without an answer")));
    timer = setTimeout(() => reject(new Error(`it took over ${seconds} seconds`)), Math.max(0, seconds - spent) * 1000);
  }).finally(() => {
    clearTimeout(timer);
    void worker.terminate();
  });
}
