import type { Receipt } from "./log-line.js";

/** What every transcript and log is read into. Nothing past `sources/` knows which agent wrote it. */

/** Where a fact stands. `file` is as the user named it; `line` starts at 1. */
export interface Origin {
  file: string;
  line: number;
}

/** `running`: no end was ever recorded. `unknown`: the format holds no result for the call. */
export type Outcome = "exited" | "timed_out" | "interrupted" | "denied" | "running" | "unknown";

interface EventBase {
  /** The record that holds the result, else the call. */
  origin: Origin;
  /** Epoch milliseconds. */
  startedAt?: number;
  endedAt?: number;
  /** The id of the delegate that did this; absent for the main agent. */
  delegate?: string;
}

export interface Difference {
  /** From the repository's root. */
  path: string;
  /** It stood in the tested tree and the run left it alone, so it is no product of that run or a later one. */
  wasInput: boolean;
  /** HEAD holds it. */
  isCommitted: boolean;
}

export interface CommandEvent extends EventBase {
  type: "command";
  /** Shell source, less any `bash -lc` wrapper of the client's. Empty for a runner's bare output. */
  command: string;
  /** Set where the client says that PowerShell ran it. */
  shell?: "powershell";
  /** The directory that the command started in. */
  cwd?: string;
  exitCode: number | null;
  /** The client says that it failed and gives no code: `exitCode` is null, and it was not 0. */
  failed?: boolean;
  outcome: Outcome;
  /** Both streams, without colour codes, carriage returns or the client's own framing. */
  output: string;
  /** The part of the output that is lost. After `tail`, what looks like the end is not the end. */
  lost?: "head" | "middle" | "tail" | "all";
  /** Set where the command went on in the background. Its end, once known, is folded into this event. */
  background?: { id: string; endNotices: Origin[] };
  /** The client recorded this end of a background command, and the agent was never told. It stays `running`. */
  unheardEnd?: { origin: Origin; exitCode: number | null };
  receipt?: Receipt;
  /** From a receipt: how the working tree now differs from the one that it ran on. `unnamed`: this clone can't say where. */
  changedSince?: Difference[] | "unnamed";
  /** The person ran it, not the agent. */
  byUser?: boolean;
}

export interface EditEvent extends EventBase {
  type: "edit";
  /** As recorded: absolute, or relative to `cwd`. */
  path: string;
  cwd?: string;
  /** `write` replaced or created the file, and the record does not say which. */
  operation: "add" | "update" | "delete" | "move" | "write";
  movedFrom?: string;
  /** Null where the format holds no result. */
  ok: boolean | null;
  denied?: boolean;
  /** The client saw the command before this event make the edit, which may be a formatter's fix or a checkout. */
  byCommand?: boolean;
  error?: string;
  /** Lines put in, taken out and left standing around them. All absent where the record holds no text. */
  added?: string;
  removed?: string;
  context?: string;
  /** The order of those lines: `+`, `-` or a space for each, and `@` where a new stretch of the file begins. */
  layout?: string;
}

/** Any call that is neither a shell command nor an edit: reads, fetches, browser and MCP tools. */
export interface ToolEvent extends EventBase {
  type: "tool";
  name: string;
  input: unknown;
  /** Null where the format does not tell. */
  ok: boolean | null;
  outcome: Outcome;
  output: string;
  /** The path, where this is the client's own tool for reading a file. `output` is then without line numbers. */
  readsFile?: string;
}

/** The tools on offer. */
export interface InventoryEvent extends EventBase {
  type: "tools";
  names: string[];
  complete: boolean;
}

/** Work handed to another agent. Its recorded commands and edits are events of their own. */
export interface DelegateEvent extends EventBase {
  type: "delegate";
  id: string;
  task: string;
  outcome: Outcome;
  /** The delegate's own words, which are never evidence. */
  report?: string;
  /** Whether its commands and edits are among the events. */
  recorded: boolean;
  /** Its tools can neither run checks nor edit, or its job was only to read. */
  readOnly?: boolean;
}

export interface MessageEvent extends EventBase {
  type: "message";
  /** `user` is a person's own turn; `feedback` is what a hook sent back. */
  role: "user" | "assistant" | "feedback";
  text: string;
  /** An assistant message that ended its turn. */
  endsTurn?: boolean;
  /** On a branch of the conversation that was rewound or left. */
  abandoned?: boolean;
}

export interface NoticeEvent extends EventBase {
  type: "notice";
  /** `gap`: history is missing here. `api_error` ended the turn; `retry` is one automatic new attempt. */
  kind: "api_error" | "retry" | "interrupt" | "compaction" | "turn_limit" | "gap";
  text: string;
}

export type SessionEvent =
  CommandEvent | EditEvent | ToolEvent | InventoryEvent | DelegateEvent | MessageEvent | NoticeEvent;

export interface TokenUsage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  reasoning: number;
}

/** One transcript or log. */
export interface Session {
  file: string;
  kind: "transcript" | "log";
  /** Such as `claude-code`, `codex`, `jsonl`, `terminal`, `ci-log`, `runner-output`. */
  format: string;
  clientVersion?: string;
  id?: string;
  /** The directory that the work began in. */
  cwd?: string;
  branch?: string;
  /** HEAD when the work began, where the client records it. */
  startCommit?: string;
  startedAt?: number;
  /** When the file was last written, so that nothing in it happened later. */
  savedAt?: number;
  /** In the order in which they started, delegates' events among them. */
  events: SessionEvent[];
  /** It would show every command that ran, so that absence from it counts. */
  whole: boolean;
  /** It holds no tool call that its reader knows, so the client may have changed its format. It is then not `whole`. */
  understoodNoCall?: boolean;
  /** False for a format that records calls and never their results. */
  hasResults: boolean;
  /** The agent's closing message, where its last turn has one. */
  finalMessage?: MessageEvent;
  /** It was cut at an earlier turn, so the working tree may have changed since. */
  wentOn?: boolean;
  /** This many old commands and tool calls are not among the events. Every recent one is. */
  skimmed?: { calls: number; readWhole: () => Promise<Session> };
  /** It is a delegate's own file, whose work its parent's transcript takes in. */
  ofDelegate?: boolean;
  /** How many practice receipts it holds. They are not among the events. */
  practiceRuns?: number;
  /** Cut or malformed lines, which were passed over. */
  skippedLines: number[];
  /** What is wrong with the first of them, where more is known than that it is no JSON. */
  firstProblem?: string;
  tokens?: TokenUsage;
}

/** What the person said to the main agent. */
export const isRequest = (event: SessionEvent): boolean =>
  event.type === "message" && event.role === "user" && event.delegate === undefined;
