import { remembered } from "../../../text/remembered.js";
import type { CheckCommand } from "../types.js";
import { withoutLaunchers } from "./launchers.js";
import { checkOfPackageScript } from "./package-managers.js";
import { checkOfFile, checkOfScripts } from "./scripts.js";
import { checkOfTasks } from "./task-runners.js";
import { joinSelections } from "./tool.js";
import { directCheck } from "./tools/index.js";

/** Launchers whose `run` also runs the project's named scripts. */
const RUNS_SCRIPTS = /^(?:pdm|hatch|pipenv|pixi|rye|poetry)$/;

/** The check that one simple command runs, from its words. Undefined where it is no check. */
export function recogniseCommand(argv: string[]): CheckCommand | undefined {
  const line = argv.join("\0");
  return line.length > LONGEST_REMEMBERED || argv.length === 0 ? checkOf(argv) : checkOfLine(line);
}

/** A session runs the same few short commands again and again. */
const LONGEST_REMEMBERED = 200;
const checkOfLine = remembered((line) => checkOf(line.split("\0")));

function checkOf(argv: string[]): CheckCommand | undefined {
  const launched = withoutLaunchers(argv);
  const [program, ...args] = launched.argv;
  if (program === undefined) return undefined;
  const launchers = argv.slice(0, argv.length - launched.argv.length);
  const scriptRunner = launchers.find((word) => RUNS_SCRIPTS.test(word));
  const check =
    (program === "build" && launchers.includes("-m") ? directCheck("uv", ["build", ...args]) : undefined) ??
    directCheck(program, args) ??
    checkOfPackageScript(program, args) ??
    checkOfTasks(program, args) ??
    checkOfFile(program, args) ??
    (scriptRunner && program !== "coverage" ? checkOfScripts(scriptRunner, [program], args) : undefined);
  if (!check) return undefined;
  return {
    ...(launched.directory && { directory: launched.directory }),
    ...check,
    selection: joinSelections(check.selection, { packages: launched.packages }),
  };
}
