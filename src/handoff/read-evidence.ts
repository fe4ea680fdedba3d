import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Gathered } from "../audit/gather.js";
import { type EvidenceName, RESULT_FILE } from "../claims/note/evidence-names.js";
import { roleOf } from "../evidence/file-roles.js";
import { means } from "../evidence/paths.js";
import { InputError } from "../input-error.js";
import type { Artifact } from "../model/artifact.js";
import type { Session } from "../model/events.js";
import type { EvidenceFile } from "../model/handoff.js";
import type { Lookups } from "../model/repository-state.js";
import { readArtifacts } from "../sources/artifacts/index.js";
import { orAbsent, pathWithin } from "../sources/git/disk.js";
import { lookUp } from "../sources/git/index.js";
import { readLog } from "../sources/logs/index.js";

const MOST_FILES_IN_FOLDER = 50;
const FOLDER_DEPTH = 3;

interface Results {
  sessions: Session[];
  artifacts: Artifact[];
}

/** An evidence file that the note names, and what it turned out to hold. */
export interface ReadEvidence extends Results, Pick<EvidenceFile, "status" | "detail"> {
  name: EvidenceName;
  /** Real paths of the result files that it stands for. */
  files: string[];
}

interface Reach {
  /** The repository's real root. Nothing outside it is opened on the note's word. */
  root?: string;
  /** Where a relative path may start from. */
  folders: string[];
  /** What the user gave. */
  given: Pick<Gathered, "sessions" | "artifacts">;
  /** The repository's files whose path ends in a written one. */
  endingIn?: Lookups["files"];
}

type Found = { files: string[]; isFolder?: boolean } | "outside" | "missing";

function isInside(root: string, real: string): boolean {
  const path = pathWithin(root, real);
  return path !== undefined && !/(?:^|\/)\.git(?:\/|$)/i.test(path);
}

/** Links are not followed. */
function resultFilesIn(folder: string, depth: number): string[] {
  return (orAbsent(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return depth > 1 && !/^\.|^node_modules$/.test(entry.name) ? resultFilesIn(path, depth - 1) : [];
    return entry.isFile() ? path : [];
  });
}

function inRepository(written: string, { root, folders, endingIn }: Reach): Found {
  const isRooted = isAbsolute(written) || /^(?:~|[A-Za-z]:)\//.test(written);
  if (root === undefined || (isRooted && !isAbsolute(written))) return isRooted ? "outside" : "missing";
  const places = folders.map((folder) => resolve(folder, written)).filter((place) => isInside(root, place));
  if (places.length === 0) return "outside";
  const real = [...places, ...(isRooted ? [] : (endingIn?.get(written) ?? []).map(({ path }) => join(root, path)))]
    .map((place) => orAbsent(() => realpathSync.native(place)))
    .find(Boolean);
  if (real === undefined) return "missing";
  if (!isInside(root, real)) return "outside";
  const stats = statSync(real);
  if (!stats.isDirectory()) return stats.isFile() ? { files: [real] } : "missing";
  return { files: resultFilesIn(real, FOLDER_DEPTH), isFolder: true };
}

/** What the user gave outranks the repository. A file that was sent apart from its folder keeps only its name. */
function locate(written: string, reach: Reach): Found {
  const { sessions, artifacts } = reach.given;
  const given = [...sessions.map(({ file }) => resolve(file)), ...artifacts.map(({ path }) => resolve(path))];
  const same = given.filter((file) => means(written, file));
  if (same.length > 0) return { files: same, isFolder: same.some((file) => basename(file) !== basename(written)) };
  const found = inRepository(written, reach);
  const [namesake, another] = given.filter((file) => basename(file) === basename(written));
  return typeof found === "string" && namesake && !another ? { files: [namesake] } : found;
}

/** Citations then name the file as the note does. */
function renamed(session: Session, file: string): Session {
  const events = session.events.map((event) =>
    event.origin.file === session.file ? { ...event, origin: { ...event.origin, file } } : event,
  );
  return { ...session, file, events };
}

async function readResults(file: string, shownAs: string, { given }: Reach): Promise<Results> {
  const session = given.sessions.find((own) => resolve(own.file) === file);
  if (session) return { sessions: [session], artifacts: [] };
  const own = given.artifacts.find(({ path }) => resolve(path) === file);
  const artifacts = own ? [own] : (await readArtifacts([file])).map((artifact) => ({ ...artifact, path: shownAs }));
  const isLog =
    artifacts[0]?.content.type === "other" || (artifacts[0]?.content.type === "tap" && !file.endsWith(".tap"));
  if (!isLog || !/\.(?:log|out|txt|jsonl|ndjson|json)$/i.test(file) || artifacts[0]?.size === 0)
    return { sessions: [], artifacts };
  try {
    return {
      sessions: [renamed(await readLog(file), shownAs)],
      artifacts: artifacts.map((artifact) => ({ ...artifact, content: { type: "other" } })),
    };
  } catch (error) {
    // JSON that is no command log is some other record, such as a benchmark's.
    if (error instanceof InputError && /json/i.test(file.slice(-6))) return { sessions: [], artifacts };
    throw error;
  }
}

/** Whether it is worth opening as a log or an artifact. Fixtures are what tests read, not what they show. */
function couldHoldResults(path: string): boolean {
  const isProjectFile =
    /^(?:manifest|lockfile|config)$/.test(roleOf(path)) || /(?:^|\/)_*(?:fixtures|testdata|snapshots)_*\//.test(path);
  return RESULT_FILE.test(path) && !isProjectFile;
}

type Reading = Pick<ReadEvidence, "status" | "detail"> & Partial<ReadEvidence>;

function notFound(name: EvidenceName, why: "outside" | "missing", { root }: Reach): Reading {
  if (why === "outside") return { status: "outside", detail: "leads outside the repository, and was not opened" };
  if (root === undefined)
    return { status: "not_at_hand", detail: "was not given, and there is no repository to find it in" };
  if (name.isElsewhere) return { status: "not_at_hand", detail: "is kept outside the repository" };
  return { status: "missing", detail: "is not in the repository or among the files given" };
}

async function readNamed(name: EvidenceName, reach: Reach): Promise<Reading> {
  const found = locate(name.path, reach);
  if (typeof found === "string") return notFound(name, found, reach);
  if (found.files.length === 0) return { status: "empty", detail: "is an empty folder" };
  const shown = (file: string): string =>
    (reach.root && pathWithin(reach.root, file)) ?? (found.isFolder ? join(name.path, basename(file)) : name.path);
  const files = found.files
    .filter((file) => couldHoldResults(shown(file)) || name.sha256)
    .sort()
    .slice(0, MOST_FILES_IN_FOLDER);
  const results: Results[] = [];
  for (const file of files) {
    try {
      results.push(await readResults(file, shown(file), reach));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!found.isFolder)
        return { status: "unreadable", detail: `can't be read: ${error.message.replace(`${file}: `, "")}`, files };
    }
  }
  return { files, ...whatItHolds(name, results, found.isFolder) };
}

function whatItHolds({ sha256 }: EvidenceName, results: Results[], isFolder?: boolean): Reading {
  const [sessions, artifacts] = [results.flatMap((read) => read.sessions), results.flatMap((read) => read.artifacts)];
  const [artifact] = isFolder ? [] : artifacts;
  if (sha256 && artifact && artifact.sha256 !== sha256)
    return { status: "changed", detail: "no longer has the SHA-256 that the note records" };
  if (artifact?.size === 0 && !sha256) return { status: "empty", detail: "is empty" };
  const formats = new Set([...sessions.map(({ format }) => format), ...artifacts.map(({ content }) => content.type)]);
  formats.delete("other");
  if (formats.size === 0) return { status: "present", detail: "is there", artifacts };
  return { status: "read", detail: `was read as ${[...formats].join(", ")}`, sessions, artifacts };
}

/** Finds and reads the evidence files that the note at `source` names. */
export async function readEvidence(names: EvidenceName[], given: Gathered, source: string): Promise<ReadEvidence[]> {
  const { repository } = given;
  const root = repository && realpathSync(repository.root);
  const found = repository && (await lookUp(repository, { paths: names.map(({ path }) => path), hashes: [] }));
  const reach = { root, folders: [root ?? ".", dirname(resolve(source)), resolve(".")], given, endingIn: found?.files };
  const read: ReadEvidence[] = [];
  for (const name of names)
    read.push({ name, files: [], sessions: [], artifacts: [], ...(await readNamed(name, reach)) });
  return read;
}
