import type {
  CommandEvent,
  DelegateEvent,
  EditEvent,
  MessageEvent,
  NoticeEvent,
  Origin,
  Outcome,
  Session,
  SessionEvent,
  TokenUsage,
  ToolEvent,
} from "../../model/events.js";
import { plainOutput } from "../../text/plain.js";
import { COMMAND_OUTPUT, clip } from "../../text/shorten.js";
import type { EditText } from "./edit-text.js";
import { clipInput, EDIT_TEXT, PROMPT, PROSE, TOOL_OUTPUT, textBudgets, worseLoss } from "./retention.js";
import { mcpShellResult } from "./shell-tools.js";

export type EditDraft = Pick<EditEvent, "path" | "operation" | "movedFrom"> & { text?: EditText };

/** The events that one tool call became. */
export interface Call {
  command?: CommandEvent;
  edits?: EditEvent[];
  tool?: ToolEvent;
  delegate?: DelegateEvent;
  /** The command ran in a tool of an MCP server, whose answer is in no client's form. */
  throughMcp?: boolean;
}

/** How a call ended. */
export interface CallResult {
  /** Left out: `exited`. */
  outcome?: Outcome;
  /** Null where the format does not tell. */
  ok: boolean | null;
  exitCode?: number;
  output: string;
  lost?: CommandEvent["lost"];
}

/** Some clients store a hook's feedback like a prompt. Only that of this tool can be told, by its first word. */
const OWN_FEEDBACK = /^\W{0,3}claim-audit\b/;

/** Builds a session. A reader says where it stands, and each event takes its place, time and author from that. */
export class Recorder {
  readonly session: Session;
  line = 1;
  time: number | undefined;
  delegateId: string | undefined;
  /** How many old calls are not among the events, and the index of the event from which nothing is missing. */
  leftOut: { calls: number; wholeFrom: number } | undefined;
  /** Set for a JSON document, whose records have no lines of their own: moves `line` on to where an id stands. */
  locate: ((id: unknown) => void) | undefined;

  constructor(
    file: string,
    format: string,
    readonly budgets: ReturnType<typeof textBudgets> = textBudgets(),
  ) {
    this.session = { file, kind: "transcript", format, events: [], whole: true, hasResults: true, skippedLines: [] };
  }

  get origin(): Origin {
    return { file: this.session.file, line: this.line };
  }

  seek(id: unknown): void {
    this.locate?.(id);
  }

  /** Records what `begin` adds as having started at an earlier time. */
  at<Result>(time: number | undefined, begin: () => Result): Result {
    const now = this.time;
    this.time = time ?? now;
    const result = begin();
    this.time = now;
    return result;
  }

  private add<Event extends SessionEvent>(event: Event): Event {
    if (this.time !== undefined) event.startedAt = this.time;
    if (this.delegateId !== undefined) event.delegate = this.delegateId;
    this.session.startedAt ??= this.time;
    this.session.events.push(event);
    return event;
  }

  private get unended(): Outcome {
    return this.session.hasResults ? "running" : "unknown";
  }

  command(command: string, cwd: string | undefined): CommandEvent {
    const { origin, unended: outcome } = this;
    return this.add<CommandEvent>({ type: "command", origin, command, cwd, exitCode: null, outcome, output: "" });
  }

  edit({ path, operation, movedFrom, text }: EditDraft, cwd: string | undefined): EditEvent {
    const event = this.add<EditEvent>({ type: "edit", origin: this.origin, path, operation, cwd, ok: null });
    if (movedFrom !== undefined) event.movedFrom = movedFrom;
    if (text) this.setEditText(event, text);
    return event;
  }

  tool(name: string, input: unknown): ToolEvent {
    const { origin, unended: outcome } = this;
    return this.add<ToolEvent>({ type: "tool", origin, name, input: clipInput(input), ok: null, outcome, output: "" });
  }

  delegate(id: string, task: string): DelegateEvent {
    const { origin, unended: outcome } = this;
    return this.add<DelegateEvent>({ type: "delegate", origin, id, task: clip(task, PROSE), outcome, recorded: false });
  }

  /** Leave `endsTurn` out where the format does not tell: it is then worked out from what follows. */
  message(role: MessageEvent["role"], text: string, endsTurn?: boolean): MessageEvent {
    const kept = role === "assistant" ? text : clip(text, PROMPT);
    const event = this.add<MessageEvent>({ type: "message", origin: this.origin, role, text: kept });
    if (endsTurn !== undefined) event.endsTurn = endsTurn;
    this.budgets.rest.charge(event, kept.length);
    return event;
  }

  prompt(text: string, isFeedback = OWN_FEEDBACK.test(text)): MessageEvent {
    return this.message(isFeedback ? "feedback" : "user", text);
  }

  notice(kind: NoticeEvent["kind"], text: string): NoticeEvent {
    return this.add<NoticeEvent>({ type: "notice", origin: this.origin, kind, text: clip(text, PROSE) });
  }

  inventory(names: Iterable<string>, complete: boolean): void {
    this.add({ type: "tools", origin: this.origin, names: [...names], complete });
  }

  /** A compaction, which is also a gap where the file holds none of the work that it sums up. */
  compaction(): void {
    if (!this.session.events.some((event) => event.type !== "tools" && event.type !== "notice")) this.gap();
    this.notice("compaction", "The conversation was compacted");
  }

  gap(text = "The transcript starts after history that it does not include"): void {
    if (!this.session.events.some((event) => event.type === "notice" && event.text === text)) this.notice("gap", text);
  }

  /** Marks the messages from `first` on as rewound. The commands and edits among them still happened. */
  abandonFrom(first: SessionEvent): void {
    const { events } = this.session;
    for (const event of events.slice(events.lastIndexOf(first))) {
      if (event.type === "message") event.abandoned = true;
    }
  }

  /** Notes that something is missing from the events so far, and how many further calls that is. */
  leaveOut(calls: number): void {
    this.leftOut = { calls: (this.leftOut?.calls ?? 0) + calls, wholeFrom: this.session.events.length };
  }

  addTokens(usage: Partial<TokenUsage>, sign: 1 | -1 = 1): void {
    this.session.tokens ??= { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, reasoning: 0 };
    const total = this.session.tokens;
    total.input += sign * (usage.input ?? 0);
    total.output += sign * (usage.output ?? 0);
    total.cacheRead += sign * (usage.cacheRead ?? 0);
    total.cacheWrite += sign * (usage.cacheWrite ?? 0);
    total.reasoning += sign * (usage.reasoning ?? 0);
  }

  setEditText(event: EditEvent, text: EditText): void {
    event.added = clip(text.added, EDIT_TEXT);
    event.removed = clip(text.removed, EDIT_TEXT);
    event.context = clip(text.context, EDIT_TEXT);
    const isWhole = event.added === text.added && event.removed === text.removed && event.context === text.context;
    event.layout = isWhole ? text.layout : undefined;
    this.budgets.edits.charge(event, event.added.length + event.removed.length + event.context.length);
  }

  setOutput(event: CommandEvent, output: string, lost?: CommandEvent["lost"]): void {
    const plain = plainOutput(output);
    const before = event.output.length;
    event.output = clip(plain, COMMAND_OUTPUT);
    event.lost = worseLoss(lost, event.output === plain ? undefined : "middle");
    this.budgets.commands.charge(event, Math.max(0, event.output.length - before));
  }

  /** Folds into a command what a later look at it showed: more output, and perhaps its end. */
  continued(command: CommandEvent, { outcome = "exited", exitCode, output, lost }: CallResult): void {
    const wasRunning = command.outcome === "running";
    this.stamp(command, wasRunning ? outcome : "running");
    if (output !== "") {
      this.setOutput(command, command.output + output, worseLoss(command.lost === "all" ? "tail" : command.lost, lost));
    }
    if (!wasRunning || outcome === "running") return;
    Object.assign(command, { outcome, exitCode: exitCode ?? null, unheardEnd: undefined });
    command.background?.endNotices.push(this.origin);
  }

  /** Points an event at the record that holds its result. */
  stamp(event: SessionEvent, outcome: Outcome = "exited"): void {
    event.origin = this.origin;
    if (outcome !== "running" && this.time !== undefined) event.endedAt = this.time;
  }

  end({ command, edits, tool, delegate, throughMcp }: Call, result: CallResult): void {
    if (command) this.endCommand(command, throughMcp ? mcpShellResult(result) : result);
    // Where the patch was one step of a longer command, the exit code may be another step's.
    const wasApplied = command && edits && result.output.includes("Success. Updated the following files");
    for (const edit of edits ?? []) this.endEdit(edit, wasApplied ? { ...result, ok: true } : result);
    if (tool) this.endTool(tool, result);
    if (delegate) this.endDelegate(delegate, result);
  }

  private endCommand(command: CommandEvent, { ok, outcome = "exited", exitCode, output, lost }: CallResult): void {
    this.stamp(command, outcome);
    command.outcome = outcome;
    command.exitCode = exitCode ?? null;
    if (ok === false && outcome === "exited" && exitCode === undefined) command.failed = true;
    this.setOutput(command, output, lost);
  }

  private endEdit(edit: EditEvent, { ok, outcome, output }: CallResult): void {
    this.stamp(edit, outcome);
    edit.ok = ok;
    if (outcome === "denied") edit.denied = true;
    if (ok === false) edit.error = clip(output, { head: 500, tail: 0 });
  }

  private endTool(tool: ToolEvent, { ok, outcome = "exited", output }: CallResult): void {
    this.stamp(tool, outcome);
    tool.ok = ok;
    tool.outcome = outcome;
    tool.output = plainOutput(clip(output, TOOL_OUTPUT));
    this.budgets.rest.charge(tool, tool.output.length + 500);
  }

  private endDelegate(delegate: DelegateEvent, { outcome = "exited", output }: CallResult): void {
    this.stamp(delegate, outcome);
    delegate.outcome = outcome;
    if (outcome === "denied") delegate.recorded = true;
    if (outcome !== "running" && output !== "") delegate.report = clip(output, PROSE);
    this.budgets.rest.charge(delegate, delegate.task.length + (delegate.report?.length ?? 0));
  }
}
