import { type Action, is } from "../../evidence/actions/index.js";
import { means } from "../../evidence/paths.js";
import type { CheckCommand, CheckKind } from "../../evidence/runners/index.js";
import type { Run } from "../../evidence/runs/run.js";
import { parseShellText } from "../../evidence/shell/parse.js";
import type { Work } from "./work.js";

/** What the work shows of one thing that was asked for. */
export type Sign = "shown" | "possible" | "none";

export interface AskedCommand {
  argv: string[];
  check?: CheckCommand;
}

/** The last command of the line, which a `cd` before it only prepares. */
export function readCommand(command: string, { evidence }: Work): AskedCommand | undefined {
  const step = parseShellText(command, evidence.root).steps.findLast(({ readsPipe }) => !readsPipe);
  return step && { argv: step.argv, check: evidence.rules.recognise(step.words) };
}

/** Whether the action is this command, whatever launcher and further arguments it had. */
export function isCommand({ step }: Action, argv: string[]): boolean {
  const bare = (word: string): string => word.replace(/^\.\//, "");
  const words = new Set(step && [step.program, ...step.words].map(bare));
  return argv.every((word) => word === "run" || words.has(bare(word)));
}

const runsOf = ({ actions }: Work): Run[] => actions.flatMap(({ runs }) => runs);

/** A script whose inside the log does not show may have run any check. */
function mayRunAnything(work: Work): boolean {
  const isScript = (action: Action): boolean =>
    is(action, "unknown") && /^(?:\S*\/|(?:ba)?sh |make|just|task|tox|nox|pre-commit|\w+ run )/.test(action.name);
  const isBundle = ({ kind, script, order }: Run): boolean =>
    kind === "check" &&
    script !== undefined &&
    !runsOf(work).some((run) => run.order === order && run.innerCommands.length > 0);
  return !work.showsAllCommands || work.actions.some(isScript) || runsOf(work).some(isBundle);
}

export function signOfCheck(kind: CheckKind, work: Work): Sign {
  if (runsOf(work).some((run) => run.kind === kind)) return "shown";
  return mayRunAnything(work) ? "possible" : "none";
}

/** The word that tells this command from others: its script, or else its tool. */
export function nameOf({ argv, check }: AskedCommand): string {
  const words = argv.filter((word) => !word.startsWith("-") && word !== "run");
  return check?.script ?? check?.tool.split(" ").at(-1) ?? (words[1] ?? words[0] ?? "").replace(/.*\//, "");
}

export function signOfCommand(asked: AskedCommand, work: Work): Sign {
  const { argv, check } = asked;
  const name = nameOf(asked);
  const acted = work.actions.filter((action) => !is(action, "read", "edit"));
  if (work.actions.some((action) => isCommand(action, argv))) return "shown";
  const runs = runsOf(work);
  const paths = check?.selection.paths ?? [];
  const isElsewhere = ({ selection }: Run): boolean =>
    paths.length > 0 &&
    selection.paths.length > 0 &&
    !selection.paths.some((own) => paths.some((path) => means(own, path) || means(path, own)));
  const same = runs.filter((run) => run.script === name || (!check?.script && run.tools.includes(check?.tool ?? "")));
  if (same.length > 0) return same.every(isElsewhere) && !mayRunAnything(work) ? "none" : "shown";
  // `npm test` and `vitest` may be the same thing, and so may `make lint` and `ruff`. `test:e2e` is not `test`.
  const mayBeSame = (run: Run): boolean =>
    check?.kinds.some((kind) => kind === run.kind) === true &&
    (check.script === undefined ? run.script !== undefined : /^[a-z]+$/.test(name) || run.script === undefined);
  const isNamed = acted.some(
    ({ request, output, step }) => request.includes(name) || (step?.program === "git" && output.includes(name)),
  );
  return isNamed ||
    runs.some((run) => mayBeSame(run) || run.innerCommands.some((inner) => inner.includes(name))) ||
    mayRunAnything(work)
    ? "possible"
    : "none";
}
