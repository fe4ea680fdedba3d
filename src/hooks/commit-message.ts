/** Audits the message of a commit that is being made, as git's `commit-msg` hook. */
import { auditGathered } from "../audit/audit.js";
import { gather } from "../audit/gather.js";
import { InputError } from "../input-error.js";
import type { Session } from "../model/events.js";
import type { Report } from "../model/report.js";
import { findRepository } from "../sources/git/index.js";
import { type Git, openHistory } from "../sources/git/safe-git.js";
import { readTextFile } from "../sources/text-file.js";
import { recentTranscripts } from "../sources/transcripts/discover.js";
import { readTranscript } from "../sources/transcripts/index.js";
import { lastOwnEvent } from "./transcript.js";

/** Git writes these subjects, and what they quote is another commit's. */
const QUOTES_ANOTHER = /^(?:(?:fixup|squash|amend)! |(?:Revert|Reapply) "|Merge (?:branch|remote|tag|commit|pull))/;
const SCISSORS = /^(\S+) -{24} >8 -{24}/m;
const MOST_SESSIONS = 3;

/** The hook gets the file before git has taken out its comments, and the diff of `commit --verbose`. */
async function withoutComments(text: string, git: Git): Promise<string> {
  const scissors = SCISSORS.exec(text);
  const configured = (await git.attempt("config", "core.commentChar"))?.trim();
  const mark = scissors?.[1] ?? (configured && configured !== "auto" ? configured : "#");
  const lines = text.slice(0, scissors?.index).split("\n");
  return lines
    .filter((line) => !line.startsWith(mark))
    .join("\n")
    .trim();
}

/** Git does not tell a hook of `--amend`, but an amended commit keeps its author date or its subject. */
async function baseOf(message: string, git: Git): Promise<string | undefined> {
  const head = await git.attempt("log", "-1", "--format=%at%n%P%n%s");
  if (!head) return undefined;
  const [authoredAt, parents = "", subject] = head.split("\n");
  const isAmended = process.env.GIT_AUTHOR_DATE?.startsWith(`@${authoredAt} `) || message.split(/\r?\n/)[0] === subject;
  return isAmended ? parents.split(" ")[0] || undefined : "HEAD";
}

/** The session of an agent that is making this commit. Any other says nothing of what its author ran. */
async function committingSession(root: string): Promise<Session | undefined> {
  for (const file of await recentTranscripts([root], process.env, MOST_SESSIONS)) {
    const session = await readTranscript(file).catch(() => undefined);
    const last = session && lastOwnEvent(session);
    if (last?.type === "command" && last.outcome === "running" && /\bgit\b.*\bcommit\b/.test(last.command))
      return session;
  }
  return undefined;
}

/** Undefined where the message holds nothing of its author's. */
export async function auditCommitMessage(file: string): Promise<Report | undefined> {
  const root = (await findRepository("."))?.root;
  if (root === undefined) throw new InputError("commit-msg", "there is no git repository here", "run it inside one");
  const git = await openHistory(root);
  const text = await withoutComments(await readTextFile(file), git);
  if (text === "" || QUOTES_ANOTHER.test(text)) return undefined;
  const [base, session] = await Promise.all([baseOf(text, git), committingSession(root)]);
  return auditGathered({ text, source: file }, await gather({ base, session, ownFiles: [file] }), {});
}
