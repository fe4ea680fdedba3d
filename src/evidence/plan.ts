import type { Origin, SessionEvent, ToolEvent } from "../model/events.js";
import { object } from "../text/json.js";

export interface PlanStep {
  text: string;
  state: "pending" | "started" | "closed";
  origin: Origin;
}

/** Tools that replace the whole list: Claude Code's and OpenCode's, Codex's, and Gemini CLI's. */
const WRITES_LIST = /^(?:todo_?write|update_plan|write_todos)$/i;

function stateOf(status: unknown): PlanStep["state"] {
  return status === "pending" ? "pending" : /^in.?progress$/.test(String(status)) ? "started" : "closed";
}

function listedSteps({ input, origin }: ToolEvent): [string, PlanStep][] {
  const { todos, plan } = object(input);
  const list = todos ?? plan;
  return (Array.isArray(list) ? list : []).map(object).flatMap(({ content, step, description, status }, index) => {
    const text = content ?? step ?? description;
    return typeof text === "string" ? [[String(index), { text, state: stateOf(status), origin }]] : [];
  });
}

/** Claude Code's task tools change one step at a time. */
function applyTaskCall(steps: Map<string, PlanStep>, { name, input, output, origin }: ToolEvent): void {
  const { subject, taskId, status, owner } = object(input);
  if (name === "TaskCreate" && typeof subject === "string")
    steps.set(/#(\d+)/.exec(output)?.[1] ?? String(steps.size + 1), { text: subject, state: "pending", origin });
  const step = name === "TaskUpdate" ? steps.get(String(taskId)) : undefined;
  // A step that was handed to a teammate is ticked off in the teammate's own transcript.
  if (step && owner) step.state = "closed";
  else if (step && status) step.state = stateOf(status);
}

/** The agent's own to-do list, as these events left it. */
export function planOf(events: SessionEvent[]): PlanStep[] {
  let steps = new Map<string, PlanStep>();
  for (const event of events) {
    if (event.type !== "tool" || event.ok === false) continue;
    if (!WRITES_LIST.test(event.name)) applyTaskCall(steps, event);
    else if (event.delegate === undefined) steps = new Map(listedSteps(event));
  }
  return [...steps.values()];
}
