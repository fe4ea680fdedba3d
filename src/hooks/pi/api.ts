/** The part of Pi's extension API that is used here. */

export interface PiContext {
  cwd: string;
  hasUI: boolean;
  ui: { notify(text: string, level: "warning"): void };
  sessionManager: { getSessionFile(): string | undefined; getHeader(): unknown; getEntries(): unknown[] };
}

interface BeforeSettle {
  outcome: string;
  entries: unknown[];
}

interface Continuation {
  entries: unknown[];
  continue: true;
}

export interface PiTool {
  name: string;
  label: string;
  description: string;
  promptSnippet: string;
  parameters: object;
  executionMode: "sequential";
  execute(
    id: string,
    parameters: Record<string, unknown>,
    signal: AbortSignal | undefined,
    onUpdate: unknown,
    context: PiContext,
  ): Promise<{ content: { type: "text"; text: string }[]; details: object }>;
}

export interface Pi {
  on(
    event: "agent_before_settle",
    handler: (event: BeforeSettle, context: PiContext) => Promise<Continuation | undefined>,
  ): void;
  on(event: "agent_settled", handler: () => void): void;
  registerTool(tool: PiTool): void;
  appendEntry(type: string, data: unknown): void;
  /** The user's settings with the project's over them. Older versions lack it. */
  getSettings?(): Record<string, unknown>;
  events: { on(channel: string, handler: (data: unknown) => void): void; emit(channel: string, data: unknown): void };
}

/** The key in Pi's settings that holds this extension's own. */
export const SETTINGS_KEY = "claimAudit";

export interface HeldSession {
  name: string;
  records: unknown[];
}

/** From memory, so that a session that is not saved is audited too. */
export function heldSession({ sessionManager }: PiContext): HeldSession {
  const name = sessionManager.getSessionFile() ?? "session";
  return { name, records: [sessionManager.getHeader(), ...sessionManager.getEntries()] };
}
