import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { InputError } from "../../input-error.js";
import type { Artifact, Image } from "../../model/artifact.js";
import { plainOutput } from "../../text/plain.js";
import { pathWithin } from "../git/disk.js";
import { refuseNonText, unreadable } from "../text-file.js";
import { readLcov } from "./lcov.js";
import { readJsonReport } from "./test-report.js";

/** A larger file is hashed and not parsed. */
const LARGEST_PARSED = 128 * 1024 * 1024;
const REPORT_NAME = /\.(?:xml|tap|lcov|info)$/i;

/** Reads result files, and every file in folders of them. Each is known by its content, whatever its name. */
export async function readArtifacts(paths: string[]): Promise<Artifact[]> {
  const artifacts = new Map<string, Artifact>();
  for (const given of paths) {
    let current = given;
    try {
      for (current of await filesAt(given)) {
        // One report reached by two names must not count twice.
        const identity = await realpath(current);
        if (!artifacts.has(identity)) artifacts.set(identity, await readArtifact(current, current === given));
      }
    } catch (error) {
      throw unreadable(current, error);
    }
  }
  return [...artifacts.values()];
}

async function filesAt(path: string): Promise<string[]> {
  const stats = await stat(path);
  if (stats.isDirectory()) return (await filesUnder(path, await realpath(path))).sort();
  if (!stats.isFile()) throw new InputError(path, "it is not a regular file", "save the result to a file first");
  return [path];
}

async function filesUnder(folder: string, top: string): Promise<string[]> {
  const found: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== ".git") found.push(await filesUnder(path, top));
    else if (entry.isFile() || (entry.isSymbolicLink() && (await leadsToFileIn(top, path)))) found.push([path]);
  }
  return found.flat();
}

async function leadsToFileIn(folder: string, link: string): Promise<boolean> {
  const target = await realpath(link).catch(() => undefined);
  return target !== undefined && pathWithin(folder, target) !== undefined && (await stat(target)).isFile();
}

async function readArtifact(path: string, named: boolean): Promise<Artifact> {
  const { size, mtimeMs } = await stat(path);
  const hash = createHash("sha256");
  const chunks: Buffer[] = [];
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    if (size <= LARGEST_PARSED) chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (named && REPORT_NAME.test(path)) refuseNonText(path, bytes);
  const content = (await readReport(bytes)) ?? (await readImage(bytes)) ?? { type: "other" };
  return { path: path.split(sep).join("/"), size, sha256: hash.digest("hex"), modifiedAt: mtimeMs, content };
}

async function readReport(bytes: Buffer): Promise<Artifact["content"] | undefined> {
  const decode = (part: Buffer): string =>
    plainOutput(new TextDecoder().decode(part).replace(/\r\n?/g, "\n")).trimStart();
  const start = decode(bytes.subarray(0, 16_384));
  if (start.includes("\0")) return undefined;
  if (start.startsWith("<")) {
    return /<testsuites?[\s>/]/.test(start) ? (await import("./junit.js")).readJunit(decode(bytes)) : undefined;
  }
  if (start.startsWith("{")) return readJsonReport(decode(bytes));
  if (/^(?:TN|SF):/.test(start)) return readLcov(decode(bytes));
  const isTap = /^(?:TAP version \d+$|1\.\.\d+(?:$| #)|(?:not )?ok \d+(?:$| ))/m.test(start);
  return isTap ? (await import("./tap.js")).readTap(decode(bytes)) : undefined;
}

async function readImage(bytes: Buffer): Promise<Image | undefined> {
  const { imageMeta } = await import("image-meta");
  try {
    const { type, width, height } = imageMeta(bytes);
    return type && width > 0 && height > 0 ? { type: "image", format: type, width, height } : undefined;
  } catch {
    return undefined;
  }
}
