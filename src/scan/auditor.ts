import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { emptyResult, type FileResult, problemWith } from "./file-result.js";
import type { Answer, Request } from "./worker.js";

/** scripts/bundle.js puts it beside this code. */
const WORKER = fileURLToPath(new URL("./scan-worker.js", import.meta.url));

/** A worker that is started on need. It is a process, since a thread out of memory can take the whole scan with it. */
export class Auditor {
  #child: ChildProcess | undefined;

  audit(request: Request, onTurn: () => void): Promise<FileResult> {
    this.#child ??= fork(WORKER, { stdio: "ignore" });
    const child = this.#child;
    const { file } = request.share;
    return new Promise((resolve) => {
      const lose = (problem: string): void => {
        if (this.#child === child) this.stop();
        resolve(emptyResult("unreadable", problem));
      };
      const fix = "if it ran out of memory, raise --max-old-space-size in NODE_OPTIONS or lower --jobs";
      child
        .removeAllListeners("message")
        .on("message", (answer: Answer) => (answer === "turn" ? onTurn() : resolve(answer)));
      child.removeAllListeners("error").on("error", (error) => lose(problemWith(file, error)));
      child
        .removeAllListeners("exit")
        .on("exit", (code, signal) => lose(`${file}: its worker died (${signal ?? `exit code ${code}`}); ${fix}`));
      child.send(request);
    });
  }

  stop(): void {
    if (this.#child?.connected) this.#child.disconnect();
    this.#child = undefined;
  }
}
