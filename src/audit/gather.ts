import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { findRules } from "../config/find.js";
import type { Sources } from "../evidence/index.js";
import { isWithin, slashed } from "../evidence/paths.js";
import { InputError } from "../input-error.js";
import type { Session } from "../model/events.js";
import type { RepositoryState } from "../model/repository-state.js";
import { receiptsFile } from "../receipts/store.js";
import { readTextFile } from "../sources/text-file.js";
import type { EvidenceOptions } from "./options.js";

export interface Gathered extends Sources {
  /** The files that were found rather than named. */
  discovered: string[];
  notes: string[];
}

export interface Gathering extends EvidenceOptions {
  /** Given this and no log, the transcript that ends in it is looked for. */
  summary?: string;
  /** Further files of the audit's own, which are never part of the change. */
  ownFiles?: string[];
  /** With no transcript named, take this repository's newest, if it has one. */
  orLatest?: boolean;
  /** The evidence is only for `auditGathered`, which reads the rest of a skimmed transcript where it needs to. */
  maySkim?: boolean;
  /** A transcript that has been read already. */
  session?: Session;
}

type Checkout = { root: string };

async function findCheckout(options: Gathering): Promise<Checkout | undefined> {
  if (options.git === false) {
    const needsGit =
      options.base !== undefined
        ? "--base"
        : options.repo !== undefined
          ? "--repo"
          : options.transcript === "latest"
            ? "--transcript latest"
            : undefined;
    if (needsGit) throw new InputError(needsGit, "it can't be used with --no-git", "leave one of them out");
    return undefined;
  }
  const { findRepository } = await import("../sources/git/index.js");
  const checkout = await findRepository(options.repo ?? ".");
  if (!checkout && options.base !== undefined)
    throw new InputError("--base", "there is no git repository here", "run inside one, or name it with --repo");
  return checkout;
}

async function findTranscript(options: Gathering, roots: string[]): Promise<Session | undefined> {
  const { transcript, summary, logs = [] } = options;
  const isSought = transcript === undefined && summary !== undefined && logs.length === 0 && options.git !== false;
  if (transcript === undefined && !isSought && !(options.orLatest && options.git !== false)) return undefined;
  const read = options.maySkim
    ? (await import("../sources/transcripts/skim.js")).skimTranscript
    : (await import("../sources/transcripts/index.js")).readTranscript;
  if (transcript !== undefined && transcript !== "latest")
    return (await import("../sources/transcripts/turns.js")).readNamedTranscript(transcript, read);
  const { findTranscriptEndingIn, recentTranscripts } = await import("../sources/transcripts/discover.js");
  if (isSought) return findTranscriptEndingIn(summary, roots);
  const [latest] = await recentTranscripts(roots);
  if (latest === undefined && transcript === "latest")
    throw new InputError("--transcript latest", `no transcript was found for ${roots[0]}`, "name the file instead");
  return latest === undefined ? undefined : read(latest);
}

function isOfCheckout(transcript: Session, { root }: Checkout): boolean {
  if (transcript.cwd === undefined) return true;
  const real = (path: string): string => {
    try {
      return slashed(realpathSync(path));
    } catch {
      return slashed(path);
    }
  };
  return (
    isWithin(real(root), real(transcript.cwd)) ||
    transcript.events.some((event) => event.type === "edit" && isWithin(real(root), slashed(event.path)))
  );
}

async function readLogs(files: string[]): Promise<Session[]> {
  if (files.length === 0) return [];
  const { readLog } = await import("../sources/logs/index.js");
  return Promise.all(files.map((file) => readLog(file)));
}

/** Dates the receipts among `logs`, and returns those that the checkout keeps itself. */
async function withReceipts(repository: RepositoryState, logs: Session[], ownFiles: string[]): Promise<Session[]> {
  const store = [receiptsFile(repository.root)].find(existsSync);
  if (!store && !logs.some(({ events }) => events.some((event) => "receipt" in event))) return [];
  return (await import("../receipts/compare.js")).compareReceipts(repository, logs, store, ownFiles);
}

/** A note for the report, where a repository is at hand or was named and yet says nothing of this work. */
function whyGitIsNotAsked(options: Gathering, checkout?: Checkout, transcript?: Session): string | undefined {
  if (!checkout)
    return options.repo === undefined ? undefined : `${options.repo} is not in a git repository, so git was not asked.`;
  if (!transcript || options.repo !== undefined || options.base !== undefined) return undefined;
  if (!isOfCheckout(transcript, checkout))
    return `The transcript was made in ${transcript.cwd}, not in this checkout, so it was not judged against this working tree. Give --repo to do that.`;
  return transcript.wentOn
    ? "The transcript goes on after this turn, so it was not judged against today's working tree. Give --repo to do that."
    : undefined;
}

/** Reads every source of evidence that the options name or imply. */
export async function gather(options: Gathering): Promise<Gathered> {
  const { logs = [], artifacts = [] } = options;
  const checkout = await findCheckout(options);
  const transcript =
    options.session ?? (await findTranscript(options, [checkout?.root ?? resolve(options.repo ?? ".")]));
  const whyNotGit = whyGitIsNotAsked(options, checkout, transcript);
  const own = [transcript?.file, options.diff, options.task, ...logs, ...artifacts, ...(options.ownFiles ?? [])];
  const exclude = own.flatMap((file) => (file === undefined ? [] : [resolve(file)]));
  const began = transcript && { commit: transcript.startCommit, at: transcript.startedAt };
  const repository =
    checkout && whyNotGit === undefined
      ? await (await import("../sources/git/index.js")).readRepository(checkout.root, {
          base: options.base,
          began,
          exclude,
          hasTask: options.task !== undefined,
        })
      : undefined;
  const diff =
    options.diff === undefined
      ? repository?.changes
      : (await import("../sources/diff.js")).parseDiff(
          await readTextFile(options.diff, { anyBytes: true }),
          options.diff,
        );
  const named = await readLogs(logs);
  const folder = options.git === false || checkout ? undefined : (options.repo ?? ".");
  const [stored, rules] = await Promise.all([
    repository ? withReceipts(repository, named, exclude) : [],
    findRules({ file: options.config, repository, folder, diff }),
  ]);
  const isFound = !options.session && (options.transcript === undefined || options.transcript === "latest");
  return {
    sessions: [...(transcript ? [transcript] : []), ...named, ...stored],
    repository,
    diff,
    rules,
    task: options.task === undefined ? undefined : { file: options.task, text: await readTextFile(options.task) },
    artifacts:
      artifacts.length > 0 ? await (await import("../sources/artifacts/index.js")).readArtifacts(artifacts) : [],
    discovered: [...(isFound && transcript ? [transcript] : []), ...stored].map(({ file }) => file),
    notes: whyNotGit === undefined ? [] : [whyNotGit],
  };
}
