import { recogniseCommand } from "../evidence/runners/index.js";
import type { Run } from "../evidence/runs/run.js";
import type { NextCheck } from "../model/report.js";
import { namedDirectory } from "./citations.js";

/** Words from a log or summary as shell text in which nothing expands or runs. */
export function quoted(words: string[]): string {
  const plain = (word: string): string => word.replace(/\p{Cc}/gu, " ");
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${plain(word).replaceAll("'", "'\\''")}'`))
    .join(" ");
}

export function readOnly(
  description: string,
  words?: string[],
  stop = "Stop once you have read it; change nothing.",
): NextCheck {
  return { description, command: words && quoted(words), grade: "read_only", stop_condition: stop };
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

const HAS_EFFECTS =
  /\b(?:sudo|push|deploy|publish|release|migrat\w*|install|upgrade|apply|seed|reset|destroy|prod(?:uction)?)\b/i;

/** A check's command is offered only where it is known to be a check and nothing more. */
export function runCheck(description: string, words: string[], cwd?: string): NextCheck {
  const check = recogniseCommand(words);
  const named = words.filter((word) => !word.startsWith("-") && !/[/.]\w/.test(word)).join(" ");
  if (!check || HAS_EFFECTS.test(named) || /deploy|release|publish/.test(words[0] ?? ""))
    return needsConfirmation(`${description}, after reading what else its command does`);
  if (check.fixes) return localCheck(`${description}, without letting it rewrite files`);
  return { ...localCheck(description), command: quoted(words), cwd: cwd && namedDirectory(cwd) };
}

export function rerun(run: Run, description: string): NextCheck {
  const { step } = run;
  if (!step || step.text === "" || run.remote || (step.program === "git" && step.argv[1] !== "diff"))
    return localCheck(description);
  const next = runCheck(description, step.words, step.cwd);
  return run.result === "failed"
    ? { ...next, stop_condition: "Stop if it fails in the same way, and mend that first." }
    : next;
}
