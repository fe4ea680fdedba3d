import { plainOutput } from "../text/plain.js";
import { maskSecrets } from "../text/secrets.js";
import { COMMAND_OUTPUT, clip } from "../text/shorten.js";

/** Bytes held at each end: far more than is kept, since half a secret at a cut would no longer be recognised. */
const HELD = 256 * 1024;
/** Under what a log's reader keeps, so that it is cut only once. */
const KEPT = { head: COMMAND_OUTPUT.head - 100, tail: COMMAND_OUTPUT.tail - 100 };

/** The head and tail of a command's output, in bounded memory. */
export class KeptOutput {
  private readonly head: Buffer[] = [];
  private readonly tail: Buffer[] = [];
  private headSize = 0;
  private tailSize = 0;
  private hasGap = false;

  add(bytes: Buffer): void {
    if (this.headSize < HELD) {
      this.head.push(bytes);
      this.headSize += bytes.length;
      return;
    }
    this.tail.push(bytes);
    this.tailSize += bytes.length;
    if (this.tailSize < 2 * HELD) return;
    this.tail.splice(0, this.tail.length, Buffer.concat(this.tail).subarray(-HELD));
    this.tailSize = HELD;
    this.hasGap = true;
  }

  /** Without colour codes or secrets. A `sought` text that the cut would lose is kept on a line of its own. */
  read(sought: string[] = []): { text: string; isCut: boolean } {
    const bytes = Buffer.concat([...this.head, Buffer.from(this.hasGap ? "\n…\n" : ""), ...this.tail]);
    const whole = maskSecrets(plainOutput(bytes.toString()));
    const clipped = clip(whole, KEPT);
    const lost = sought.filter((own) => whole.includes(own) && !clipped.includes(own));
    const text = lost.length > 0 ? clip([...lost, "…", whole].join("\n"), KEPT) : clipped;
    return { text, isCut: this.hasGap || text !== whole };
  }
}
