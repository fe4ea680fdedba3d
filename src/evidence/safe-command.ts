import { remembered } from "../text/remembered.js";
import { maskSecrets } from "../text/secrets.js";
import {
  CHECK_WORDS,
  FORMAT_WORDS,
  QUALIFIER_WORDS,
  SAFE_LAUNCHERS,
  SAFE_PROGRAMS,
  type SafeProgram,
  SCRIPT_OPTIONS,
} from "./safe-programs.js";
import { parseShellText } from "./shell/parse.js";
import type { Step } from "./shell/step.js";

const LONGEST_COMMAND = 1000;
/** One piece of a word in which the shell expands nothing but file name patterns. */
const PLAIN_PIECE = /[\p{L}\p{N}_@%+=:,./*?[\]-]|'[^'\p{C}]*'|"[^"$`\\!\p{C}]*"/gu;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/;
/** Even a real check must not be pointed at another machine or at live data. */
const POINTS_OUTSIDE = /:\/\/|(?<![a-z])(?:prod|production|staging|live)(?![a-z])/i;

const listOf = remembered((list) => new Set(list.split(/\s+/)));
const callsOf = remembered((list) => list.split(/,\s+/).map((call) => call.split(" ")));
const startsWith = (words: string[], call: string[]): boolean => call.every((word, index) => words[index] === word);

function isCheckName(name: string): boolean {
  const parts = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[ :_-]/)
    .filter(Boolean);
  const isKnown = (part: string): boolean =>
    listOf(CHECK_WORDS).has(part) ||
    listOf(QUALIFIER_WORDS).has(part) ||
    (listOf(FORMAT_WORDS).has(part) && parts.includes("check"));
  return parts.every(isKnown) && parts.some((part) => listOf(CHECK_WORDS).has(part));
}

/** `scripts/test.sh` or `cart.test.js`. */
function isCheckFile(path: string): boolean {
  const file = path.slice(path.lastIndexOf("/") + 1);
  if (/^[/~]|\.\./.test(path)) return false;
  return /\.(?:test|spec)\.[cm]?[jt]sx?$/.test(file) || isCheckName(file.replace(/\.\w+$/, ""));
}

const SEARCH_PATHS = /^(?:PYTHONPATH|NODE_PATH|TZ|LANG|LC_ALL|RUST_LOG|RUST_BACKTRACE)$/;
const ASKS_FOR_EFFECT =
  /update|write|fix|record|bless|accept|regen|overw|snap|golden|deploy|publish|release|push|upload|drop|reset|clean|delete|wipe|purge|migrat|seed|force|allow|confirm|real|remote|dry|send/i;

/** A variable can name a program to load or a database to use, so only switches and a few known ones pass. */
function isSafeAssignment(word: string): boolean {
  const [, name = "", value = ""] = ASSIGNMENT.exec(word) ?? [];
  if (SEARCH_PATHS.test(name)) return true;
  if (name === "NODE_OPTIONS") return /^--(?:max-old-space-size=\d+|experimental-vm-modules)$/.test(value);
  return name !== "" && /^(?:\d{1,6}|true|false|test)$/.test(value) && !ASKS_FOR_EFFECT.test(name);
}

/** How many words the option at the start of `words` takes up: 0 if it is not on the list. */
function optionLength([word = "", next]: string[], known: Set<string>): number {
  if (word === "--") return 1;
  if (known.has(word)) return known.has(`${word}=`) && /^\d+$/.test(next ?? "") ? 2 : 1;
  if (known.has(`${word}=`)) return next === undefined || next.startsWith("-") ? 0 : 2;
  if (known.has(word.slice(0, word.indexOf("=") + 1))) return 1;
  if (/^-[a-z]\d+$|^-r[a-zA-Z]+$/.test(word)) return known.has(`${word.slice(0, 2)}=`) ? 1 : 0;
  return /^-[a-z]+$/.test(word) && [...word.slice(1)].every((letter) => known.has(`-${letter}`)) ? 1 : 0;
}

/** The words that are not options, or undefined if an option is not on the list. */
function operandsOf(words: string[], options: string): string[] | undefined {
  const operands: string[] = [];
  for (let at = 0; at < words.length; ) {
    const word = words[at] ?? "";
    const length = word.startsWith("-") ? optionLength(words.slice(at, at + 2), listOf(options)) : 1;
    if (length === 0) return undefined;
    if (!word.startsWith("-")) operands.push(word);
    at += length;
  }
  return operands;
}

/** A pattern that starts with a wildcard could match a file that is named like an option. */
const isName = (word: string): boolean => !/^[@*?[+]|=/.test(word);

function isSafeScriptFile([path = "", ...rest]: string[]): boolean {
  const operands = operandsOf(rest, "-v -q --verbose --quiet");
  return isCheckFile(path) && operands?.every((word) => isCheckName(word) || isCheckFile(word)) === true;
}

function isSafeScript(operands: string[], needsRun: boolean): boolean {
  const hasRun = operands[0] === "run";
  const [script = "", ...rest] = operands.slice(hasRun ? 1 : 0);
  if (needsRun && !hasRun && script !== "test") return false;
  // Only a test script is known to take its arguments as names to select by.
  return isCheckName(script) && rest.every((word) => isName(word) && (script.startsWith("test") || /[/.]/.test(word)));
}

function fits(program: SafeProgram, call: string[], args: string[]): boolean {
  const { operands: kind = "names", options = "", needs, except = "" } = program;
  if (kind === "file") return isSafeScriptFile(args);
  if (needs && !args.some((word) => listOf(needs).has(word))) return false;
  const operands = operandsOf(args, [options, needs, kind === "script" && SCRIPT_OPTIONS].filter(Boolean).join(" "));
  if (!operands) return false;
  if (kind === "none") return operands.length === 0;
  if (kind === "script") return isSafeScript(operands, call[0] === "npm" && call.length === 1);
  if (kind === "names") return operands.every((word) => isName(word) && !listOf(except).has(word));
  return operands.some(isCheckName) && operands.every((word) => isCheckName(word) || isSafeAssignment(word));
}

/** The program's name, if it is on the search path or in a folder where a project keeps its tools. */
function programName(path: string): string {
  const name = path.replace(/^(?:\.\/)?(?:node_modules\/\.bin\/|vendor\/bin\/|bin\/|\.?venv\/bin\/)?/, "");
  return name.replace(/^python3(?:\.\d+)?$/, "python");
}

function areSafeWords(words: string[]): boolean {
  const [first, ...rest] = words;
  if (first === undefined) return false;
  if (ASSIGNMENT.test(first)) return isSafeAssignment(first) && areSafeWords(rest);
  if (first === "timeout") return /^\d+[smh]?$/.test(rest[0] ?? "") && areSafeWords(rest.slice(1));
  const named = [programName(first), ...rest];
  const isListed = SAFE_PROGRAMS.some((program) =>
    callsOf(program.calls).some((call) => startsWith(named, call) && fits(program, call, named.slice(call.length))),
  );
  if (isListed || (first.includes("/") && isSafeScriptFile(words))) return true;
  const launcher = callsOf(SAFE_LAUNCHERS).find((call) => startsWith(named, call));
  return launcher !== undefined && areSafeWords(named.slice(launcher.length));
}

function isSafePart({ words }: Step): boolean {
  const [program = "", ...rest] = words;
  if (program === "cd") return rest.length === 1;
  if (program === "export") return rest.every(isSafeAssignment);
  if (program === "source" || program === ".") return /^[\w./-]*env\/bin\/activate$/.test(rest.join(" "));
  return areSafeWords(words);
}

/**
 * Whether every part of this shell text is known to be a check or a read: each program, task, option and variable.
 * Parts may be joined by `&&`. Text with a credential in it is never safe, since it would be shown masked.
 */
export function isSafeCommand(text: string): boolean {
  if (text.length > LONGEST_COMMAND || POINTS_OUTSIDE.test(text) || maskSecrets(text) !== text) return false;
  if (!/^[x ]+(?:&&[x ]+)*$/.test(text.replace(PLAIN_PIECE, "x"))) return false;
  const { steps } = parseShellText(text, "/");
  // Whatever the parser looked through or left out, such as `sh -c`, has not been checked.
  if (steps.map((step) => step.text).join(" && ") !== text.trim()) return false;
  return steps.every((step) => isSafePart(step) && assignmentsOf(step).every(isSafeAssignment));
}

function assignmentsOf({ text }: Step): string[] {
  const lead = /^(?:\w+=(?:'[^']*'|"[^"]*"|[^ '"])* )*/.exec(text)?.[0] ?? "";
  return (lead.match(/(?:'[^']*'|"[^"]*"|[^ '"])+/g) ?? []).map((word) => word.replace(/['"]/g, ""));
}

const SETS_UP_SHELL = /^(?:export|source|\.|unset|eval|alias|nvm|conda)$/;
/** A shell that another program starts, such as `docker exec app sh -c`, runs its script somewhere else. */
const SHELL_BEHIND_PROGRAM =
  /[^\s;&|(][ \t]+(?:\/[\w/]*)?(?:(?:ba|z|da)?sh[ \t]+(?:-|<<)|(?:pwsh|powershell|cmd)(?:\.exe)?[ \t]+[-/])/;

/** The text that runs a logged step again exactly as it ran, from its folder. Undefined unless that is safe. */
export function safeCommandOf(step: Step): string | undefined {
  const line = step.event.command;
  if (step.readsPipe || step.input !== undefined || SHELL_BEHIND_PROGRAM.test(line)) return undefined;
  const { steps } = parseShellText(line, "/");
  const at = steps.findLastIndex(({ text }) => text === step.text);
  const setUp = steps.slice(0, Math.max(0, at)).filter(({ program }) => SETS_UP_SHELL.test(program));
  if (setUp.some(({ cwd, program }) => program !== "export" && cwd !== steps[at]?.cwd)) return undefined;
  const command = [...setUp, step].map(({ text }) => text).join(" && ");
  return isSafeCommand(command) ? command : undefined;
}
