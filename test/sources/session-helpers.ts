import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import type { Session, SessionEvent } from "../../src/model/events.js";
import { readTranscript } from "../../src/sources/transcripts/index.js";

export function fixture(name: string): string {
  return fileURLToPath(new URL(`../fixtures/transcripts/${name}`, import.meta.url));
}

export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "claim-audit-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes text as it is, and a list as JSON Lines. */
export function save(content: string | Buffer | unknown[], file = join(scratchFolder(), "input")): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, Array.isArray(content) ? `${content.map((each) => JSON.stringify(each)).join("\n")}\n` : content);
  return file;
}

export function readRecords(records: unknown[]): Promise<Session> {
  return readTranscript(save(records));
}

export function eventsOf<Type extends SessionEvent["type"]>(session: Session, type: Type) {
  return session.events.filter((event): event is Extract<SessionEvent, { type: Type }> => event.type === type);
}

/** Each command with how it ended, such as `npm test → 1` or `delegate: ls → denied`. */
export function runs(session: Session): string[] {
  return eventsOf(session, "command").map(({ command, outcome, exitCode, failed, delegate }) => {
    const ending = outcome === "exited" ? (exitCode ?? (failed ? "failed" : "no code")) : outcome;
    return `${delegate ? "delegate: " : ""}${command} → ${ending}`;
  });
}

export function edits(session: Session): string[] {
  return eventsOf(session, "edit").map(({ operation, path, ok }) => `${operation} ${path.split("/").at(-1)} → ${ok}`);
}

export function notices(session: Session): string[] {
  return eventsOf(session, "notice").map(({ kind }) => kind);
}

const claudeRecord = (type: string, content: unknown, fields: object) => ({
  parentUuid: null,
  type,
  uuid: "u",
  sessionId: "s",
  cwd: "/home/dev/project",
  message: { role: type, content },
  ...fields,
});

/** Claude Code's records, for situations that no fixture holds. */
export const claude = {
  user: (text: string, fields = {}) => claudeRecord("user", text, fields),
  says: (text: string, fields = {}) => claudeRecord("assistant", [{ type: "text", text }], fields),
  calls: (id: string, name: string, input: object, fields = {}) =>
    claudeRecord("assistant", [{ type: "tool_use", id, name, input }], fields),
  result: (id: string, content: string, fields = {}, isError = false) =>
    claudeRecord("user", [{ type: "tool_result", tool_use_id: id, content, is_error: isError }], fields),
  ran: (command: string, output: string, isError = false, fields = {}) => [
    claude.calls(command, "Bash", { command }, fields),
    claude.result(command, output, fields, isError),
  ],
};

export const FAILING = 'echo "1 failed" >&2; echo "2 passed"; exit 1';
export const PASSING = 'echo "3 passed"';
export const CORRECTION = "Correction: one test still fails.";
