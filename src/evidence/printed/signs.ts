/** What commands and their output show of a program's start, a file, a screen and a tracker. */

import type { ActionDetails, CommandDetails } from "../../model/claim-details.js";
import { type Action, is } from "../actions/index.js";
import { LOOPBACK } from "../loopback.js";

const STARTED = /listening|ready (?:in|on)|running (?:on|at)|started|serving|Local: +http|startup complete/i;

export const hasStarted = ({ output }: Action): boolean => STARTED.test(output);
export const startsServer = ({ name }: Action): boolean =>
  /\b(?:start|dev|serve|server|up|uvicorn|runserver)\b/.test(name);
export const isLocalRequest = ({ request }: Action): boolean =>
  LOOPBACK.test(request) || /browser|\.local/.test(request);
export const versionIn = (text: string): string | undefined => /\b\d+(?:\.\d+){2,}\b/.exec(text)?.[0];

/** The HTTP method of a request that was made with curl. */
export function methodOf({ step, request }: Action): string | undefined {
  if (step?.program !== "curl") return undefined;
  const given = / (?:-\w*X ?|--request )([A-Z]+)/.exec(request)?.[1];
  return given ?? (/ (?:-[a-z]*[dF]|--data|--json|--form)/.test(request) ? "POST" : "GET");
}

/** What an action's output says of a file, and the line that says it. */
export function sightOf(name: string, { output, request }: Action): { line: string; isThere?: boolean } {
  const line = output.split("\n").findLast((text) => text.includes(name)) ?? "";
  if (/^(?:echo|printf)\b/.test(request)) return { line };
  if (/No such file|cannot access|not found|^[-rwx@+.]{10,11} .* 0 [A-Z][a-z]{2} |^\s*0 /i.test(line))
    return { line, isThere: false };
  const isShown =
    /^(?:ls|stat|file|wc|du|find)\b/.test(request) ||
    /\b(?:wrote|written|saved|created|generated|built)\b|\d ?[kM]i?B|\(\+?\d+ms\)/i.test(line);
  return { line, isThere: isShown || undefined };
}

export const takesScreenshot = ({ request, step }: Action): boolean =>
  /screenshot|screencapture|pdftoppm/i.test(request + (step?.input ?? "")) &&
  !/^(?:rm|git|mkdir|ToolSearch)\b/.test(request);
export const setsViewport = ({ request }: Action): boolean =>
  /resize|viewport|window-size|screenshot|emulat/i.test(request);
export const mayRender = ({ request }: Action): boolean =>
  /render|capture|snapshot|browser|playwright|puppeteer|\.png\b/i.test(request);

const PURPOSES: Record<NonNullable<CommandDetails["purpose"]>, RegExp> = {
  install: /\b(?:install|add|sync|ci|i|get)\b/,
  migrate: /migrat|alembic|flyway|db push|dbmate|sqitch|liquibase|goose|database update/i,
  generate: /gen/,
  seed: /seed/i,
  backfill: /backfill/i,
};

/** A program that no table knows shows its purpose by what it prints. */
export function serves(action: Action, purpose: keyof typeof PURPOSES): boolean {
  const words = PURPOSES[purpose];
  if (!action.step) return is(action, "write") && words.test(action.name);
  const isTelling = purpose !== "install" && purpose !== "generate" && is(action, "unknown");
  return action.step.program !== "git" && (words.test(action.request) || (isTelling && words.test(action.output)));
}

type Deed = NonNullable<ActionDetails["deed"]>;

/** The calls that do each deed, and what a read shows once it is done. */
const DEEDS: Record<Deed, { call: RegExp; state?: RegExp }> = {
  resolve: { call: /resolve/i, state: /\b(?:is)?resolved\b(?!"?: ?false)/i },
  close: { call: /close|transition|update|done/i, state: /\b(?:closed|done|completed)\b(?!"?: ?(?:false|null))/i },
  reopen: { call: /reopen|transition|update/i, state: /\bopen\b/i },
  comment: { call: /comment|repl|note|review|post|message/i },
  create: { call: /create|POST|save/i },
  update: { call: /edit|update|PATCH|transition|assign|label|move|save/i },
  send: { call: /send|post|mail|message/i },
  delete: { call: /delete|remove/i },
  start: { call: /spawn|start|launch/i },
  stop: { call: /stop|kill|shutdown/i },
};

/** Whether a call does the deed, by its name and not by the text that it sends. */
export function does({ purpose, request, step }: Action, deed: Deed): boolean {
  return DEEDS[deed].call.test(step && /^(?:curl|\w+ api)\b/.test(purpose) ? request.slice(0, 400) : purpose);
}

/** Whether a read shows the state that the deed leaves. Undefined where it shows no state. */
export function showsDone({ output }: Action, deed: Deed): boolean | undefined {
  const { state } = DEEDS[deed];
  return state && (state.test(output) || (/\bstate"?:\s*"?\w/i.test(output) ? false : undefined));
}

export const mayWrite = ({ request }: Action): boolean =>
  /^(?:gh|glab|curl)\b|^mcp/.test(request) && !/(?:\b|_)(?:list|get|view|search)/.test(request);
