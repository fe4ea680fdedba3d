/** How much text a session keeps, so that memory stays bounded however long the transcript is. */
import type { CommandEvent, SessionEvent } from "../../model/events.js";
import { clip, type Limits } from "../../text/shorten.js";

export const TOOL_OUTPUT: Limits = { head: 12_000, tail: 4_000, middle: 1_000 };
export const EDIT_TEXT: Limits = { head: 100_000, tail: 28_000 };
export const PROSE: Limits = { head: 3_000, tail: 1_000 };
export const PROMPT: Limits = { head: 24_000, tail: 8_000 };
const THINNED_COMMAND: Limits = { head: 0, tail: 300, middle: 300 };
const THINNED_PROSE: Limits = { head: 120, tail: 0 };
const INPUT_DEPTH = 6;

/** Clips the strings in a tool's arguments, in place. */
export function clipInput(value: unknown, limits: Limits = PROSE, depth = INPUT_DEPTH): unknown {
  if (typeof value === "string") return clip(value, limits);
  if (typeof value !== "object" || value === null) return value;
  if (depth === 0) return undefined;
  const fields = value as Record<string, unknown>;
  for (const key of Object.keys(fields)) fields[key] = clipInput(fields[key], limits, depth - 1);
  return value;
}

/** Of two losses, the one that says more: a lost end matters most. */
export function worseLoss(a: CommandEvent["lost"], b: CommandEvent["lost"]): CommandEvent["lost"] {
  return (["all", "tail", "head", "middle"] as const).find((loss) => loss === a || loss === b);
}

function thin(event: SessionEvent): void {
  if (event.type === "command" && event.output.length > THINNED_COMMAND.tail) {
    event.output = clip(event.output, THINNED_COMMAND);
    event.lost = worseLoss(event.lost, "head");
  } else if (event.type === "edit") {
    event.added = event.removed = event.context = undefined;
  } else if (event.type === "tool") {
    event.output = clip(event.output, THINNED_PROSE);
    event.input = clipInput(event.input, { head: 300, tail: 0 });
  } else if (event.type === "delegate") {
    event.task = clip(event.task, THINNED_PROSE);
    event.report &&= clip(event.report, THINNED_PROSE);
  } else if (event.type === "message" && event.endsTurn === false) {
    event.text = clip(event.text, THINNED_PROSE);
  }
}

/** An allowance of characters. Past it, the oldest events give up their text. */
export class TextBudget {
  private readonly held: { event: SessionEvent | undefined; size: number }[] = [];
  private total = 0;

  constructor(private readonly allowance: number) {}

  charge(event: SessionEvent, size: number): void {
    this.held.push({ event, size });
    this.total += size;
    if (this.total <= this.allowance) return;
    let released = 0;
    for (const oldest of this.held) {
      if (this.total <= this.allowance * 0.9) break;
      if (oldest.event) thin(oldest.event);
      this.total -= oldest.size;
      released += 1;
    }
    this.held.splice(0, released);
  }

  /** Their sizes still count, so that the other events keep just the text that they would have kept. */
  letGo(events: ReadonlySet<SessionEvent | undefined>): void {
    for (const entry of this.held) if (events.has(entry.event)) entry.event = undefined;
  }
}

/** Apart, so that a flood of file reads does not push out what commands printed. */
export function textBudgets(): Record<"commands" | "edits" | "rest", TextBudget> {
  return { commands: new TextBudget(3e6), edits: new TextBudget(4e6), rest: new TextBudget(2e6) };
}
