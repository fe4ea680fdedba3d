/** Finds the transcripts that agents keep for a repository. */
import { realpath, stat } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { InputError } from "../../input-error.js";
import type { MessageEvent, Session } from "../../model/events.js";
import { object, parseJson } from "../../text/json.js";
import { readTranscript } from "./index.js";
import { forEachLine } from "./lines.js";
import { type Candidate, STORES, type Store } from "./stores.js";
import { SummaryMatcher } from "./summary-match.js";
import { cutAt } from "./turns.js";

const MAX_RECENT = 30;
/** Codex keeps all projects' files together, so only this many of the newest are opened. */
const MAX_OPENED = 1000;
const BATCH = 32;
const HEAD_BYTES = 1 << 16;
const HEAD_LINES = 100;

/** A file may vanish or be no transcript, and the search goes on. */
function passOver(error: unknown): undefined {
  if (error instanceof InputError) return undefined;
  throw error;
}

async function startOf({ file, cwd, store }: Candidate & { store: Store }): Promise<string | undefined> {
  let start: string | null | undefined = cwd;
  if (start !== undefined) return start;
  const visit = (bytes: Buffer, from: number, to: number, line: number) => {
    start = store.startOf(object(parseJson(bytes.toString("utf8", from, to))));
    return start !== undefined || line >= HEAD_LINES;
  };
  await forEachLine(file, visit, { chunkBytes: HEAD_BYTES }).catch(passOver);
  return start ?? undefined;
}

/** The newest transcripts that began in one of `roots` or below it, newest first. */
export async function recentTranscripts(
  roots: string[],
  env: NodeJS.ProcessEnv = process.env,
  most = MAX_RECENT,
): Promise<string[]> {
  const resolved = await Promise.all(roots.map((root) => realpath(root).catch(() => resolve(root))));
  const places = [...new Set([...roots.map((root) => resolve(root)), ...resolved])];
  const isInside = (cwd: string | undefined) =>
    places.some((place) => cwd === place || cwd?.startsWith(place.endsWith(sep) ? place : place + sep));
  const listings = STORES.map(async (store) =>
    (await store.candidates(places, env)).map((each) => ({ ...each, store })),
  );
  const candidates = (await Promise.all(listings)).flat().filter(({ cwd }) => cwd === undefined || isInside(cwd));
  const dated = await Promise.all(
    candidates.map(async (each) => ({
      ...each,
      changedAt: (await stat(each.file).catch(() => undefined))?.mtimeMs ?? 0,
    })),
  );
  const newest = dated
    .sort((a, b) => b.changedAt - a.changedAt || (a.file < b.file ? 1 : -1))
    .slice(0, Math.max(MAX_OPENED, most));
  const found = new Set<string>();
  while (newest.length > 0 && found.size < most) {
    const batch = newest.splice(0, BATCH);
    const starts = await Promise.all(batch.map(startOf));
    for (const [index, { file }] of batch.entries()) if (isInside(starts[index])) found.add(file);
  }
  return [...found].slice(0, most);
}

/** The recent transcript with a turn that ends in `summary`, as it stood at that message. */
export async function findTranscriptEndingIn(
  summary: string,
  roots: string[],
  env: NodeJS.ProcessEnv = process.env,
): Promise<Session | undefined> {
  const matcher = new SummaryMatcher(summary);
  if (matcher.isEmpty) return undefined;
  let nearest: Session | undefined;
  for (const file of await recentTranscripts(roots, env)) {
    const session = (await matcher.mayBeIn(file)) ? await readTranscript(file).catch(passOver) : undefined;
    if (!session) continue;
    const endings = session.events.filter((event) => event.type === "message").filter((event) => event.endsTurn);
    const isLast = (message: MessageEvent) => message === session.finalMessage || message === session.events.at(-1);
    const eligible = matcher.isGeneric ? endings.filter(isLast) : endings;
    const same = eligible.findLast(({ text }) => matcher.equals(text));
    if (same) return cutAt(session, same);
    const similar = nearest ? undefined : eligible.findLast(({ text }) => matcher.resembles(text));
    if (similar) nearest = cutAt(session, similar);
  }
  return nearest;
}
