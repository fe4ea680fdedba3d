import { requestOf, rolesOfStep } from "../evidence/actions/roles.js";
import type { Run } from "../evidence/runs/run.js";
import { isSafeCommand, safeCommandOf } from "../evidence/safe-command.js";
import type { Step } from "../evidence/shell/step.js";
import { AFTER_READING } from "../model/catalogue.js";
import type { NextCheck } from "../model/report.js";
import { namedDirectory } from "./citations.js";

/** Words as shell text in which nothing expands or runs. */
export function quoted(words: string[]): string {
  const plain = (word: string): string => word.replace(/\p{Cc}/gu, " ");
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${plain(word).replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/** The only commands that claim-audit words itself. None has a place for a word from a summary. */
const OWN_READS = new Set([
  "git status -sb",
  "git log --oneline -5",
  "git diff",
  "git diff --stat HEAD",
  "git diff --stat",
  "git diff --name-status",
  "git branch --list",
  "git tag --list",
  "git ls-remote",
  "git ls-remote --heads",
  "gh pr view",
  "gh pr checks",
]);

function ownRead(words: string[]): string | undefined {
  // Paths follow `--`, and the read is as useful without them.
  const command = words.slice(0, words.includes("--") ? words.indexOf("--") : undefined).join(" ");
  return OWN_READS.has(command.replace(/ [0-9a-f]{12,64}$/, "")) ? command : undefined;
}

/** `words` are offered as a command only if they are one of claim-audit's own reads, with at most a commit id. */
export function readOnly(description: string, words?: string[], stop: string = AFTER_READING): NextCheck {
  return { description, command: words && ownRead(words), grade: "read_only", stop_condition: stop };
}

export function needsConfirmation(description: string): NextCheck {
  return {
    description,
    grade: "needs_confirmation",
    stop_condition: "Stop unless someone who knows its effects agrees.",
  };
}

export function localCheck(description: string): NextCheck {
  return { description, grade: "local_rerun", stop_condition: "Stop after one run, and report its result as it is." };
}

const NOT_KNOWN_TO_BE_SAFE = "but first make sure that its command does nothing else";

/** For a command that only the summary names. It is never offered for copying, however harmless it looks. */
export function runCheck(description: string, words: string[]): NextCheck {
  return isSafeCommand(quoted(words))
    ? localCheck(description)
    : needsConfirmation(`${description}, ${NOT_KNOWN_TO_BE_SAFE}`);
}

/** Offers a logged step exactly as it ran, if every part of it is known to be a check or a read. */
function rerunStep(step: Step, description = "Run it again"): NextCheck {
  const command = safeCommandOf(step);
  if (command === undefined) return needsConfirmation(`${description}, ${NOT_KNOWN_TO_BE_SAFE}`);
  return { ...localCheck(description), command, cwd: namedDirectory(step.cwd) };
}

export function rerun(run: Run, description: string): NextCheck {
  const { step } = run;
  if (!step || step.text === "" || run.remote) return localCheck(description);
  if (rolesOfStep(step, requestOf(step), true).includes("deploy"))
    return needsConfirmation(
      "Run `claim-audit card` to see which step failed and what already took effect; do not start the release over",
    );
  // Running the same binaries again would show nothing new.
  if (run.builtAt !== undefined) return localCheck(`${description}, after a new build`);
  const next = rerunStep(step, description);
  return run.result === "failed" && next.command
    ? { ...next, stop_condition: "Stop if it fails in the same way, and fix that first." }
    : next;
}
