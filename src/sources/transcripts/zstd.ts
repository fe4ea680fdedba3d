import { InputError } from "../../input-error.js";

/** Fills a part of a buffer, and says how many bytes it put there. None means the end. */
export type ReadBytes = (buffer: Buffer, offset: number) => Promise<number>;

/** Small, since a few packed bytes can stand for very many. */
const PACKED_BYTES = 4096;

/** Reads a Zstandard stream as the bytes that it stands for. Codex packs its older transcripts so. */
export async function unpacking(file: string, read: ReadBytes): Promise<ReadBytes> {
  const { Decompress } = await import("fzstd");
  const waiting: Uint8Array[] = [];
  const stream = new Decompress((bytes) => waiting.push(bytes));
  let isOver = false;
  const unpackMore = async (): Promise<void> => {
    const packed = Buffer.alloc(PACKED_BYTES);
    const size = await read(packed, 0);
    isOver = size === 0;
    try {
      stream.push(packed.subarray(0, size), isOver);
    } catch {
      throw new InputError(file, "it is not a complete Zstandard file", "copy it again");
    }
  };
  return async (buffer, offset) => {
    for (;;) {
      const bytes = waiting.shift();
      if (!bytes && isOver) return 0;
      if (!bytes) await unpackMore();
      if (!bytes?.length) continue;
      const size = Math.min(bytes.length, buffer.length - offset);
      buffer.set(bytes.subarray(0, size), offset);
      if (size < bytes.length) waiting.unshift(bytes.subarray(size));
      return size;
    }
  };
}
