import { type ChildProcess, spawnSync } from "node:child_process";
import { closeSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { isatty } from "node:tty";
import spawn from "cross-spawn";
import { orAbsent } from "../sources/git/disk.js";
import { areStreamsJoined, openChannels } from "./channels.js";

export interface Execution {
  /** A program and its arguments, or shell text. */
  command: string[] | string;
  cwd: string;
  /** Left out: this process's environment. */
  env?: NodeJS.ProcessEnv;
  /** In seconds. */
  timeout?: number;
  /**
   * `attached`: it has this process's input, output and signals. `shown`: it has the signals, and its output goes to
   * standard error. `silent`: it has none of them.
   */
  mode: "attached" | "shown" | "silent";
  /** Ends it as a termination signal would. */
  abort?: AbortSignal;
}

export interface Ending {
  exitCode: number | null;
  /** The signal that ended it. */
  signal: NodeJS.Signals | null;
  /** It was told to stop, so that even an exit code of 0 is no pass. */
  stopped?: "timed_out" | "interrupted";
  /** Why it never started. */
  failure?: string;
}

const PASSED_ON: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"];
/** Milliseconds between asking a process group to end and killing it. */
const GRACE = 2000;
/** Milliseconds of silence after the command's exit, past which a process that it left behind is not waited for. */
const QUIET = 300;

/** Resolves once the stream has ended, or has fallen silent after `exited`. */
function drained(source: Readable, exited: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    let isActive = true;
    source.on("data", () => {
      isActive = true;
    });
    source.on("error", () => {}).on("close", resolve);
    void exited.then(() => {
      const watch = setInterval(() => {
        if (source.destroyed) clearInterval(watch);
        else if (!isActive && !source.isPaused()) source.destroy();
        isActive = false;
      }, QUIET).unref();
    });
  });
}

function relay(source: Readable, target: NodeJS.WriteStream): void {
  // When the reader has gone, the command learns of it as it would have without us.
  const hangUp = (): void => void source.destroy();
  target.on("error", hangUp);
  source.on("close", () => target.off("error", hangUp)).pipe(target, { end: false });
}

function start(
  { command, cwd, env, mode }: Execution,
  detached: boolean,
): { child: ChildProcess; streams: Readable[] } {
  const channels = openChannels(mode === "attached" && !areStreamsJoined() ? 2 : 1);
  const writers = [channels?.at(0), channels?.at(-1)].map((channel) => channel?.writer ?? ("pipe" as const));
  const [program = "", ...args] = typeof command === "string" ? [command] : command;
  const stdio = [mode === "attached" ? ("inherit" as const) : ("ignore" as const), ...writers];
  try {
    // On Windows, Node's own `spawn` can't start a `.cmd` file such as npm without a shell.
    const child = spawn(program, args, { cwd, env, stdio, detached, shell: typeof command === "string" });
    const own = [child.stdout, child.stderr].filter((stream) => stream !== null);
    return { child, streams: channels?.map(({ reader }) => reader) ?? own };
  } finally {
    for (const { writer } of channels ?? []) closeSync(writer);
  }
}

function unstarted({ code }: NodeJS.ErrnoException, { command }: Execution): Ending {
  const program = typeof command === "string" ? (process.platform === "win32" ? "cmd" : "sh") : command[0];
  const cause = code === "ENOENT" ? "command not found" : code === "EACCES" ? "Permission denied" : code;
  return { exitCode: code === "ENOENT" ? 127 : 126, signal: null, failure: `${program}: ${cause}` };
}

function sendSignal(child: ChildProcess, signal: NodeJS.Signals, hasOwnGroup: boolean): unknown {
  if (hasOwnGroup && child.pid) return process.kill(-child.pid, signal);
  if (process.platform !== "win32" || child.exitCode !== null || child.signalCode !== null) return child.kill(signal);
  // Windows has no process groups, and ending `cmd` alone would leave the program that it started running.
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  return spawnSync(taskkill, ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore" });
}

/** Runs a command to its end. `onOutput` sees both of its streams as they come. */
export async function execute(execution: Execution, onOutput: (bytes: Buffer) => void): Promise<Ending> {
  const { mode, timeout, abort } = execution;
  // A group of its own can be ended whole, at the price of the terminal.
  const hasOwnGroup = process.platform !== "win32" && (timeout !== undefined || mode !== "attached");
  let started: ReturnType<typeof start>;
  try {
    started = start(execution, hasOwnGroup);
  } catch (error) {
    return unstarted(error as NodeJS.ErrnoException, execution);
  }
  const { child, streams } = started;
  const exited = new Promise<Ending>((resolve) => {
    child.on("exit", (exitCode, signal) => resolve({ exitCode, signal }));
    child.on("error", (error) => resolve(unstarted(error, execution)));
  });
  for (const [index, stream] of streams.entries()) {
    stream.on("data", onOutput);
    if (mode !== "silent") relay(stream, mode === "attached" && index === 0 ? process.stdout : process.stderr);
  }

  let stopped: Ending["stopped"];
  const timers: NodeJS.Timeout[] = [];
  const send = (signal: NodeJS.Signals): unknown => orAbsent(() => sendSignal(child, signal, hasOwnGroup));
  const hangUp = (): void => {
    for (const stream of streams) stream.destroy();
  };
  const hasExited = (): boolean => child.exitCode !== null || child.signalCode !== null;
  const end = (why: Ending["stopped"]): void => {
    if (!hasExited()) stopped ??= why;
    send("SIGTERM");
    timers.push(
      setTimeout(() => {
        send("SIGKILL");
        hangUp();
      }, GRACE),
    );
  };
  const passOn = (signal: NodeJS.Signals): void => {
    if (hasExited()) hangUp();
    else if (!signal.startsWith("SIGUSR")) stopped ??= "interrupted";
    // A terminal sends these to the whole group, and many runners take a second one as an order to skip their clean-up.
    const wasSentAlready = !hasOwnGroup && (signal === "SIGINT" || signal === "SIGQUIT") && [0, 1, 2].some(isatty);
    if (!wasSentAlready) send(signal);
  };
  const onAbort = (): void => end("interrupted");
  const signals = mode === "silent" ? [] : PASSED_ON;
  for (const signal of signals) process.on(signal, passOn);
  abort?.addEventListener("abort", onAbort);
  if (abort?.aborted) onAbort();
  if (timeout !== undefined) timers.push(setTimeout(() => end("timed_out"), timeout * 1000));

  const [ending] = await Promise.all([exited, ...streams.map((stream) => drained(stream, exited))]);
  if (stopped === "timed_out" || abort?.aborted) send("SIGKILL");
  for (const timer of timers) clearTimeout(timer);
  for (const signal of signals) process.off(signal, passOn);
  abort?.removeEventListener("abort", onAbort);
  return { ...ending, stopped };
}
