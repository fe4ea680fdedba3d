import { plainOutput } from "../text/plain.js";
import { maskSecrets } from "../text/secrets.js";
import { COMMAND_OUTPUT, clip } from "../text/shorten.js";

/** Bytes held at each end: far more than is kept, since half a secret at a cut would no longer be recognised. */
const HELD = 256 * 1024;
/** Of the bytes that are let go, the lines that tell how the run went. */
const LET_GO = { head: 0, tail: 0, middle: COMMAND_OUTPUT.middle };

/** The head and tail of a command's output and the failures between them, in bounded memory. */
export class KeptOutput {
  private readonly head: Buffer[] = [];
  private readonly tail: Buffer[] = [];
  private headSize = 0;
  private tailSize = 0;
  private between?: string;

  add(bytes: Buffer): void {
    // The head ends with a whole line where it can, so that the cut splits no failure in two.
    const isFilling = this.headSize + bytes.length <= HELD;
    const taken = this.tail.length > 0 ? 0 : isFilling ? bytes.length : bytes.indexOf("\n") + 1;
    if (taken > 0) this.head.push(bytes.subarray(0, taken));
    this.headSize += taken;
    if (isFilling && taken > 0) return;
    this.tail.push(bytes.subarray(taken));
    this.tailSize += bytes.length - taken;
    if (this.tailSize < 2 * HELD) return;
    const held = Buffer.concat(this.tail.splice(0));
    const lineEnd = held.indexOf("\n", held.length - HELD) + 1;
    const cut = lineEnd > 0 && held.length - lineEnd > HELD / 2 ? lineEnd : held.length - HELD;
    this.between = clip((this.between ?? "") + maskSecrets(plainOutput(held.toString("utf8", 0, cut))), LET_GO);
    this.tail.push(held.subarray(cut));
    this.tailSize = held.length - cut;
  }

  /** Without colour codes or secrets. A `sought` text that the cut would lose is kept on a line of its own. */
  read(sought: string[] = []): { text: string; isCut: boolean } {
    const gap = this.between === undefined ? "" : `\n…\n${this.between}…\n`;
    const bytes = Buffer.concat([...this.head, Buffer.from(gap), ...this.tail]);
    const whole = maskSecrets(plainOutput(bytes.toString()));
    const clipped = clip(whole, COMMAND_OUTPUT);
    const lost = sought.filter((own) => whole.includes(own) && !clipped.includes(own));
    const text = lost.length > 0 ? clip([...lost, "…", whole].join("\n"), COMMAND_OUTPUT) : clipped;
    return { text, isCut: gap !== "" || text !== whole };
  }
}
