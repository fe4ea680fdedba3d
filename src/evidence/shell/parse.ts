import type { CommandEvent } from "../../model/events.js";
import { LineBuilder } from "./line-builder.js";
import { readPosix } from "./posix.js";
import { readPowerShell } from "./powershell/index.js";
import type { CommandLine } from "./step.js";

const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/g;
/** What no POSIX command line holds outside its quotes: the call operator, a cmdlet, or a path with backslashes. */
const WINDOWS_SIGNS = [
  /(?:^|[;\n] *)& |\$env:\w|\$LASTEXITCODE\b|^@''|> ?(?:\$null|nul)\b/i,
  /(?:^|[;\n|({=] *)(?:Get|Set|Add|New|Remove|Move|Copy|Rename|Select|Out|Write|Invoke|Start|Test|Push|Tee)-[A-Z][a-z]+[\s);|]/,
  /(?:^| )(?:\.{1,2}|[A-Za-z]:|[\w.-]{2,})\\[\w-]{2,}(?:\\\w|\.\w+(?:\s|$))|(?:^| )(?:\.|[A-Za-z]:)\\\w/,
];

/** Logs do not say which shell ran a command, and some clients call every shell `bash`. */
function isForWindows({ command, shell }: CommandEvent): boolean {
  if (shell) return true;
  const bare = `${command.slice(0, 2000).split("<<", 1)[0]?.replace(QUOTED, "''")} `;
  return WINDOWS_SIGNS.some((sign) => sign.test(bare));
}

/** Takes one command line apart into its steps. */
export function parseCommandLine(event: CommandEvent, cwd: string): CommandLine {
  const line = new LineBuilder(event, cwd, { posix: readPosix, powershell: readPowerShell });
  const tree = line.script(event.command, isForWindows(event) ? "powershell" : "posix");
  return { tree, steps: line.steps, probes: line.probes };
}

/** The steps of shell text that was quoted or echoed rather than run. */
export function parseShellText(command: string, cwd: string): CommandLine {
  return parseCommandLine(
    { type: "command", command, origin: { file: "", line: 0 }, exitCode: null, outcome: "unknown", output: "" },
    cwd,
  );
}
