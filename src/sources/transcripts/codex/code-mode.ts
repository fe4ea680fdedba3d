import type { CommandEvent } from "../../../model/events.js";
import { identifier, number, object, string } from "../../../text/json.js";
import { patchEdits } from "../apply-patch.js";
import { resolveDirectory } from "../directories.js";
import type { Call, CallResult, Recorder } from "../recorder.js";
import { printedResults } from "./printed.js";
import { type CodexResult, codexResult } from "./results.js";
import { type ScriptCall, scriptCalls } from "./script.js";

export interface Script {
  source: string;
  calls: ScriptCall[];
  cwd: string | undefined;
  line: number;
  time: number | undefined;
  /** What the client itself recorded while the script ran. */
  recorded: Call[];
  printed: string[];
}

type Ending = Omit<CallResult, "output">;

const REFUSED = /^Script error:\n.*(?:Rejected\(|rejected by user)/m;
/** How long a call waits for its command, in milliseconds, unless the script says otherwise. */
const WAIT = { usual: 10_000, longest: 30_000, shortestPoll: 5_000 };

const isCommand = ({ name }: ScriptCall): boolean => name === "exec_command" || name === "shell_command";
const isPoll = ({ name }: ScriptCall): boolean => name === "write_stdin";

function commandOf({ input }: ScriptCall): string | undefined {
  const text = string(object(input).cmd ?? object(input).command);
  // With its program or subcommand computed, nothing of the command is known.
  return /^\s*(?:\$\{|(?!cd |echo )[\w-]+ \$\{[a-z])/.test(text ?? "") ? undefined : text;
}

function waitOf(call: ScriptCall): number {
  const asked = number(object(call.input).yield_time_ms);
  if (isPoll(call)) return Math.max(asked ?? 0, WAIT.shortestPoll);
  return call.name === "shell_command" ? Infinity : Math.min(asked ?? WAIT.usual, WAIT.longest);
}

/**
 * In code mode the model calls one tool with JavaScript. Most versions record the calls inside it as items. Some
 * do not, nor does any for a command that the sandbox stopped, and those calls are read from the script.
 */
export class CodeMode {
  private readonly running: Script[] = [];
  private readonly cells = new Map<string, Script>();
  /** Commands that a script started and that have not ended. */
  private readonly unended: CommandEvent[] = [];

  constructor(private readonly recorder: Recorder) {}

  begin(source: string, cwd: string | undefined): Script {
    const { line, time } = this.recorder;
    const script = { source, calls: scriptCalls(source), cwd, line, time, recorded: [], printed: [] };
    this.running.push(script);
    return script;
  }

  resumed(cellId: string): Script | undefined {
    return this.cells.get(cellId);
  }

  /** Only position links an item to its script. */
  recorded(call: Call): void {
    const command = call.command?.command;
    const author = this.running.find(({ calls }) => command && calls.some((each) => commandOf(each) === command));
    (author ?? this.running.at(-1))?.recorded.push(call);
  }

  unendedCommand(command: string): CommandEvent | undefined {
    return this.unended.findLast((event) => event.command === command && event.outcome === "running");
  }

  /** Whether a script that is running now looks at commands left running. */
  get isPolling(): boolean {
    return this.running.some(({ calls }) => calls.some(isPoll));
  }

  output(script: Script, [header = "", ...printed]: string[]): void {
    const { output, outcome } = codexResult(header);
    script.printed.push(...(output ? [output] : []), ...printed);
    const cellId = /^Script running with cell ID (\w+)/.exec(header)?.[1];
    if (cellId) this.cells.set(cellId, script);
    else if (outcome === "interrupted") this.end(script, { ok: false, outcome });
    else this.end(script, { ok: header.startsWith("Script completed") });
  }

  finish(): void {
    for (const script of [...this.running]) this.end(script, { ok: null, outcome: "running" });
  }

  private end(script: Script, ending: Ending): void {
    const { recorder } = this;
    if (!this.running.includes(script)) return;
    this.running.splice(this.running.indexOf(script), 1);
    for (const [id, cell] of this.cells) if (cell === script) this.cells.delete(id);
    const whole = { ...ending, output: script.printed.filter(Boolean).join("\n") };
    if (ending.outcome === "running") recorder.line = script.line;
    const count = recorder.session.events.length;
    this.readPatches(script, whole);
    const usesShell = this.readShellCalls(script, whole);
    if (!usesShell && recorder.session.events.length === count && script.recorded.length === 0) {
      const [only] = script.calls.length === 1 ? script.calls : [];
      const call = this.started(script, () => ({
        tool: recorder.tool(only?.name ?? "exec", only?.input ?? script.source),
      }));
      recorder.end(call, whole);
    }
    for (const { name, input } of script.calls.length > 1 ? script.calls : []) {
      if (name === "update_plan") recorder.end({ tool: recorder.tool(name, input) }, { ok: true, output: "" });
    }
  }

  /** A call is known only at its script's end, and began with the script. */
  private started(script: Script, begin: () => Call): Call {
    return this.recorder.at(script.time, begin);
  }

  private readPatches(script: Script, whole: CallResult): void {
    const patches = script.calls.filter(({ name }) => name === "apply_patch");
    const hasFailed = whole.output.includes("apply_patch verification failed");
    const applied = script.recorded.filter(({ edits }) => edits).length;
    for (const { input } of patches.slice(applied, hasFailed ? applied + 1 : undefined)) {
      const drafts = patchEdits(string(input) ?? "");
      const call = this.started(script, () => ({ edits: drafts.map((each) => this.recorder.edit(each, script.cwd)) }));
      // A patch that does not apply throws, so a script that completed has applied its patches.
      this.recorder.end(call, { ...whole, ok: hasFailed ? false : whole.ok || null });
    }
  }

  private readShellCalls(script: Script, whole: CallResult): boolean {
    const calls = script.calls.filter((call) => isCommand(call) || isPoll(call));
    const items = script.recorded.flatMap(({ command }) => command?.command ?? []);
    const printed = printedResults(script.printed, script.source);
    const own = calls.length === printed.length && whole.ok ? printed : [];
    const [first] = calls;
    const missing = calls.filter((call) => isCommand(call) && !items.includes(commandOf(call) ?? ""));
    if (calls.filter(isCommand).length <= items.length) missing.length = 0;
    if (missing.some((call) => commandOf(call) === undefined)) {
      this.recorder.gap("A script computed its commands, and the transcript does not record them");
    }
    if (own.length === 0 && items.length === 0 && whole.ok && first) {
      this.readTogether(script, calls, printed);
      return true;
    }
    for (const [index, call] of calls.entries()) {
      const result = own[index] ? this.settled(script, call, own[index]) : unshown(script, whole);
      if (isPoll(call) && own[index]) this.polled(call, result);
      else if (missing.includes(call)) this.ran(script, [call], result);
    }
    return first !== undefined;
  }

  /** Output that can't be shared out is read as a shell would show it: several commands, and one output. */
  private readTogether(script: Script, calls: ScriptCall[], printed: CodexResult[]): void {
    const last = printed.at(-1);
    const output = printed.map((result) => result.output).join("\n");
    const lost = last ? printed.find((result) => result.lost)?.lost : "all";
    const commands = calls.filter(isCommand);
    // One command and its polls, or one poll in a loop, end as the last result says.
    const isOneRun = commands.length === 0 || (commands.length === 1 && calls.length > 1);
    const result = { ...(isOneRun && last ? last : { ok: null }), output, lost };
    const [first] = commands.length > 0 ? commands : calls;
    if (!first) return;
    if (isPoll(first)) this.polled(first, this.settled(script, first, result));
    else this.ran(script, commands, this.settled(script, first, result));
  }

  /** Bare output does not say whether its command has ended. It has if the call came back early. */
  private settled(script: Script, call: ScriptCall, result: CodexResult): CodexResult {
    if (result.exitCode !== undefined || result.outcome !== undefined || /\.session_id/.test(script.source))
      return result;
    const took = (this.recorder.time ?? 0) - (script.time ?? 0);
    if (took < waitOf(call)) return result;
    return isPoll(call) ? { ...result, outcome: "running" } : { ...result, lost: "tail" };
  }

  private ran(script: Script, calls: ScriptCall[], result: CodexResult): void {
    const places = calls.map(({ input }) => resolveDirectory(script.cwd, string(object(input).workdir)));
    const lines = calls.map((call, index) => {
      const text = commandOf(call) ?? "";
      return places[index] === places[0] ? text : `(cd ${JSON.stringify(places[index])}\n${text}\n)`;
    });
    const call = this.started(script, () => ({ command: this.recorder.command(lines.join("\n"), places[0]) }));
    this.recorder.end(call, result);
    if (!call.command || result.outcome !== "running") return;
    if (result.sessionId) call.command.background = { id: result.sessionId, endNotices: [] };
    this.unended.push(call.command);
  }

  private polled({ input }: ScriptCall, result: CodexResult): void {
    const id = identifier(object(input).session_id);
    const command = this.unended.findLast(({ background }) => id === "" || background?.id === id);
    if (command?.outcome === "running") this.recorder.continued(command, result);
  }
}

/** How a call ended whose own result was not printed, in a script that did not complete or that has items. */
function unshown({ calls }: Script, whole: CallResult): CodexResult {
  const outcome = whole.outcome ?? (REFUSED.test(whole.output) ? "denied" : "unknown");
  return calls.length === 1
    ? { ok: null, outcome, output: whole.output }
    : { ok: null, outcome, output: "", lost: "all" };
}
