import { type Line, streamsOf } from "./streams.js";

const NPM_HEADER = /^> (?:\S+@\S* [\w:.-]+(?: \S.*)?|[\w:.-]+)$/;
const COMMAND = /^(?:[A-Z_]+=|[\w.][\w./-]*(?: |$))/;

/** The command lines that a script runner echoed for what it ran, in order, as shell source. */
export function echoedScripts(output: string): string[] {
  if (!/\$ |(?:^|[ :|\]+])[>+] |Poe => |task: \[/m.test(output)) return [];
  // A bare `+ ` also starts the added lines of a diff or of an assertion's message, an installed package or a git branch.
  const traces = !/^(?:@@ |diff |[ \t]*[-+] (?:Expected|Received|expected|actual)|[-*] )/m.test(output);
  return streamsOf(output)
    .flatMap(({ lines }) =>
      lines.flatMap((line, at) => {
        const script = echoed(line, lines[at - 1], traces);
        return script && COMMAND.test(script) ? { script, index: line.index } : [];
      }),
    )
    .sort((first, second) => first.index - second.index)
    .map(({ script }) => script);
}

function echoed({ text }: Line, previous: Line | undefined, traces: boolean): string | undefined {
  if (text.startsWith("> ")) return NPM_HEADER.test(previous?.text ?? "") ? text.slice(2) : undefined;
  const traced = traces ? /^\++ (?!\S+(?:@| v?)\d+\.\d+\S*(?: \(.*)?$)(\S.*)/.exec(text)?.[1] : undefined;
  return traced ?? /^(?:\$|task: \[[\w:-]+\]|Poe =>) (.+)/.exec(text)?.[1];
}
