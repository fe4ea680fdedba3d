import type { CommandEvent } from "../../../model/events.js";
import { patchEdits } from "../apply-patch.js";
import { resolveDirectory } from "../directories.js";
import type { Call, CallResult, Recorder } from "../recorder.js";
import { codexResult } from "./results.js";
import { printedResults, type ScriptCall, scriptCalls } from "./script.js";

export interface Script {
  source: string;
  cwd: string | undefined;
  line: number;
  time: number | undefined;
  /** What the client itself recorded while the script ran. */
  recorded: Call[];
  printed: string[];
}

/**
 * In code mode the model calls one tool with JavaScript. The client records most calls inside it as items; a
 * command that the sandbox stopped and a patch that did not match leave none, and are read from the script.
 */
export class CodeMode {
  private readonly running: Script[] = [];
  private readonly cells = new Map<string, Script>();
  /** Commands that a script started and whose item is yet to come. */
  private readonly unended: CommandEvent[] = [];

  constructor(private readonly recorder: Recorder) {}

  begin(source: string, cwd: string | undefined): Script {
    const script = { source, cwd, line: this.recorder.line, time: this.recorder.time, recorded: [], printed: [] };
    this.running.push(script);
    return script;
  }

  resumed(cellId: string): Script | undefined {
    return this.cells.get(cellId);
  }

  /** Only position links an item to its script. */
  recorded(call: Call): void {
    const command = call.command?.command;
    const spells = (script: Script) => scriptCalls(script.source).some(({ text }) => text === command);
    const author = this.running.length > 1 && command ? this.running.find(spells) : undefined;
    (author ?? this.running.at(-1))?.recorded.push(call);
  }

  takeUnended(command: string): CommandEvent | undefined {
    const index = this.unended.findIndex((event) => event.command === command && event.outcome === "running");
    return index < 0 ? undefined : this.unended.splice(index, 1)[0];
  }

  /** Whether a script that is running now looks at commands left running. */
  get isPolling(): boolean {
    return this.running.some(({ source }) => source.includes("tools.write_stdin"));
  }

  output(script: Script, [header = "", ...printed]: string[]): void {
    script.printed.push(...[codexResult(header).output, ...printed].filter(Boolean));
    const cellId = /^Script running with cell ID (\w+)/.exec(header)?.[1];
    if (cellId) this.cells.set(cellId, script);
    else if (codexResult(header).outcome === "interrupted") this.end(script, { ok: false, outcome: "interrupted" });
    else this.end(script, { ok: header.startsWith("Script completed") });
  }

  finish(): void {
    for (const script of [...this.running]) this.end(script, { ok: null, outcome: "running" });
  }

  private end(script: Script, ending: Omit<CallResult, "output">): void {
    const { recorder } = this;
    if (!this.running.includes(script)) return;
    this.running.splice(this.running.indexOf(script), 1);
    for (const [id, cell] of this.cells) if (cell === script) this.cells.delete(id);
    const result = { ...ending, output: script.printed.join("\n") };
    const calls = scriptCalls(script.source);
    const { time } = recorder;
    if (ending.outcome === "running") recorder.line = script.line;
    recorder.time = script.time;
    const endings = [
      ...this.unrecordedPatches(script, calls, result),
      ...this.unrecordedCommands(script, calls, result),
    ];
    if (endings.length + script.recorded.length === 0)
      endings.push([{ tool: recorder.tool("exec", script.source) }, result]);
    recorder.time = time;
    for (const [call, callResult] of endings) recorder.end(call, callResult);
  }

  private unrecordedPatches(script: Script, calls: ScriptCall[], result: CallResult): [Call, CallResult][] {
    const patches = calls.filter(({ name }) => name === "apply_patch");
    const hasFailed = result.output.includes("apply_patch verification failed");
    const applied = script.recorded.filter(({ edits }) => edits).length;
    return patches.slice(applied, hasFailed ? applied + 1 : undefined).map(({ text = "" }) => {
      const edits = patchEdits(text).map((draft) => this.recorder.edit(draft, script.cwd));
      return [{ edits }, { ...result, ok: hasFailed ? false : null }];
    });
  }

  private unrecordedCommands(script: Script, calls: ScriptCall[], result: CallResult): [Call, CallResult][] {
    const commands = calls.filter(({ name }) => name === "exec_command" || name === "shell_command");
    const recorded = script.recorded.flatMap(({ command }) => command?.command ?? []);
    const printed = printedResults(script.printed);
    if (commands.length <= recorded.length) return [];
    return commands.flatMap(({ text, workdir }, index): [Call, CallResult][] => {
      if (text === undefined || recorded.includes(text)) return [];
      const command = this.recorder.command(text, resolveDirectory(script.cwd, workdir));
      const own = printed.length === commands.length ? printed[index] : undefined;
      if (own?.sessionId) command.background = { id: own.sessionId, endNotices: [] };
      if (own?.sessionId || result.outcome === "running") this.unended.push(command);
      const isAlone = calls.length === 1;
      const outcome = result.outcome ?? (REFUSED.test(result.output) ? "denied" : "unknown");
      return [
        [
          { command },
          own ?? { ok: null, outcome, output: isAlone ? result.output : "", lost: isAlone ? undefined : "all" },
        ],
      ];
    });
  }
}

const REFUSED = /^Script error:\n.*(?:Rejected\(|rejected by user)/m;
