import { oneLine, withoutRunnerCommands } from "../text/inert.js";
import { counted } from "../text/phrases.js";
import { maskSecrets } from "../text/secrets.js";

const REDRAW_MS = 200;
const LOG_LINE_MS = 10_000;

/** One line that is redrawn on a terminal, and a line now and then in a log. A quick scan shows neither. */
export class Progress {
  readonly done = { files: 0, turns: 0 };
  #isDrawn = false;
  readonly #timer: NodeJS.Timeout;

  constructor(
    private readonly total: number,
    private readonly stream: { isTTY?: boolean; write(text: string): unknown },
  ) {
    const began = Date.now();
    const show = (): void => {
      const text = `Scanned ${this.done.files} of ${counted(this.total, "file")} and ${counted(this.done.turns, "turn")} in ${Math.round((Date.now() - began) / 1000)} s`;
      this.#isDrawn = stream.isTTY === true;
      stream.write(this.#isDrawn ? `\r${text}` : `${text}\n`);
    };
    this.#timer = setInterval(show, stream.isTTY ? REDRAW_MS : LOG_LINE_MS).unref();
  }

  /** Makes way for other output. */
  clear(): void {
    if (this.#isDrawn) this.stream.write("\r\u001b[K");
    this.#isDrawn = false;
  }

  say(message: string): void {
    this.clear();
    this.stream.write(`claim-audit: ${withoutRunnerCommands(oneLine(maskSecrets(message)))}\n`);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.clear();
  }
}
