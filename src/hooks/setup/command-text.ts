/** The shell text that runs the hook. It means the same to sh, PowerShell and cmd. */
import type { CommandAgent } from "../agents.js";
import { COMMAND_CLIENTS } from "./clients.js";
import { type Installation, SCRIPT } from "./installation.js";

const GIT_ROOT = "child_process.execSync('git rev-parse --show-toplevel').toString().trim()";

/** The call of the hook within any command, with the options that follow it. */
const CALL = /\bclaim-audit(?:\.js|\.cmd|@[^\s"']+)?["']?[ \t]+hook\b(?:[ \t]+(?!\d[<>])(?:--?)?[a-z\d][\w.=-]*)*/;

const FROM_ROOT =
  /^node -e "require\((?:process\.env\.\w+|process\.cwd\(\)|child_process\.execSync\('git rev-parse --show-toplevel'\)\.toString\(\)\.trim\(\))\+'\/([^'"]*)'\)" /;
/** How version 0.1 named the project's own copy. */
const FROM_ROOT_IN_SH =
  /^(?:"\$CLAUDE_PROJECT_DIR"|\$GEMINI_PROJECT_DIR|"\$\(git rev-parse [^)]*\)")\/(?:'[^']*\.bin\/claim-audit'|\S*\.bin\/claim-audit)/;
const ENDING = /(?: \|\| exit 1|; exit (?:0|\$LASTEXITCODE))$/;

/** For a JavaScript string within double quotes, where a shell would act on `$`, `%`, `!` or a backtick. */
function escaped(path: string): string {
  return path.replace(/[^\w @./+-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Shells spell variables differently, so Node looks up the project's root. */
export function hookCommand(agent: CommandAgent, { modules, isInRepository }: Installation, block: boolean): string {
  const call = `claim-audit hook ${agent}${block ? " --block" : ""}`;
  if (modules === undefined) return call;
  const { rootVariable } = COMMAND_CLIENTS[agent];
  const root = rootVariable ? `process.env.${rootVariable}` : isInRepository ? GIT_ROOT : "process.cwd()";
  return `node -e "require(${root}+'/${escaped(modules)}/${SCRIPT}')" ${call}`;
}

export function callsHook(command: string): boolean {
  return CALL.test(command);
}

export function hasBlock(command: string): boolean {
  return /\s--block\b/.test(CALL.exec(command)?.[0] ?? "");
}

/** The same command with or without `--block`. */
export function withBlock(command: string, block: boolean): string {
  if (hasBlock(command) === block) return command;
  return command.replace(CALL, (call) => (block ? `${call} --block` : call.replace(/\s+--block\b/g, "")));
}

function bare(command: string): string {
  return command.replace(FROM_ROOT, "").replace(FROM_ROOT_IN_SH, "claim-audit").replace(ENDING, "");
}

/** As `init` wrote it, with nothing of the user's around it. */
export function isStandard(command: string): boolean {
  return /^claim-audit hook [a-z-]+(?: --block)?$/.test(bare(command));
}

/** Whether it runs nothing but the hook, whatever wrapper or variables stand before it. */
export function runsOnlyHook(command: string): boolean {
  const inert = /"\$\(git rev-parse [^)]*\)|[12]?>&[12]| \|\| (?:exit \d|true)$/g;
  return !/[;&|\n]/.test(
    bare(command)
      .replace(inert, "")
      .replace(/\b\w+=(?:"[^"(`]*"|'[^']*')/g, ""),
  );
}

/** The script that a standard command loads, from the project's root. Undefined where it uses the one on PATH. */
export function scriptOf(command: string): string | undefined {
  const path = FROM_ROOT.exec(command)?.[1];
  if (path !== undefined)
    return path.replace(/\\u(\w{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  return FROM_ROOT_IN_SH.exec(command)?.[0].replace(/^[^/]*\/|'/g, "");
}
