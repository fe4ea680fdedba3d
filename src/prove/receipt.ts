import { randomUUID } from "node:crypto";
import type { LogLine } from "../model/log-line.js";
import { fingerprintOf, type Snapshot } from "../receipts/fingerprint.js";
import { pathWithin } from "../sources/git/disk.js";
import type { ProveReport } from "./model.js";
import type { Trials } from "./trials.js";

/**
 * The run of the present code, with the proof inside it. The other runs get no line of their own, so that no reader
 * can take the expected failure for the state of the work.
 */
export function receiptOf(
  report: ProveReport,
  trials: Trials,
  tested: Snapshot,
  { root, cwd }: { root: string; cwd: string },
): LogLine | undefined {
  const { outcome, command, base, result, failed_on, tests, edited_to_pass } = report;
  const present = trials.done.find(({ name }) => name === "present_code");
  // A run that the copy may have broken says nothing of the working tree.
  if (!present || outcome === "interrupted" || (present.exitCode !== 0 && result !== "fails_now")) return undefined;
  return {
    version: 1,
    type: "command",
    command,
    cwd,
    started_at: present.startedAt.toISOString(),
    ended_at: new Date().toISOString(),
    outcome: "exited",
    exit_code: present.exitCode,
    output: present.output,
    receipt: {
      id: randomUUID(),
      directory: pathWithin(root, cwd) ?? ".",
      head: tested.head,
      branch: tested.branch,
      before: fingerprintOf(tested),
      output_cut: present.isCut || undefined,
      proof: { base, result, failed_on, tests, edited_to_pass },
    },
  };
}
