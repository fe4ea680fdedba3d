import type { ChangedFile } from "../../model/changes.js";
import { roleOf } from "../file-roles.js";
import { recogniseCommand } from "../runners/index.js";
import type { CheckKind } from "../runners/types.js";
import { netLines, type Side, type ViewLine } from "./views.js";
import { checksIn } from "./weakened-scripts.js";
import type { Weakening } from "./weakening.js";

const GATE = /(?:^|\/)(?:package\.json|composer\.json|Makefile|[jJ]ustfile|\.husky\/[^/]+|lefthook\.ya?ml)$/;
/** A command as a workflow, a Makefile or a script of the manifest holds it. */
const COMMAND =
  /^\s*(?:- )?(?:(?:run|script|command): |"(?:test|check|verify|ci|validate)": ?")?@?([\w./][\w./-]*(?: [^"]*)?)(?:",?)?$/;
const LINT_ACTION = /\buses: [\w-]+\/([\w-]*(?:lint|ruff|clippy)[\w-]*)@/;
const RUNS_OTHERS = /\b(?:check|verify|ci|validate|all)\b|\.sh\b|uses: .*(?:\.ya?ml|lint|test)|matrix\./;

interface Command {
  file: ChangedFile;
  at: ViewLine;
  text: string;
  kinds: CheckKind[];
}

/** A runner such as `cucumber` has no word for a check in its name. */
function kindsOf(command: string): CheckKind[] {
  const named = checksIn(command);
  return named.length > 0 ? named : (recogniseCommand(command.split(" "))?.kinds ?? []);
}

function commandsOn(file: ChangedFile, side: Side): Command[] {
  return netLines(file, side).flatMap((at) =>
    ((COMMAND.exec(at.bare) ?? LINT_ACTION.exec(at.bare))?.[1]?.split(/ ?(?:&&|;) ?/) ?? [])
      .filter(
        (text) =>
          !/^[\w./-]+$/.test(text) ||
          LINT_ACTION.test(at.bare) ||
          /^(?:pytest|tox|rspec|jest|vitest|mypy|tsc)$/.test(text),
      )
      .map((text) => ({ file, at, text, kinds: kindsOf(text).filter((kind) => kind !== "build") }))
      .filter(({ kinds }) => kinds.length > 0),
  );
}

/** Checks that CI, a hook or a script ran before, and that nothing in the change runs now. */
export function droppedSteps(files: ChangedFile[]): Weakening[] {
  const gates = files.filter(({ path }) => roleOf(path) === "ci" || GATE.test(path));
  const removed = gates.flatMap((file) => commandsOn(file, "before"));
  if (removed.length === 0) return [];
  const scripts = files.filter(({ path }) => gates.some((gate) => gate.path === path) || path.endsWith(".sh"));
  const added = scripts
    .flatMap((file) => netLines(file, "after"))
    .map(({ bare }) => bare)
    .filter((text) => !/^\s*(?:- )?name:/.test(text));
  const spare = added.flatMap((text) =>
    text.split("&&").flatMap((part) => [...new Set([...checksIn(part), ...kindsOf(COMMAND.exec(part)?.[1] ?? "")])]),
  );
  const addedText = added.join("\n");
  const isReplaced = ({ kinds }: Command): boolean => {
    const index = spare.findIndex((kind) => kinds.includes(kind));
    return index >= 0 && spare.splice(index, 1).length > 0;
  };
  const [moved, rest] = [true, false].map((is) =>
    removed.slice(0, 200).filter(({ text }) => addedText.includes(text) === is),
  );
  moved?.forEach(isReplaced);
  const isBundled = added.some(
    (text) => !/^\s*"/.test(text) && RUNS_OTHERS.test(text) && !/\b(?:npm|pnpm) ci\b|checkout/.test(text),
  );
  return (isBundled ? [] : (rest ?? []))
    .filter((command) => !isReplaced(command))
    .map(({ file: { path }, at, text, kinds }) => ({
      how: "neutered",
      affects: kinds,
      ...(roleOf(path) === "ci" || /husky|lefthook/.test(path) ? { inCi: true } : {}),
      path,
      line: at.line,
      subject: text,
      detail: `no longer runs ${text}`,
    }));
}
