/** A timer can't fire while its own thread computes, so the audit runs in another. */
import { Worker } from "node:worker_threads";
import type { HookCall } from "./call.js";
import type { Review } from "./review.js";

/** Rejects when the time is up. The thread runs on until the process exits. */
export function answerWithin(seconds: number, call: HookCall): Promise<Review | undefined> {
  return new Promise((resolve, reject) => {
    // This code is in dist/cli.cjs. The process may have been started with `node -e`, which the thread must not repeat.
    const worker = new Worker(new URL("../bin/hook-thread.js", import.meta.url), { workerData: call, execArgv: [] });
    worker.on("message", resolve).on("error", reject);
    worker.on("exit", () => reject(new Error("the audit ended without an answer")));
    setTimeout(() => reject(new Error(`it took over ${seconds} seconds`)), (seconds - process.uptime()) * 1000).unref();
  });
}
