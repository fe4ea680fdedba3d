import type { CommandEvent } from "../../model/events.js";
import { resolvePath } from "../paths.js";
import { withoutLaunchers } from "../runners/index.js";
import type { ExitProbe, ShellNode, Step } from "./step.js";
import { stepsOf } from "./step.js";

/** In one command line. No person or agent writes more, and some of the work on them is quadratic. */
export const MOST_STEPS = 300;
const MOST_NESTED_SHELLS = 6;
const EXIT_VARIABLE = /\$\?|\$\{\?\}|\$\{?(PIPESTATUS\[0\]|pipestatus\[1\])\}?|\$\{?([A-Za-z_]\w*)\}?/;
/** Options that name the file in which a runner leaves its results, which may be read back later. */
const RESULT_FILE = /^--(?:outputFile(?:\.\w+)?|json-report-file|report-log|jsonfile)(?:=(.+))?$/;

export type Syntax = "posix" | "powershell";
export type SyntaxReader = (source: string, line: LineBuilder) => ShellNode;

export const nothing = (): ShellNode => ({ type: "opaque", parts: [] });

/** The script that a shell is started with, and its syntax. */
function shellScript([program = "", ...args]: string[], input: string | undefined): [string, Syntax] | undefined {
  if (/^(?:ba|z|da)?sh$/.test(program)) {
    const at = args.findIndex((word) => /^-[a-z]*c$/.test(word));
    const readsInput = args.every((word) => /^(?:-[a-mo-z]*|pipefail)$/.test(word));
    const script = at >= 0 ? (args[at + 1] ?? "") : readsInput ? input : undefined;
    return script === undefined ? undefined : [script, "posix"];
  }
  if (!/^(?:pwsh|powershell|cmd)$/i.test(program)) return undefined;
  const at = args.findIndex((word) => /^(?:-c|-command|\/\/?c)$/i.test(word));
  return at < 0 ? undefined : [args.slice(at + 1).join(" "), "powershell"];
}

/** Collects the steps of one command line in any syntax, following `cd`, `set` and plain variables as a shell would. */
export class LineBuilder {
  readonly steps: Step[] = [];
  readonly probes: ExitProbe[] = [];
  readonly variables = new Map<string, string>();
  readonly savedExits = new Map<string, ShellNode>();
  /** The statement that `$?` speaks of. */
  previous?: ShellNode;
  pipefail = false;
  errexit = false;
  private readonly pushed: string[] = [];
  private depth = 0;

  constructor(
    private readonly event: CommandEvent,
    public cwd: string,
    private readonly readers: Record<Syntax, SyntaxReader>,
  ) {}

  get output(): string {
    return this.event.output;
  }

  script(source: string, syntax: Syntax): ShellNode {
    if (this.depth > MOST_NESTED_SHELLS) return nothing();
    this.depth += 1;
    const node = this.readers[syntax](source, this);
    this.depth -= 1;
    return node;
  }

  inSubshell(read: () => ShellNode): ShellNode {
    const { cwd, pipefail, errexit } = this;
    const node = read();
    Object.assign(this, { cwd, pipefail, errexit });
    return node;
  }

  expand(word: string): string {
    if (!word.includes("$")) return word;
    return word.replace(/\$\{?([A-Za-z_]\w*)\}?/g, (all, name: string) =>
      name === "PWD" ? this.cwd : (this.variables.get(name) ?? all),
    );
  }

  exitNamedIn(text: string): ExitProbe | undefined {
    const match = text.includes("$") ? EXIT_VARIABLE.exec(text) : null;
    if (!match) return undefined;
    const last = this.previous && "right" in this.previous ? this.previous.right : this.previous;
    const piped = last?.type === "pipe" ? last.parts[0] : last;
    const of = match[2] ? this.savedExits.get(match[2]) : match[1] ? piped : this.previous;
    return of && { of, before: text.slice(0, match.index), after: text.slice(match.index + match[0].length) };
  }

  /** One simple command. A shell that is given a script stands for that script's steps. */
  command(words: string[], text: string, input?: string): ShellNode {
    if (this.steps.length >= MOST_STEPS) return nothing();
    const { argv, directory } = withoutLaunchers(words);
    const inner = shellScript(argv, input);
    if (inner) {
      return this.inSubshell(() => {
        if (inner[1] === "posix") this.setOptions(argv.slice(1).filter((word) => word !== inner[0]));
        return this.script(...inner);
      });
    }
    const cwd = directory ? resolvePath(this.cwd, directory) : this.cwd;
    const step: Step = {
      event: this.event,
      order: 0,
      text,
      words,
      argv,
      program: argv[0] ?? "",
      cwd,
      status: "unknown",
      exitCode: null,
      filters: [],
      readsPipe: false,
      writes: resultFiles(argv).map((file) => ({ path: resolvePath(cwd, file), appends: false })),
      hidesOutput: false,
      hidesErrors: false,
      inBackground: false,
      ...(input !== undefined && { input }),
    };
    this.steps.push(step);
    this.follow(argv);
    return { type: "step", step };
  }

  /** Sends the output or the errors of a node's steps to a file, or to a device such as `/dev/null`. */
  redirect(node: ShellNode, streams: "output" | "errors" | "both", target: string, appends = false): void {
    for (const step of stepsOf(node)) {
      step.hidesOutput ||= streams !== "errors";
      step.hidesErrors ||= streams !== "output";
      if (!target.startsWith("/dev/")) step.writes.push({ path: resolvePath(this.cwd, target), appends });
    }
  }

  private setOptions(words: string[]): void {
    const line = words.join(" ");
    if (line.includes("pipefail")) this.pipefail = !line.includes("+o");
    if (/(?:^| )[-+][a-z]*e/.test(line)) this.errexit = !/\+[a-z]*e/.test(line);
  }

  private export(words: string[]): void {
    for (const word of words) {
      const [, name, value] = /^(\w+)=([^$`]{0,500})$/.exec(word) ?? [];
      if (name !== undefined) this.variables.set(name, value ?? "");
    }
  }

  private follow([program, ...rest]: string[]): void {
    if (program === "pushd") this.pushed.push(this.cwd);
    if (program === "cd" || program === "pushd") {
      const target = rest.at(-1) ?? "~";
      const isComputed = /[$`]/.test(target.replace(/^\$\{?HOME/, "")) || target === "-";
      if (!isComputed) this.cwd = resolvePath(this.cwd, target);
    } else if (program === "popd") this.cwd = this.pushed.pop() ?? this.cwd;
    else if (program === "wait" && rest.length === 0) for (const step of this.steps) step.inBackground = false;
    else if (program === "export") this.export(rest);
    else if (program === "set") this.setOptions(rest);
    else if (program === "echo") {
      const probe = this.exitNamedIn(rest.join(" ").replace(/^-[ne] /, ""));
      if (probe) this.probes.push(probe);
    }
  }
}

function resultFiles(argv: string[]): string[] {
  return argv.flatMap((word, index) => {
    const option = word.startsWith("--") ? RESULT_FILE.exec(word) : null;
    return (option && (option[1] ?? argv[index + 1])) ?? [];
  });
}

/** Tells each stage's steps of the stages after them. */
export function connect(parts: ShellNode[]): void {
  const stages = parts.map(stepsOf);
  for (const [index, stage] of stages.entries()) {
    const later = stages.slice(index + 1).flat();
    for (const step of stage) {
      step.filters.push(...later);
      step.readsPipe ||= index > 0;
    }
  }
}
