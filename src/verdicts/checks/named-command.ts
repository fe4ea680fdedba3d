import type { Evidence } from "../../evidence/index.js";
import { baseName, means } from "../../evidence/paths.js";
import { type CheckCommand, recogniseCommand } from "../../evidence/runners/index.js";
import { runsWithDeclared } from "../../evidence/runs/inferred-runs.js";
import { inPlace, isFiltered, lacksOptionOf } from "../../evidence/runs/reach.js";
import type { Run } from "../../evidence/runs/run.js";
import { parseShellText } from "../../evidence/shell/parse.js";
import { isOpaque, onlyReads } from "../../evidence/shell/programs.js";
import type { Step } from "../../evidence/shell/step.js";

/** The commands that do the work in a command line quoted by a summary. */
export function namedSteps(command: string, evidence: Evidence): Step[] {
  const { steps } = parseShellText(command.replace(/…|<[\w -]+>/g, "..."), evidence.root);
  const working = steps.filter((step) => !onlyReads(step) || recogniseCommand(step.words));
  return working.length > 0 ? working : steps.slice(0, 1);
}

const isSameWord = (named: string, logged: string): boolean =>
  named === logged ||
  (named.includes("...") && named !== "./...") ||
  (/[./]/.test(named) && named !== "./..." && (means(named, logged) || means(logged, named)));

/** Whether the logged step is the named one. A summary may leave words out, or shorten paths. */
export function isNamedStep(named: Step, logged: Step): boolean {
  const [program = "", ...words] = named.argv.filter((word) => word !== "run" && word !== "--");
  const sameProgram = logged.argv
    .slice(0, logged.argv[1] === "run" ? 5 : 3)
    .some(
      (word) =>
        baseName(word).replace(/(?<=python)[\d.]+$/, "") === baseName(program).replace(/(?<=python)[\d.]+$/, ""),
    );
  // A project's own command may be reached as `python -m tool.cli` or `node bin/tool.js`.
  const isEntryPoint =
    words.length > 0 &&
    isOpaque(logged) &&
    logged.argv.slice(0, 2).some((word) => word.split(/[./]/).includes(program));
  return (
    (sameProgram || isEntryPoint) &&
    logged.status !== "skipped" &&
    words.every((word) => logged.argv.some((own) => isSameWord(word, own)))
  );
}

export interface NamedRuns {
  /** Runs of that command, or of a wider one. */
  covering: Run[];
  /** Runs of the same tool or script over less. */
  narrower: Run[];
  /** Unfiltered runs that may be the same check under another name, as a script and the tool that it calls are. */
  twins: Run[];
}

function isSameCheck(named: Step, check: CheckCommand, run: Run): boolean {
  if (named.words[0]?.includes("/") && run.step && isNamedStep(named, run.step)) return true;
  if (check.script !== undefined) {
    const isInner = run.innerCommands.some((inner) => inner.split(" ").includes(check.script ?? ""));
    return run.script?.split(" ").includes(check.script) === true || run.script === check.script || isInner;
  }
  return run.tools.includes(check.tool) || (run.step?.program === named.program && run.step.argv[1] === named.argv[1]);
}

function covers(check: CheckCommand, run: Run): boolean {
  const [wanted, ran] = [check.selection, run.selection];
  const includes = (own: string[], asked: string[], same: (a: string, b: string) => boolean): boolean =>
    own.length === 0 || (asked.length > 0 && asked.every((item) => own.some((other) => same(item, other))));
  const whole = /^(?:\.\/)?(?:tests?|src|spec)\/?$/;
  return (
    includes(
      ran.paths,
      wanted.paths.some((path) => whole.test(path)) ? [] : wanted.paths,
      (asked, own) => isSameWord(asked, own) || means(own, asked),
    ) &&
    includes(ran.packages, wanted.packages, isSameWord) &&
    ran.names.every((name) => wanted.names.some((asked) => isSameWord(asked, name)))
  );
}

/** Options with which a tool checks more than it does without them. */
const CHECKS_MORE = /^(?:-race|--strict|--all-(?:features|targets)|--workspace|--include-ignored|-Werror|--release)$/;

/** A script may pass the option on its own. */
function lacksOption(named: Step, { script, step }: Run): boolean {
  return (
    script === undefined && named.argv.some((word) => CHECKS_MORE.test(word) && step?.text.includes(word) === false)
  );
}

function isTwin({ script, formats = false }: CheckCommand, run: Run): boolean {
  if (run.formats !== formats) return false;
  if (script === undefined) return run.tools.length === 0;
  return run.script === undefined && !script.includes(":");
}

export function runsNamed(named: Step, evidence: Evidence): NamedRuns {
  const check = recogniseCommand(named.words);
  const kind = check?.kinds[0] ?? "check";
  const ofKind = runsWithDeclared(kind, evidence).filter((run) => run.kind === kind);
  const candidates = inPlace(ofKind, evidence);
  const same = inPlace(check ? ofKind.filter((run) => isSameCheck(named, check, run)) : [], evidence);
  const kept = same.some((run) => !run.stashed) ? same.filter((run) => !run.stashed) : same;
  const wide = kept.filter((run) => check && covers(check, run) && !lacksOption(named, run));
  const exact = new Set(wide.filter((run) => run.step && isNamedStep(named, run.step)));
  const [first] = exact;
  // A wider run counts for the command where it passed; where it failed, it may have failed in something else.
  const covering = first
    ? wide.filter(
        (run) =>
          exact.has(run) ||
          (run.order > first.order &&
            run.result === "passed" &&
            !lacksOptionOf(first, run) &&
            run.selection.names.join() === check?.selection.names.join()),
      )
    : wide;
  const [isWide, isSame] = [new Set(wide), new Set(same)];
  const tools = new Set(same.flatMap((run) => run.tools));
  const twins = candidates.filter(
    (run) =>
      check &&
      !isSame.has(run) &&
      !isFiltered(run) &&
      (isTwin(check, run) || (kind !== "test" && run.tools.some((tool) => tools.has(tool)))),
  );
  return { covering, narrower: kept.filter((run) => !isWide.has(run)), twins };
}
