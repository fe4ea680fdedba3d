/** A capture of a terminal, in which each command follows a prompt. */
import type { CommandEvent } from "../../model/events.js";
import type { Recorder } from "../transcripts/recorder.js";
import { printedResult } from "./closing-line.js";

const ENVIRONMENT = String.raw`(?:\([\w .:/-]{1,60}\) ?){0,3}`;
const HOST = String.raw`[\w.-]{1,64}@[\w.-]{1,64}`;

/** Most telling first. A capture is read with one of them, as output can start a line with `$`, `%` or `❯` too. */
const NAMED_PROMPTS = [
  `${HOST}:(?<cwd>[^$#]{1,300})[$#]`,
  String.raw`\[${HOST} [^\]]{1,300}\][$#]`,
  `${HOST} [^$#%]{1,300}[$#%]`,
  String.raw`PS (?<cwd>(?:[A-Za-z]:\\|/)[^>]{0,300})>`,
  String.raw`(?:ba|z)?sh-[\d.]{1,8}[$#]`,
  String.raw`(?<cwd>~[\w./-]{0,300}|/[\w./-]{1,300})(?: \([^)]{1,100}\))? ?[$%❯]`,
  String.raw`➜  \S{1,300}(?: git:\([^)]{1,100}\))?(?: ✗)?`,
]
  .map((prompt) => new RegExp(`^${ENVIRONMENT}${prompt}(?: +(?<command>.*)|$)`))
  .concat(/^(?<cwd>[A-Za-z]:\\[^>:]{0,300})> ?(?<command>.*)/);
const BARE_PROMPTS = ["\\$", "%", "❯"].map((sign) => new RegExp(`^${ENVIRONMENT}${sign}(?: +(?<command>.*)|$)`));
const CONTINUATION = /^(?:>>?|(?:d?quote|heredoc|cmdand|cmdor|pipe|for|then)>|∙)(?: |$)/;
const ASKS_EXIT_CODE =
  /^(?:echo "?(?<label>[\w :=]{0,30})\$(?:\?|status|LASTEXITCODE)"?|\$LASTEXITCODE|echo %errorlevel%)$/i;

export function promptOf(lines: string[]): RegExp | undefined {
  const first = lines.find((line) => line.trim() !== "") ?? "";
  const commandAfter = (prompt: RegExp) => (line: string) => prompt.exec(line)?.groups?.command;
  const opening = [...NAMED_PROMPTS, ...BARE_PROMPTS].find((prompt) => commandAfter(prompt)(first));
  // Yarn and Bun print `$ script` themselves, and Vitest marks failures with `❯`.
  const isRunnersOwn = /^(?:yarn \w+ v\d|bun (?:run|test) v\d)/.test(first);
  return (
    opening ??
    [...NAMED_PROMPTS, ...BARE_PROMPTS.slice(0, isRunnersOwn ? 0 : 1)].find((prompt) =>
      lines.some(commandAfter(prompt)),
    )
  );
}

/** The command that starts on a prompt's line, and the index of the line after it. */
function commandAt(lines: string[], start: number, typed: string, prompt: RegExp): [command: string, next: number] {
  const parts = [typed];
  let heredocEnd = /<<-? ?['"]?(\w+)/.exec(typed)?.[1];
  let quotes = typed.split('"').length - 1;
  let next = start + 1;
  for (let line = lines[next]; line !== undefined && !prompt.test(line); line = lines[++next]) {
    const goesOn = /(?:\\|&&|\||`)$/.test(parts.at(-1) ?? "") && !/`.*`$/.test(parts.at(-1) ?? "");
    const isOpen =
      quotes % 2 === 1 || (/^(?:for|while|if) /.test(typed) && !/\b(?:done|fi)\b/.test(parts.at(-1) ?? ""));
    if (!heredocEnd && !goesOn && !(isOpen && CONTINUATION.test(line))) break;
    const part = line.replace(CONTINUATION, "");
    parts.push(part);
    if (heredocEnd === undefined) quotes += part.split('"').length - 1;
    else if (part.trim() === heredocEnd) heredocEnd = undefined;
  }
  return [parts.join("\n"), next];
}

/** Whether a `$` line is a package manager showing the script that it is about to run. */
function isScriptEcho(command: string, output: string[], line: string): boolean {
  if (!line.startsWith("$ ") || ASKS_EXIT_CODE.test(line.slice(2)) || output.length > 3) return false;
  if (/^yarn\b/.test(command))
    return /^yarn \w+ v\d/.test(output[0] ?? "") && output.every((each) => /^(?:yarn|warning) /.test(each));
  return /^bun run\b/.test(command) && output.length === 0;
}

function outputAt(lines: string[], start: number, command: string, prompt: RegExp): string[] {
  const output: string[] = [];
  for (let index = start; index < lines.length; index += 1) {
    const line = lines[index] ?? "";
    if (prompt.test(line) && !isScriptEcho(command, output, line)) break;
    output.push(line);
  }
  return output;
}

const outcomeOf = (printed: string): "interrupted" | "exited" =>
  /(?:^|\n)\^C/.test(printed.slice(-200)) || printed.endsWith("^C") ? "interrupted" : "exited";

export function readTerminal(recorder: Recorder, lines: string[], prompt: RegExp): void {
  let previous: CommandEvent | undefined;
  let index = lines.findIndex((line) => prompt.test(line));
  // What stands above the first prompt is the end of a command that the capture lacks.
  const before = lines
    .slice(0, index)
    .filter((line) => line.trim() !== "" && !/^(?:Script started|Last login|#|```)/.test(line));
  if (before.length > 0) recorder.end({ command: recorder.command("", undefined) }, printedResult("", before));
  while (index < lines.length) {
    const { command: typed = "", cwd } = prompt.exec(lines[index] ?? "")?.groups ?? {};
    recorder.line = index + 1;
    const [source, next] = commandAt(lines, index, typed.trimEnd(), prompt);
    const output = outputAt(lines, next, source, prompt);
    index = next + output.length;
    const printed = output.join("\n").trimEnd();
    const question = ASKS_EXIT_CODE.exec(source);
    const answer = question && printed.slice(question.groups?.label?.length ?? 0).trim();
    if (previous && answer && /^\d+$/.test(answer)) {
      previous.exitCode = Number(answer);
      previous = undefined;
    } else if (source !== "") {
      previous = recorder.command(source, cwd && !cwd.startsWith("~") ? cwd.trim() : undefined);
      const result = printedResult(source, output);
      recorder.end({ command: previous }, { ...result, outcome: outcomeOf(printed), output: result.output.trimEnd() });
    }
  }
}
