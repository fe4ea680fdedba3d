/**
 * Keeps a reader's state between runs, so that a long transcript is read only from where the last run stopped.
 *
 * A checkpoint is encrypted with a key made from the transcript's own bytes. It therefore shows nothing to anyone
 * who can't read the transcript, and one that is damaged, or is of other bytes or another build, does not open.
 */
import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import type { Session } from "../../model/events.js";
import { finish, type Reading, readOn, readStart, startReading } from "./detect.js";
import { FORMATS } from "./formats.js";
import { readTranscript } from "./index.js";
import { filesUnder } from "./side-files.js";
import { finishSkimmed, leaveOutOldCalls } from "./skim.js";

/** Less than this is read sooner than a checkpoint is written. */
const WORTH_KEEPING = 4 << 20;
const CHUNK_BYTES = 1 << 20;
const KEPT_DAYS = 7;
const CIPHER = "aes-256-gcm";
/** A checkpoint's file starts with the length of transcript that it covers, the cipher's nonce and its tag. */
const HEADER = { nonce: 8, tag: 20, end: 36 };

interface Checkpoint {
  reading: Reading;
  /** The bytes of the transcript that were read. */
  length: number;
}

export function checkpointFolder(env: NodeJS.ProcessEnv): string {
  const cache = env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(env.HOME || homedir(), ".cache");
  return join(cache, "claim-audit", "sessions");
}

/** Reads a stretch of a file through one buffer. The bytes are only valid during the call. */
function forEachChunk(file: string, start: number, end: number, visit: (bytes: Buffer) => unknown): void {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const handle = openSync(file, "r");
  try {
    for (let at = start, size = 1; at < end && size > 0; at += size) {
      size = readSync(handle, buffer, 0, Math.min(CHUNK_BYTES, end - at), at);
      visit(buffer.subarray(0, size));
    }
  } finally {
    closeSync(handle);
  }
}

function keyOf(file: string, length: number): Buffer {
  const build = statSync(fileURLToPath(import.meta.url));
  const hash = createHash("sha256").update([file, length, build.size, build.ctimeMs, process.version].join());
  forEachChunk(file, 0, Math.min(length, CHUNK_BYTES), (bytes) => hash.update(bytes));
  return hash.digest();
}

/** Where the last whole line ends. Zero where that is not near the end of the file. */
function wholeLinesEnd(file: string, size: number): number {
  const start = Math.max(0, size - CHUNK_BYTES);
  let end = 0;
  forEachChunk(file, start, size, (bytes) => {
    if (bytes.includes("\n")) end ||= start + bytes.lastIndexOf("\n") + 1;
  });
  return end;
}

/** Serializing keeps data and drops classes. A fresh reader has the same objects in the same places. */
function restoreClasses(saved: unknown, fresh: unknown, done = new Set<unknown>()): void {
  if (typeof fresh !== "object" || !fresh || typeof saved !== "object" || !saved || done.has(fresh)) return;
  done.add(fresh);
  Object.setPrototypeOf(saved, Object.getPrototypeOf(fresh));
  for (const [name, part] of Object.entries(fresh)) restoreClasses(Reflect.get(saved, name), part, done);
}

async function load(path: string, file: string): Promise<Checkpoint> {
  const bytes = await readFile(path);
  const length = bytes.readDoubleBE(0);
  const decipher = createDecipheriv(CIPHER, keyOf(file, length), bytes.subarray(HEADER.nonce, HEADER.tag));
  forEachChunk(file, 0, length, (bytes) => decipher.setAAD(bytes));
  const plain = decipher.setAuthTag(bytes.subarray(HEADER.tag, HEADER.end)).update(bytes.subarray(HEADER.end));
  decipher.final();
  const saved: Omit<Reading, "format"> & { format: number } = deserialize(plain);
  const format = FORMATS[saved.format];
  if (!format) throw new Error("The checkpoint is of an unknown format");
  const reading = { ...saved, format };
  restoreClasses(reading, startReading(file, format));
  return { reading, length };
}

async function save(path: string, file: string, { reading, length }: Checkpoint): Promise<void> {
  const header = randomBytes(HEADER.tag);
  header.writeDoubleBE(length);
  const cipher = createCipheriv(CIPHER, keyOf(file, length), header.subarray(HEADER.nonce));
  // The cipher's tag then covers every byte that was read, several times faster than a hash would.
  forEachChunk(file, 0, length, (bytes) => cipher.setAAD(bytes));
  const sealed = [cipher.update(serialize({ ...reading, format: FORMATS.indexOf(reading.format) })), cipher.final()];
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}`;
  await writeFile(draft, [header, cipher.getAuthTag(), ...sealed], { mode: 0o600 });
  await rename(draft, path);
  for (const other of (await filesUnder(dirname(path))).values()) {
    if (Date.now() - (await stat(other)).mtimeMs > KEPT_DAYS * 86_400_000) await rm(other);
  }
}

/** Zero for a file that is not worth a checkpoint, or that can't be read. */
async function lengthToKeep(file: string, least: number): Promise<number> {
  try {
    const { size } = await stat(file);
    return size >= least && file.endsWith(".jsonl") ? wholeLinesEnd(file, size) : 0;
  } catch {
    return 0;
  }
}

/** The reading of all whole lines, with every call. Undefined for a file that is not worth a checkpoint. */
async function catchUp(path: string, file: string, worthKeeping: number): Promise<Checkpoint | undefined> {
  // Whatever is wrong with a checkpoint or its folder, the transcript itself still has everything.
  const last = await load(path, file).catch(() => undefined);
  // Measured second, since another hook may have just saved a checkpoint of a longer file.
  const length = await lengthToKeep(file, worthKeeping);
  const reading = length > 0 && (last?.reading ?? (await readStart(file, length)));
  if (!reading || Array.isArray(reading)) return undefined;
  if (last) await readOn(reading, last.length, length);
  if (length - (last?.length ?? 0) >= worthKeeping) await save(path, file, { reading, length }).catch(() => {});
  return { reading, length };
}

/** The same without a very long session's old calls. Most turns need none, and that checkpoint loads in half the time. */
async function catchUpOnRecent(
  path: string,
  file: string,
  length: number,
  worthKeeping: number,
): Promise<Checkpoint | undefined> {
  const recentPath = `${path}.recent`;
  const last = await load(recentPath, file).catch(() => undefined);
  if (last && length - last.length < worthKeeping) return last;
  const fresh = await catchUp(path, file, worthKeeping);
  if (fresh && leaveOutOldCalls(fresh.reading)) await save(recentPath, file, fresh).catch(() => {});
  return fresh;
}

async function readRest({ reading, length }: Checkpoint): Promise<Reading> {
  await readOn(reading, length, Infinity);
  return reading;
}

/**
 * Gives what `readTranscript` gives, except that a very long session may be `skimmed`.
 * `worthKeeping` is the number of new bytes for which a checkpoint is written.
 */
export async function readTranscriptFromCheckpoint(
  file: string,
  folder: string,
  worthKeeping = WORTH_KEEPING,
): Promise<Session> {
  const length = await lengthToKeep(file, worthKeeping);
  if (!length) return readTranscript(file);
  const path = join(folder, createHash("sha256").update(resolve(file)).digest("hex"));
  const readWhole = async (): Promise<Session> => {
    const whole = await catchUp(path, file, worthKeeping);
    return whole ? finish(await readRest(whole)) : readTranscript(file);
  };
  const recent = await catchUpOnRecent(path, file, length, worthKeeping);
  return recent ? finishSkimmed(await readRest(recent), readWhole) : readTranscript(file);
}
