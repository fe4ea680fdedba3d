import { type AndOr, type Command, type PipelineNode, parse, type Redirection, type Statement } from "unbash";
import type { CommandEvent } from "../../model/events.js";
import { resolvePath } from "../paths.js";
import { withoutLaunchers } from "../runners/index.js";
import { type CommandLine, type ExitProbe, type ShellNode, type Step, stepsOf } from "./step.js";

/** In one command line. No person or agent writes more, and some of the work on them is quadratic. */
const MOST_STEPS = 300;
const MOST_NESTED_SHELLS = 3;
const EXIT_VARIABLE = /\$\?|\$\{\?\}|\$\{?(PIPESTATUS\[0\]|pipestatus\[1\])\}?|\$\{?([A-Za-z_]\w*)\}?/;

/** Takes one command line apart, following `cd`, `set` and plain variables as the shell would. */
class LineParser {
  readonly steps: Step[] = [];
  readonly probes: ExitProbe[] = [];
  private readonly variables = new Map<string, string>();
  private readonly savedExits = new Map<string, ShellNode>();
  private previous?: ShellNode;
  private pipefail = false;
  private errexit = false;
  private depth = 0;

  constructor(
    private readonly event: CommandEvent,
    private cwd: string,
  ) {}

  script(source: string): ShellNode {
    try {
      return this.list(parse(source).commands);
    } catch (error) {
      // Nested deeper than the stack allows, which no real command is.
      if (error instanceof RangeError) return { type: "opaque", parts: [] };
      throw error;
    }
  }

  private list(statements: readonly Statement[]): ShellNode {
    const parts = statements.map((statement): ShellNode => {
      const node = this.node(statement.command);
      this.previous = node;
      if (!statement.background) return node;
      for (const step of stepsOf(node)) step.inBackground = true;
      return { type: "opaque", parts: [node] };
    });
    return { type: "list", parts, errexit: this.errexit };
  }

  private inSubshell(read: () => ShellNode): ShellNode {
    const { cwd, pipefail, errexit } = this;
    const node = read();
    Object.assign(this, { cwd, pipefail, errexit });
    return node;
  }

  private node(node: PipelineNode | AndOr): ShellNode {
    switch (node.type) {
      case "Command":
        return this.command(node);
      case "AndOr":
        return node.commands
          .slice(0, MOST_STEPS)
          .map((command) => this.node(command))
          .reduce((left, right, index) => ({ type: node.operators[index - 1] ?? "&&", left, right }));
      case "Pipeline": {
        const parts = node.commands.slice(0, MOST_STEPS).map((command) => this.node(command));
        const stages = parts.map(stepsOf);
        for (const [index, stage] of stages.entries()) {
          const later = stages.slice(index + 1).flat();
          for (const step of stage) {
            step.filters.push(...later);
            step.readsPipe ||= index > 0;
          }
        }
        const isNegated = node.prefixes.some((prefix) => prefix.type === "Negation");
        return isNegated ? { type: "opaque", parts } : { type: "pipe", parts, pipefail: this.pipefail };
      }
      case "Redirected":
        return this.redirected(this.node(node.command), node.redirects);
      case "Subshell":
        return this.inSubshell(() => this.list(node.body.commands));
      case "BraceGroup":
        return this.list(node.body.commands);
      case "If": {
        const [test, then] = [this.list(node.clause.commands), this.list(node.then.commands)];
        const rest = [
          ...node.elif.flatMap((branch) => [branch.clause, branch.then]),
          ...(node.else ? [node.else] : []),
        ];
        return {
          type: "opaque",
          parts: [{ type: "&&", left: test, right: then }, ...rest.map((branch) => this.list(branch.commands))],
        };
      }
      case "For":
        // The body stands for every round, so its variable stands for every word.
        if (node.wordlist)
          this.variables.set(node.name.value, `{${node.wordlist.map((word) => word.value).join(",")}}`);
        return { type: "opaque", parts: [this.inSubshell(() => this.list(node.body.commands))] };
      case "While":
        return { type: "opaque", parts: [this.list(node.clause.commands), this.list(node.body.commands)] };
      default:
        return { type: "opaque", parts: [] };
    }
  }

  private expand(word: string): string {
    if (!word.includes("$")) return word;
    return word.replace(/\$\{?([A-Za-z_]\w*)\}?/g, (all, name: string) =>
      name === "PWD" ? this.cwd : (this.variables.get(name) ?? all),
    );
  }

  private assignments(command: Command): ShellNode {
    const parts: ShellNode[] = [];
    for (const item of command.prefix) {
      if (item.type !== "Assignment" || item.value.type !== "Word") continue;
      const { value } = item.value;
      const exit = this.exitNamedIn(value);
      if (exit) this.savedExits.set(item.name, exit.of);
      else if (/^\$\(mktemp/.test(value)) this.variables.set(item.name, `/tmp/${item.name}`);
      else if (/^\$\([\s\S]*\)$/.test(value) && this.depth < MOST_NESTED_SHELLS)
        parts.push(this.nested(value.slice(2, -1)));
      else this.variables.set(item.name, this.expand(value).slice(0, 500));
    }
    return { type: "list", parts, errexit: false };
  }

  private nested(source: string): ShellNode {
    this.depth += 1;
    const node = this.inSubshell(() => this.script(source));
    this.depth -= 1;
    return node;
  }

  private exitNamedIn(text: string): ExitProbe | undefined {
    const match = text.includes("$") ? EXIT_VARIABLE.exec(text) : null;
    if (!match) return undefined;
    const last = this.previous && "right" in this.previous ? this.previous.right : this.previous;
    const piped = last?.type === "pipe" ? last.parts[0] : last;
    const of = match[2] ? this.savedExits.get(match[2]) : match[1] ? piped : this.previous;
    return of && { of, before: text.slice(0, match.index), after: text.slice(match.index + match[0].length) };
  }

  private command(command: Command): ShellNode {
    if (this.steps.length >= MOST_STEPS) return { type: "opaque", parts: [] };
    if (!command.name) return this.assignments(command);
    const written = [command.name, ...command.args];
    const words = written.map((word) => this.expand(word.type === "Word" ? word.value : word.text));
    const { argv, directory } = withoutLaunchers(words);
    const [program = ""] = argv;
    const scriptAt = /^(?:ba|z|da)?sh$/.test(program) ? argv.findIndex((word) => /^-[a-z]*c$/.test(word)) : -1;
    if (scriptAt > 0 && this.depth < MOST_NESTED_SHELLS)
      return this.redirected(this.nested(argv[scriptAt + 1] ?? ""), command.redirects);

    // A check that only lists its complaints is given an exit code by `test -z "$(…)"`.
    const tested =
      /^(?:test|\[)$/.test(program) && argv[1] === "-z" ? /^\$\((.*)\)$/s.exec(argv[2] ?? "")?.[1] : undefined;
    if (tested && this.depth < MOST_NESTED_SHELLS) return this.nested(tested);

    const settings = command.prefix.flatMap((item) => (item.type === "Assignment" ? [item.text] : []));
    const step: Step = {
      event: this.event,
      order: 0,
      text: [...settings, ...written.map((word) => word.text)].join(" "),
      words,
      argv,
      program,
      cwd: directory ? resolvePath(this.cwd, directory) : this.cwd,
      status: "unknown",
      exitCode: null,
      filters: [],
      readsPipe: false,
      writes: [],
      hidesOutput: false,
      hidesErrors: false,
      inBackground: false,
    };
    this.steps.push(step);
    const node = this.redirected({ type: "step", step }, command.redirects);
    this.follow(argv);
    return node;
  }

  private follow([program, ...rest]: string[]): void {
    const line = rest.join(" ");
    if (program === "cd" || program === "pushd") {
      const target = rest.at(-1) ?? "~";
      const isComputed = /[$`]/.test(target.replace(/^\$\{?HOME/, "")) || target === "-";
      if (!isComputed) this.cwd = resolvePath(this.cwd, target);
    } else if (program === "set") {
      if (line.includes("pipefail")) this.pipefail = !line.includes("+o");
      if (/(?:^| )[-+][a-z]*e/.test(line)) this.errexit = !/\+[a-z]*e/.test(line);
    } else if (program === "echo") {
      const probe = this.exitNamedIn(line.replace(/^-[ne] /, ""));
      if (probe) this.probes.push(probe);
    }
  }

  private redirected(node: ShellNode, redirects: readonly Redirection[]): ShellNode {
    for (const redirect of redirects) {
      for (const step of stepsOf(node)) this.redirect(step, redirect);
    }
    return node;
  }

  private redirect(step: Step, redirect: Redirection): void {
    if (redirect.type !== "Redirect") {
      step.input = redirect.type === "HereDoc" ? redirect.body.text : redirect.target?.value;
      return;
    }
    const target = this.expand(redirect.target?.value ?? "");
    const isErrors = redirect.descriptor?.type === "FileDescriptor" && redirect.descriptor.value === 2;
    if (redirect.operator === ">&" && /^\d$/.test(target)) {
      if (isErrors) step.hidesErrors = step.hidesOutput;
    } else if (redirect.operator.includes(">")) {
      step.hidesOutput ||= !isErrors;
      step.hidesErrors ||= isErrors || redirect.operator.includes("&");
      if (!target.startsWith("/dev/"))
        step.writes.push({ path: resolvePath(this.cwd, target), appends: redirect.operator.endsWith(">>") });
    }
  }
}

export function parseCommandLine(event: CommandEvent, cwd: string): CommandLine {
  const parser = new LineParser(event, cwd);
  return { tree: parser.script(event.command), steps: parser.steps, probes: parser.probes };
}

/** The steps of shell text that was quoted or echoed rather than run. */
export function parseShellText(command: string, cwd: string): CommandLine {
  return parseCommandLine(
    { type: "command", command, origin: { file: "", line: 0 }, exitCode: null, outcome: "unknown", output: "" },
    cwd,
  );
}
