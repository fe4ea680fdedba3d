/** Which command of a line failed, where the line has only one exit code. */
import { shortened } from "../../text/quoting.js";
import { errorLine } from "../actions/error-line.js";
import { type Action, actionsOf, is } from "../actions/index.js";
import type { Evidence } from "../index.js";
import { baseName } from "../paths.js";
import { gitArguments, operands, type Step } from "../shell/step.js";

/** What git prints, and the subcommands that print it. The first of those in the line is the one that failed. */
const GIT_ERRORS: [error: RegExp, subcommands: RegExp][] = [
  [/failed to push some refs|^fatal: The (?:upstream|current) branch/m, /^push$/],
  [/Could not read from remote|unable to access|Authentication failed/, /^(?:fetch|pull|push|clone|ls-remote)$/],
  [/pathspec .* did not match|are ignored by/, /^(?:add|rm|checkout|commit)$/],
  [/no tracking information|cannot pull|to fast-forward|^CONFLICT/m, /^(?:pull|merge|rebase|cherry-pick)$/],
];
const LAUNCHER = /^(?:npm|pnpm|yarn|bun|make|just|mise|sh|bash|node|python\d?)$/;

/** Whether the text names this command: by its script, its file or its program. */
function isNamedIn(text: string, step: Step): boolean {
  const [first = "", second] = operands(step.argv);
  if (step.program === "git") return /^fatal: /m.test(text);
  const name = baseName(LAUNCHER.test(step.program) ? ((first === "run" ? second : first) ?? "") : step.program);
  return name !== "" && text.split(/[^\w.:-]+|: /).includes(name);
}

/** The error and what follows it. The lines before it may be those of a command that succeeded. */
function endingOf(output: string): string {
  const error = errorLine(output);
  const lines = output.trimEnd().split("\n").slice(-3);
  const errorAt = lines.findIndex((line) => error.startsWith(shortened(line, 300)) && line.trim() !== "");
  return [error, ...lines.slice(Math.max(0, errorAt))].join("\n");
}

/** The commands that may have failed, narrowed to one where the output shows which. */
export function culprits(action: Action, evidence: Evidence): Step[] {
  const { step, suspects, event, run } = action;
  if (!step) return [];
  const { output } = step.event;
  const line = actionsOf(evidence).filter((own) => own.event === event && !is(own, "read"));
  const subcommands = GIT_ERRORS.find(([error]) => error.test(output))?.[1];
  const git = evidence.steps.find(
    (own) => own.event === event && own.status !== "passed" && subcommands?.test(gitArguments(own)?.[0] ?? ""),
  );
  // A check's output may hold any of git's errors.
  if (git && (step.program === "git" || !is(action, "check"))) return [git];
  if (step.status === "failed" && !suspects) return [step];
  if (run?.reports.some(({ failures }) => failures.length > 0)) return [step];
  const ending = endingOf(output);
  const open = line.flatMap((own) => (own.outcome !== "succeeded" && own.order <= action.order && own.step) || []);
  const named = (suspects ?? open).filter((own) => isNamedIn(ending, own));
  if (named.length === 1) return named;
  if (!suspects) return [step];
  // npm and pnpm announce each script as they start it.
  const banner = [...output.matchAll(/^> \S+@\S* (\S+)/gm)].at(-1)?.[1] ?? "";
  const started = suspects.findIndex((own) => isNamedIn(banner, own));
  const areScripts = suspects.every(({ program }) => /^p?npm$/.test(program));
  return suspects.slice(Math.max(0, started), started >= 0 && areScripts ? started + 1 : undefined);
}
