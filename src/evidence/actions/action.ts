import type { AttemptOutcome } from "../../model/card.js";
import type { CommandEvent, DelegateEvent, EditEvent, ToolEvent } from "../../model/events.js";
import type { Run } from "../runs/run.js";
import type { Step } from "../shell/step.js";

export type Role =
  /** It runs tests, a build, a linter or a type checker. Its `runs` say which. */
  | "check"
  | "commit"
  | "push"
  | "pull_request"
  | "merge"
  | "tag"
  | "branch"
  | "rebase"
  /** It releases or deploys something. */
  | "deploy"
  /** It changes a database or a cloud resource, and succeeds only once the change is accepted. */
  | "operation"
  /** It posts, closes or otherwise changes something in another system. */
  | "write"
  /** It asks a server or a page for something. */
  | "request"
  /** It asks for the state of something that was released. */
  | "status"
  /** It talks to a code host such as GitHub. */
  | "forge"
  /** It only looks at files or at git, or keeps the client's own to-do list. */
  | "read"
  | "edit"
  | "delegate"
  /** The log does not show what it does, so it may be the very thing that is claimed. */
  | "unknown";

export interface Result {
  outcome: AttemptOutcome;
  /** What happened, worded to follow the action's name: "exited 1: 2 failed, 40 passed". */
  detail: string;
  /** The run that decides the outcome, where one does. */
  run?: Run;
  /** The commands of a line that failed as a whole, where the log does not tell which of them did. */
  suspects?: Step[];
}

/** What an action is aimed at. A later action with the same aim is a retry. */
export interface Aim {
  /** Tries at the same thing share this, whatever their options. */
  purpose: string;
  /** The ids of what it acts on, such as an issue's number. */
  targets: string[];
  /** Whom or where it addresses. */
  addressees?: Record<string, string>;
}

/**
 * One thing that was done, by a command or a tool. A retry is another action, and changes nothing in this one.
 * Everything from `roles` on is worked out when it is first read, so don't copy an action with a spread.
 */
export interface Action extends Readonly<Result>, Readonly<Aim> {
  readonly event: CommandEvent | ToolEvent | DelegateEvent | EditEvent;
  /** Its place in the history, among edits and runs. */
  readonly order: number;
  /** Its place among the actions. */
  readonly index: number;
  readonly step?: Step;
  readonly tool?: ToolEvent;
  /** The checks that it ran. */
  readonly runs: Run[];
  readonly roles: readonly Role[];
  /** The command as it was written, or the tool's name. Untrusted. */
  readonly name: string;
  /** The command's words without launchers, or the tool's name and input: the text to match patterns against. */
  readonly request: string;
  readonly output: string;
}

export function is(action: Action, ...roles: Role[]): boolean {
  return roles.some((role) => action.roles.includes(role));
}

export function wentWrong({ outcome }: Pick<Result, "outcome">): boolean {
  return outcome !== "succeeded" && outcome !== "unknown";
}

/** It changes something outside the working tree. */
export function hasEffect(action: Action): boolean {
  return is(action, "push", "deploy", "write", "operation");
}
