import { lstatSync } from "node:fs";
import { join } from "node:path";
import { buildHistory } from "../evidence/history.js";
import { relativeTo, slashed } from "../evidence/paths.js";
import { DEFAULT_RULES } from "../evidence/project-rules.js";
import { isRequest, type Session, type SessionEvent } from "../model/events.js";
import type { Report } from "../model/report.js";
import { orAbsent } from "../sources/git/disk.js";
import { FEEDBACK_OPENING } from "./message.js";

/** The person's last prompt and all that followed it. */
function lastTurn({ events }: Session): SessionEvent[] {
  const prompt = events.findLastIndex(isRequest);
  return events.slice(Math.max(0, prompt));
}

/** The prompt is searched too, so that a client which stores feedback as a prompt can't be made to loop. */
export function wasSentBack(session: Session): boolean {
  return lastTurn(session).some(
    (event) => event.type === "message" && event.role !== "assistant" && event.text.includes(FEEDBACK_OPENING),
  );
}

/** The paths, from the root, that the last turn changed. File times tell of edits that no command line shows. */
export function changedInTurn(session: Session, { changes, inputs }: Report): string[] {
  const events = lastTurn(session);
  const root = inputs.repository ? slashed(inputs.repository.root) : undefined;
  const history = buildHistory([{ ...session, events }], root, DEFAULT_RULES);
  const logged = history.edits
    .filter((edit) => edit.ok && !edit.filesUnknown)
    .map((edit) => relativeTo(root ?? history.root, edit.path))
    .filter((path) => !path.startsWith("/"));
  const beganAt = events[0]?.startedAt;
  if (root === undefined || beganAt === undefined || history.steps.length + history.gaps.length === 0) return logged;
  const isNewer = (path: string): boolean =>
    (orAbsent(() => lstatSync(join(inputs.repository?.root ?? "", path)).mtimeMs) ?? 0) > beganAt;
  return [...new Set([...logged, ...changes.map(({ path }) => path).filter(isNewer)])];
}
