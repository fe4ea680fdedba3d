import type { CommandEvent, MessageEvent } from "../../../model/events.js";
import { type Json, object, tagged } from "../../../text/json.js";
import type { Recorder } from "../recorder.js";
import { type BackgroundTasks, taskNotices } from "./background.js";

const CLIENT_TEXT =
  /^(?:<(?:command-name|local-command-\w+|system-reminder|user-prompt-submit-hook)>|Caveat: The messages below)/;

/** Sorts the text of `user` records, most of which no person typed. */
export class UserText {
  private ownCommand: CommandEvent | undefined;
  /** Prompts by the record that they follow. A second one after the same record is a rewind. */
  private readonly prompts = new Map<unknown, MessageEvent>();

  constructor(
    private readonly recorder: Recorder,
    private readonly background: BackgroundTasks,
  ) {}

  read(text: string, record: Json, cwd: string | undefined): void {
    const { recorder } = this;
    if (/^<\w+-notification>/.test(text) || object(record.origin).kind === "task-notification") {
      for (const notice of taskNotices(text)) this.background.delivered(notice);
    } else if (recorder.delegateId !== undefined) return;
    else if (text.startsWith("Stop hook feedback:"))
      recorder.message("feedback", text.slice(text.indexOf(":") + 1).trim());
    else if (record.isCompactSummary === true || text.startsWith("This session is being continued from a previous")) {
      const last = recorder.session.events.findLast((event) => event.type !== "tools");
      if (last?.type !== "notice" || last.kind !== "compaction") recorder.compaction();
    } else if (text.startsWith("[Request interrupted by user")) recorder.notice("interrupt", "Interrupted by the user");
    else this.readMessage(text, record, cwd);
  }

  private readMessage(text: string, record: Json, cwd: string | undefined): void {
    if (text.startsWith("<teammate-message")) this.readTeammates(text);
    else if (object(record.origin).kind === "peer" || text.startsWith("<agent-message")) this.readReport(text);
    else if (text.startsWith("<bash-")) this.readOwnCommand(text, cwd);
    else if (text.startsWith("<command-message>")) {
      this.prompt(`${tagged(text, "command-name") ?? ""} ${tagged(text, "command-args") ?? ""}`.trim(), record);
    } else if (record.isMeta !== true && record.isSynthetic !== true && !CLIENT_TEXT.test(text))
      this.prompt(text, record);
  }

  private prompt(text: string, { parentUuid }: Json): void {
    const replaced = parentUuid ? this.prompts.get(parentUuid) : undefined;
    if (replaced) this.recorder.abandonFrom(replaced);
    this.prompts.set(parentUuid, this.recorder.message("user", text));
  }

  private readTeammates(text: string): void {
    // In a teammate's own file, the first such message is its task.
    if (this.prompts.size === 0 && this.background.agents.size === 0) this.prompt(text, {});
    for (const part of text.split("</teammate-message>")) {
      const opening = /<teammate-message teammate_id="([^"]*)".*\n/.exec(part.slice(0, 1000));
      if (!opening) continue;
      const body = part.slice(opening.index + opening[0].length).trim();
      // A body in JSON is the client's word that the teammate is idle or gone.
      const report = body.startsWith("{") ? undefined : body;
      this.background.delivered({ id: opening[1] ?? "", status: "completed", summary: "", report });
    }
  }

  /** What a subagent handed back through a tool. */
  private readReport(text: string): void {
    const opening = /<agent-message from="([^"]*)"[^>]*>/.exec(text.slice(0, 1000));
    if (!opening) return;
    const report = text
      .slice(opening.index + opening[0].length)
      .split("</agent-message>", 1)[0]
      ?.trim();
    this.background.delivered({ id: opening[1] ?? "", status: "completed", summary: "", report });
  }

  /** A command that the person ran with `!`. No exit code is kept. */
  private readOwnCommand(text: string, cwd: string | undefined): void {
    const input = tagged(text, "bash-input");
    if (input !== undefined) {
      this.ownCommand = this.recorder.command(input.trim(), cwd);
      this.ownCommand.byUser = true;
    }
    const streams = [tagged(text, "bash-stdout"), tagged(text, "bash-stderr")];
    if (streams.every((stream) => stream === undefined)) return;
    this.recorder.end({ command: this.ownCommand }, { ok: null, output: streams.filter(Boolean).join("\n") });
    this.ownCommand = undefined;
  }
}
