import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { constants } from "node:os";
import { resolve } from "node:path";
import { InputError } from "../input-error.js";
import type { Receipt } from "../model/log-line.js";
import { pathWithin, refuseLinkOut } from "../sources/git/disk.js";
import { maskSecrets } from "../text/secrets.js";
import { type Ending, type Execution, execute } from "./execute.js";
import { fingerprintOf, type Snapshot, WorkingTree } from "./fingerprint.js";
import { KeptOutput } from "./kept-output.js";
import { appendReceipt, receiptsFile } from "./store.js";

export interface Recording extends Execution {
  /** The checkout that it runs in, if any. */
  root?: string;
  /** Left out: the checkout's own receipts. */
  log?: string;
  practice?: boolean;
  /** Texts that a check looks for in the output. */
  sought?: string[];
}

export interface Recorded extends Ending {
  outcome: "exited" | "timed_out" | "interrupted";
  seconds: number;
  /** Why the receipt of its end is missing. */
  unrecorded?: InputError;
}

/** Any other signal is a crash, which is a failure. */
const STOPPING = /^SIG(?:INT|TERM|HUP|QUIT|KILL|PIPE)$/;

/** The exit code that a shell would report. */
export function shellStatus({ exitCode, signal }: Ending): number {
  return exitCode ?? 128 + (signal ? constants.signals[signal] : 0);
}

/** Unlike a command that a report suggests, this keeps every character, line breaks too. */
export function shellText(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

function receiptFor({ practice, root, cwd }: Recording, before: Snapshot | undefined): Receipt {
  return {
    id: randomUUID(),
    practice: practice || undefined,
    directory: root && (pathWithin(realpathSync(root), realpathSync(cwd)) ?? "."),
    head: before?.head,
    branch: before?.branch,
    before: before && fingerprintOf(before),
  };
}

/** Runs a command between two lines of a log: one before it starts, so that no death goes unrecorded, and one after. */
export async function runWithReceipt(recording: Recording): Promise<Recorded> {
  const { command, cwd, root } = recording;
  const file = recording.log ?? (root && receiptsFile(root));
  if (!file)
    throw new InputError(cwd, "it is not in a git repository, where receipts are kept", "name a file with --log");
  if (recording.log !== undefined) refuseLinkOut(file, cwd);
  const tree = root === undefined ? undefined : await WorkingTree.open(root, [resolve(file)]);
  const before = await tree?.snapshot();
  const receipt = receiptFor(recording, before);
  const startedAt = new Date();
  const line = {
    version: 1,
    type: "command",
    command: maskSecrets(typeof command === "string" ? command : shellText(command)),
    cwd,
    started_at: startedAt.toISOString(),
  } as const;
  appendReceipt(file, { ...line, outcome: "running", receipt });

  const output = new KeptOutput();
  const ending = await execute(recording, (bytes) => output.add(bytes));
  const endedAt = new Date();
  if (ending.failure) output.add(Buffer.from(`${ending.failure}\n`));
  const outcome = ending.stopped ?? (STOPPING.test(ending.signal ?? "") ? "interrupted" : "exited");
  const recorded = { ...ending, outcome, seconds: (endedAt.getTime() - startedAt.getTime()) / 1000 } as const;
  // The command may have broken the repository, and its result is still worth keeping.
  const after = await tree?.snapshot().catch(() => undefined);
  const { text, isCut } = output.read(recording.sought);
  try {
    appendReceipt(file, {
      ...line,
      ended_at: endedAt.toISOString(),
      outcome,
      exit_code: outcome === "exited" ? shellStatus(ending) : null,
      output: text,
      receipt: {
        ...receipt,
        signal: ending.signal ?? undefined,
        output_cut: isCut || undefined,
        after: after && (after.tree === before?.tree ? { tree: after.tree } : fingerprintOf(after)),
      },
    });
    return recorded;
  } catch (error) {
    if (error instanceof InputError) return { ...recorded, unrecorded: error };
    throw error;
  }
}
