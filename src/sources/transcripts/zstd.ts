import { InputError } from "../../input-error.js";

/** Small, since a few packed bytes can stand for very many. */
const PACKED_BYTES = 4096;

/** The bytes that a Zstandard stream stands for. Codex packs its older transcripts so. */
export async function* unpacked(file: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const { Decompress } = await import("fzstd");
  const waiting: Buffer[] = [];
  const stream = new Decompress((block) => waiting.push(Buffer.from(block.buffer, block.byteOffset, block.length)));
  const unpack = (packed: Buffer, isLast: boolean): Buffer[] => {
    try {
      // The stream keeps what it is given, and the chunk's buffer will be filled again.
      stream.push(Buffer.from(packed), isLast);
    } catch {
      throw new InputError(file, "it is not a complete Zstandard file", "copy it again");
    }
    return waiting.splice(0);
  };
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PACKED_BYTES) yield* unpack(chunk.subarray(at, at + PACKED_BYTES), false);
  }
  yield* unpack(Buffer.alloc(0), true);
}
