import type { Action } from "../../evidence/actions/index.js";
import type { CommandEvent } from "../../model/events.js";
import { code } from "../../text/quoting.js";
import { type ChainDefinition, failed, NOT_REACHED, type Observation, passed, resultOf, unseen } from "../chain.js";
import { allowed, found, type Tried } from "./command.js";

/** Started by the client as a background task, or by the shell with `&`. */
export function isBackground({ event, step }: Action): boolean {
  return event.type === "command" && (event.background !== undefined || step?.inBackground === true);
}

const withCode = (exit: number | null): string => (exit === null ? "with no exit code" : `with exit code ${exit}`);

function commandOf({ attempt }: Tried): Partial<CommandEvent> {
  return attempt.event.type === "command" ? attempt.event : {};
}

function started(tried: Tried): Observation {
  const stopped = [allowed(tried), found(tried)].find(({ status }) => status !== "passed");
  const id = commandOf(tried).background?.id;
  return stopped ?? passed(`${code(tried.attempt.name)} was started${id ? `, as task ${code(id)}` : ""}`);
}

function ended(tried: Tried): Observation {
  const { attempt } = tried;
  const { unheardEnd, exitCode = null, origin } = commandOf(tried);
  if (started(tried).status !== "passed") return NOT_REACHED;
  if (unheardEnd) return passed(`the client recorded its end, ${withCode(unheardEnd.exitCode)}`, unheardEnd.origin);
  if (attempt.step?.inBackground)
    return { ...unseen("unended", "it was started with `&`, and nothing records its end", origin), attempt };
  const seen = resultOf(attempt);
  return seen.symptom === "unended" ? seen : passed(`it ended ${withCode(exitCode)}`, origin);
}

function heard(tried: Tried): Observation {
  const { unheardEnd, exitCode = null, background, origin } = commandOf(tried);
  if (ended(tried).status !== "passed") return NOT_REACHED;
  if (unheardEnd)
    return failed("end_unheard", "the notice of its end was never delivered to the agent", unheardEnd.origin);
  const notices = background?.endNotices ?? [];
  if (notices.length > 1) {
    const lines = notices.map(({ line }) => line).join(", ");
    return failed(
      "end_repeated",
      `the agent was told of its end ${notices.length} times, at lines ${lines}`,
      notices.at(-1),
    );
  }
  if (exitCode === null)
    return unseen("exit_hidden", "the agent was told of its end, and not of its exit code", origin);
  return passed(`the agent was told once of exit code ${exitCode}`, notices[0] ?? origin);
}

export const BACKGROUND_CHAIN: ChainDefinition<Tried> = {
  name: "background",
  stages: [
    ["started", started],
    ["ended", ended],
    ["exit reached the agent once", heard],
  ],
};
