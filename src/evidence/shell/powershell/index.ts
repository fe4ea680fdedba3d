/** Reads PowerShell, and the little of cmd.exe that agents write. */
import { connect, type LineBuilder, MOST_STEPS, nothing } from "../line-builder.js";
import { type ShellNode, stepsOf } from "../step.js";
import { type Stage, stageOf } from "./cmdlets.js";
import { split, type Token, tokensOf } from "./tokens.js";

const BLOCK = /^(?:if|try|foreach|for|while|do|switch)$/i;
const CONTINUES_BLOCK = /^(?:else|elseif|catch|finally)$/i;
const LAST_PASSED = /^(?:\$\?|\$LASTEXITCODE -eq 0)$/i;
const LAST_FAILED = /^(?:(?:-not |! ?)\$\?|\$LASTEXITCODE(?: -ne 0| -gt 0)?)$/i;
const EXITS = /(?:^|[;\n])\s*(?:exit(?! 0)|throw)\b/i;
const ASSIGNMENT = /^\$([\w:]+)\s*=\s*/;
const FILE_METHOD = /^\[(?:System\.)?IO\.File\]::(Write|Append)All\w+$/i;
const PATH = /^(?:-[\w-]+[=:])?(?:[A-Za-z]:)?[\w$~.*@ ()-]*(?:\\[\w$.*@ ()-]*)+,?$/;

const sourceOf = (tokens: Token[]): string => tokens.map(({ text }) => text).join(" ");

/** A line goes on after an operator, and before the `else` or `catch` of its block. */
function endsStatement(tokens: Token[], index: number): boolean {
  const [before, text, after] = [index - 1, index, index + 1].map((at) => tokens[at]?.text ?? "");
  // In cmd.exe `&` stands between commands. Before one, it is PowerShell's call operator.
  if (text === "&") return index > 0 && tokens[index - 1]?.kind !== "operator" && !before?.endsWith("=");
  if (text !== "\n") return text === ";";
  return !/^(?:\||&&|\|\|)$/.test(before ?? "") && !CONTINUES_BLOCK.test(after ?? "") && !after?.startsWith("{");
}

class PowerShellReader {
  constructor(private readonly line: LineBuilder) {}

  list(tokens: Token[]): ShellNode {
    const parts: ShellNode[] = [];
    /** What follows `if ($LASTEXITCODE) { exit }` runs only if the statement before that passed. */
    let mustPass: ShellNode | undefined;
    for (const [, statement] of split(tokens, (_, index) => endsStatement(tokens, index)).slice(0, MOST_STEPS)) {
      const guard = guardIn(statement);
      const left = guard && parts.pop();
      if (guard && left) {
        parts.push({ type: guard.type, left, right: this.block(guard.body) });
        mustPass = guard.type === "||" && EXITS.test(guard.body.value) ? left : undefined;
        continue;
      }
      const node = this.statement(statement);
      if (mustPass) parts.splice(-1, 1, { type: "&&", left: mustPass, right: node });
      else parts.push(node);
      mustPass = undefined;
      if (stepsOf(node).some(({ program }) => program !== "echo")) this.line.previous = node;
    }
    return { type: "list", parts, errexit: false };
  }

  private block({ value }: Token): ShellNode {
    return this.line.script(value, "powershell");
  }

  /** A block's exit says nothing of the programs in it. */
  private blocks(tokens: Token[]): ShellNode {
    return { type: "opaque", parts: tokens.filter(({ kind }) => kind === "group").map((group) => this.block(group)) };
  }

  private statement(tokens: Token[]): ShellNode {
    if (BLOCK.test(tokens[0]?.text ?? "")) return this.blocks(tokens);
    const source = tokens[0]?.text.startsWith("$") ? sourceOf(tokens) : "";
    const assignment = ASSIGNMENT.exec(source);
    if (assignment) return this.assignment(assignment[1] ?? "", source.slice(assignment[0].length));
    const links = split(tokens, ({ text }) => text === "&&" || text === "||").slice(0, MOST_STEPS);
    const [first = nothing(), ...others] = links.map(([, link]) => this.pipeline(link));
    return others.reduce(
      (left, right, index) => ({ type: links[index + 1]?.[0] === "||" ? "||" : "&&", left, right }),
      first,
    );
  }

  private assignment(name: string, source: string): ShellNode {
    const { line } = this;
    const [only, ...more] = tokensOf(source);
    if (only === undefined || more.length > 0 || !/^["'@$\d]/.test(only.text) || only.kind === "group") {
      return line.script(source, "powershell");
    }
    const value = this.valueOf(only);
    if (value === "$?" && line.previous) line.savedExits.set(name, line.previous);
    else line.variables.set(name, value.slice(0, 5000));
    return nothing();
  }

  private valueOf({ value, text, kind }: Token): string {
    if (kind === "group") return text;
    const expanded = /^@?'/.test(text)
      ? value
      : this.line.expand(
          value
            .replace(/\$\(\$LASTEXITCODE\)|\$LASTEXITCODE\b|%errorlevel%/gi, "$?")
            .replace(/\$env:te?mp\b/gi, "/tmp"),
        );
    return expanded.length < 500 && PATH.test(expanded) ? expanded.replaceAll("\\", "/") : expanded;
  }

  /**
   * A program's failure fails its whole pipeline. `Select-Object -First` stops the program early, though, and
   * Windows PowerShell takes any line on a redirected standard error for a failure.
   */
  private pipeline(tokens: Token[]): ShellNode {
    const parts: ShellNode[] = [];
    for (const [, stage] of split(tokens, ({ text }) => text === "|").slice(0, MOST_STEPS)) this.stage(stage, parts);
    connect(parts);
    const stopsEarly = parts.slice(1).some((part) => stepsOf(part).some(({ program }) => program === "head"));
    if (stopsEarly || this.line.output.includes("NativeCommandError")) return { type: "opaque", parts };
    return { type: "pipe", parts, pipefail: true };
  }

  private stage(all: Token[], parts: ShellNode[]): void {
    const takesFile = (token?: Token): boolean => token?.kind === "redirect" && !token.text.includes("&");
    const own = all.filter((token, index) => token.kind !== "redirect" && !takesFile(all[index - 1]));
    const isCalled = /^(?:[&.]|call)$/.test(own[0]?.text ?? "");
    const tokens = own.slice(isCalled ? 1 : 0);
    if (tokens[0]?.kind === "group") parts.push(this.blocks(tokens));
    else if (tokens.length > 0) this.add(this.meaningOf(tokens, isCalled), sourceOf(own), parts);
    for (const [index, token] of all.entries()) {
      const [target, node] = [all[index + 1], parts.at(-1)];
      if (takesFile(token) && target && node) this.redirect(node, token.text, this.valueOf(target));
      else if (token.text === "2>&1" && node) for (const step of stepsOf(node)) step.hidesErrors = step.hidesOutput;
    }
  }

  private meaningOf(tokens: Token[], isCalled: boolean): Stage {
    const [first, second] = tokens;
    const words = tokens.map((token) => this.valueOf(token));
    const method = FILE_METHOD.exec(first?.text ?? "")?.[1];
    if (method && second) {
      const [path] = tokensOf(second.value);
      return { sink: { path: path ? this.valueOf(path).replace(/,.*/s, "") : "$path", appends: /^a/i.test(method) } };
    }
    if (isCalled || !/^["'@$[\d-]/.test(first?.text ?? "")) return stageOf(words);
    // A value on its own is printed.
    return { words: tokens.length === 1 && !/^\$\w/.test(words[0] ?? "") ? ["echo", ...words] : ["cat"] };
  }

  private add({ words, sink }: Stage, text: string, parts: ShellNode[]): void {
    const last = parts.at(-1);
    const typed = last?.type === "step" && last.step.program === "echo" ? last.step.argv.slice(1).join(" ") : undefined;
    if (words) parts.push(this.line.command(words, text, typed));
    if (!sink) return;
    const isKnown = sink.text !== undefined && !/^[$(]/.test(sink.text);
    // A file's content is written by whatever stands before the sink, which is then as good as redirected.
    const writer =
      last?.type === "step" ? last : this.line.command(isKnown ? ["echo", sink.text ?? ""] : ["cat"], text);
    if (writer !== last) parts.push(writer);
    this.line.redirect(writer, "output", sink.path || "$path", sink.appends);
  }

  private redirect(node: ShellNode, operator: string, target: string): void {
    const streams = operator.startsWith("*") ? "both" : /^[2-6]/.test(operator) ? "errors" : "output";
    this.line.redirect(node, streams, /^(?:\$null|nul)$/i.test(target) ? "/dev/null" : target, operator.endsWith(">>"));
  }
}

/** `a; if ($?) { b }` is how Windows PowerShell, which lacks `&&` and `||`, spells them. */
function guardIn([keyword, test, body, more]: Token[]): { type: "&&" | "||"; body: Token } | undefined {
  if (keyword?.text.toLowerCase() !== "if" || !test || !body || more) return undefined;
  if (LAST_PASSED.test(test.value.trim())) return { type: "&&", body };
  return LAST_FAILED.test(test.value.trim()) ? { type: "||", body } : undefined;
}

export function readPowerShell(source: string, line: LineBuilder): ShellNode {
  return new PowerShellReader(line).list(tokensOf(source));
}
