import { type AndOr, type Command, type PipelineNode, parse, type Redirection, type Statement } from "unbash";
import { connect, type LineBuilder, MOST_STEPS, nothing } from "./line-builder.js";
import { type ShellNode, stepsOf } from "./step.js";

const MOST_ROUNDS = 6;

function inputOf(redirects: readonly Redirection[]): string | undefined {
  const given = redirects.findLast((redirect) => redirect.type !== "Redirect");
  return given?.type === "HereDoc" ? given.body.text : given?.target?.value;
}

/** Reads the syntax of sh, bash and zsh. */
class PosixReader {
  /** The same words are another command in each round of a loop, so they are shown with their values. */
  private isInRound = false;

  constructor(private readonly line: LineBuilder) {}

  list(statements: readonly Statement[]): ShellNode {
    const parts = statements.map((statement): ShellNode => {
      const node = this.node(statement.command);
      this.line.previous = node;
      if (!statement.background) return node;
      for (const step of stepsOf(node)) step.inBackground = true;
      return { type: "opaque", parts: [node] };
    });
    return { type: "list", parts, errexit: this.line.errexit };
  }

  private node(node: PipelineNode | AndOr): ShellNode {
    const { line } = this;
    switch (node.type) {
      case "Command":
        return this.redirected(this.command(node), node.redirects);
      case "AndOr":
        return node.commands
          .slice(0, MOST_STEPS)
          .map((command) => this.node(command))
          .reduce((left, right, index) => ({ type: node.operators[index - 1] ?? "&&", left, right }));
      case "Pipeline": {
        const parts = node.commands.slice(0, MOST_STEPS).map((command) => this.node(command));
        connect(parts);
        const isNegated = node.prefixes.some((prefix) => prefix.type === "Negation");
        return isNegated ? { type: "opaque", parts } : { type: "pipe", parts, pipefail: line.pipefail };
      }
      case "Redirected": {
        const inner = this.node(node.command);
        for (const step of stepsOf(inner)) step.input ??= inputOf(node.redirects);
        return this.redirected(inner, node.redirects);
      }
      case "Subshell":
        return line.inSubshell(() => this.list(node.body.commands));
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
        return this.loop(node.name.value, node.wordlist?.map((word) => word.value) ?? [], node.body.commands);
      case "While":
        return { type: "opaque", parts: [this.list(node.clause.commands), this.list(node.body.commands)] };
      default:
        return nothing();
    }
  }

  /** A short list of names is taken round by round. Otherwise the body stands for every round at once. */
  private loop(name: string, values: string[], body: readonly Statement[]): ShellNode {
    const { line } = this;
    const isShort = values.length <= MOST_ROUNDS && values.every((value) => /^[@.a-z][\w@./:-]*$/i.test(value));
    const rounds = isShort && values.length > 0 ? values : [`{${values.join(",")}}`];
    const parts = rounds.map((value) => {
      if (values.length > 0) line.variables.set(name, value);
      this.isInRound = rounds === values;
      return line.inSubshell(() => this.list(body));
    });
    this.isInRound = false;
    return { type: "opaque", parts };
  }

  private nested(source: string): ShellNode {
    return this.line.inSubshell(() => this.line.script(source, "posix"));
  }

  private assignments(command: Command): ShellNode {
    const { line } = this;
    const parts: ShellNode[] = [];
    for (const item of command.prefix) {
      if (item.type !== "Assignment" || item.value.type !== "Word") continue;
      const { value } = item.value;
      const exit = line.exitNamedIn(value);
      if (exit) line.savedExits.set(item.name, exit.of);
      else if (/^\$\(mktemp/.test(value)) line.variables.set(item.name, `/tmp/${item.name}`);
      else if (/^\$\([\s\S]*\)$/.test(value)) parts.push(this.nested(value.slice(2, -1)));
      else line.variables.set(item.name, line.expand(value).slice(0, 500));
    }
    return { type: "list", parts, errexit: false };
  }

  private command(command: Command): ShellNode {
    if (!command.name) return this.assignments(command);
    const written = [command.name, ...command.args];
    const words = written.map((word) => this.line.expand(word.type === "Word" ? word.value : word.text));
    // A check that only lists its complaints is given an exit code by `test -z "$(…)"`.
    const isTest = /^(?:test|\[)$/.test(words[0] ?? "") && words[1] === "-z";
    const tested = isTest ? /^\$\((.*)\)$/s.exec(words[2] ?? "")?.[1] : undefined;
    if (tested) return this.nested(tested);
    const settings = command.prefix.flatMap((item) => (item.type === "Assignment" ? [item.text] : []));
    const text = [...settings, ...written.map((word) => word.text)].join(" ");
    return this.line.command(words, this.isInRound ? this.line.expand(text) : text, inputOf(command.redirects));
  }

  private redirected(node: ShellNode, redirects: readonly Redirection[]): ShellNode {
    for (const redirect of redirects) if (redirect.type === "Redirect") this.redirect(node, redirect);
    return node;
  }

  private redirect(
    node: ShellNode,
    { operator, descriptor, target }: Extract<Redirection, { type: "Redirect" }>,
  ): void {
    const file = this.line.expand(target?.value ?? "");
    const isErrors = descriptor?.type === "FileDescriptor" && descriptor.value === 2;
    if (operator === ">&" && /^\d$/.test(file)) {
      if (isErrors) for (const step of stepsOf(node)) step.hidesErrors = step.hidesOutput;
    } else if (operator.includes(">")) {
      const streams = isErrors ? "errors" : operator.includes("&") ? "both" : "output";
      this.line.redirect(node, streams, file, operator.endsWith(">>"));
    }
  }
}

export function readPosix(source: string, line: LineBuilder): ShellNode {
  try {
    return new PosixReader(line).list(parse(source).commands);
  } catch (error) {
    // Nested deeper than the stack allows, which no real command is.
    if (error instanceof RangeError) return nothing();
    throw error;
  }
}
