import { open } from "node:fs/promises";
import { plainOutput } from "../../text/plain.js";

/** With fewer letters than this, a summary could close any turn of any session. */
const GENERIC_LETTERS = 40;
const SHINGLE_LETTERS = 12;
/** How much of each text must be found in the other. A copy can lose link targets and gain the client's footer. */
const LEAST_SHARED = 0.85;
const PROBES = 8;
const SCAN_BYTES = 1 << 20;
/** Only the end of a longer transcript is searched. */
const SCANNED_TAIL_BYTES = 32 << 20;

/** What is left of a text whether or not a terminal rendered and wrapped it. */
function letters(text: string): string {
  const rendered = text.replace(/^ {0,8}```.*$/gm, "").replace(/\]\([^()\s]{1,500}\)/g, "");
  return rendered.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

function shareFoundIn(text: string, other: string): number {
  const known = new Set<string>();
  for (let index = 0; index + SHINGLE_LETTERS <= other.length; index += 1)
    known.add(other.slice(index, index + SHINGLE_LETTERS));
  const covered = new Uint8Array(text.length);
  for (let index = 0; index + SHINGLE_LETTERS <= text.length; index += 1) {
    if (known.has(text.slice(index, index + SHINGLE_LETTERS))) covered.fill(1, index, index + SHINGLE_LETTERS);
  }
  return covered.reduce((sum, each) => sum + each, 0) / text.length;
}

interface ProbeSet {
  pieces: Buffer[];
  mayLack: number;
}

function probeSet(pieces: string[], shareThatMayLack: number): ProbeSet {
  return { pieces: pieces.map((piece) => Buffer.from(piece)), mayLack: pieces.length * shareThatMayLack };
}

/** Compares a summary with agents' messages, loosely, as a copy from a terminal loses Markdown and line breaks. */
export class SummaryMatcher {
  private readonly letters: string;
  /** Pieces of the summary that would stand unchanged in the transcript's JSON. */
  private readonly probes: ProbeSet[];

  constructor(summary: string) {
    const text = plainOutput(summary);
    this.letters = letters(text);
    const phrases = text.match(/[a-z]{2,20}(?: [a-z]{1,20}){2,3}|[^\p{ASCII}\P{L}]{6}/gu) ?? [];
    const words = [...new Set(text.match(/[a-zA-Z0-9]{3,20}|[^\p{ASCII}\P{L}]{3}/gu))];
    const step = Math.ceil(phrases.length / PROBES);
    // A phrase is rarer than a word, but a copy may have lost markup from inside it.
    this.probes = [
      probeSet(words.sort((a, b) => b.length - a.length).slice(0, PROBES), 0.25),
      probeSet(
        phrases.filter((_, index) => index % step === 0),
        phrases.length < PROBES ? 1 : 0.75,
      ),
    ];
  }

  get isEmpty(): boolean {
    return this.letters === "";
  }

  get isGeneric(): boolean {
    return this.letters.length < GENERIC_LETTERS;
  }

  equals(message: string): boolean {
    return letters(message) === this.letters;
  }

  resembles(message: string): boolean {
    const other = letters(message);
    const lengths = [other.length, this.letters.length];
    if (this.isGeneric || Math.min(...lengths) < Math.max(...lengths) * LEAST_SHARED) return false;
    return shareFoundIn(this.letters, other) >= LEAST_SHARED && shareFoundIn(other, this.letters) >= LEAST_SHARED;
  }

  /** A search of the raw bytes for some of the probes, which spares parsing a transcript that cannot match. */
  async mayBeIn(file: string): Promise<boolean> {
    if (file.endsWith(".zst")) return true;
    const handle = await open(file).catch(() => undefined);
    if (!handle) return false;
    try {
      const { size } = await handle.stat();
      const overlap = 100;
      const buffer = Buffer.allocUnsafe(Math.min(size, SCAN_BYTES) + overlap);
      const floor = Math.max(0, size - (this.isGeneric ? SCAN_BYTES : SCANNED_TAIL_BYTES));
      let missing = this.probes;
      for (let end = size; end > floor; end -= SCAN_BYTES) {
        const { bytesRead } = await handle.read(buffer, 0, buffer.length, Math.max(0, end - SCAN_BYTES));
        const bytes = buffer.subarray(0, bytesRead);
        missing = missing.map(({ pieces, mayLack }) => ({
          pieces: pieces.filter((each) => !bytes.includes(each)),
          mayLack,
        }));
        if (missing.every(({ pieces, mayLack }) => pieces.length <= mayLack)) return true;
      }
      return false;
    } finally {
      await handle.close();
    }
  }
}
