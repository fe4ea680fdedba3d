import type { JSONPath } from "jsonc-parser";
import { InputError } from "../../input-error.js";
import { type Json, object, string, strings } from "../../text/json.js";
import type { CommandAgent } from "../agents.js";
import { COMMAND_CLIENTS, type CommandClient, type HookEvent } from "./clients.js";
import { callsHook, hasBlock, hookCommand, isStandard, runsOnlyHook, withBlock } from "./command-text.js";
import { INSTALL_STEP, type Registration } from "./registration.js";
import { SettingsFile } from "./settings-file.js";

const COMMAND_KEYS = ["command", "bash", "powershell", "commandWindows"];

interface Handler {
  path: JSONPath;
  value: Json;
}

/** A handler may hold a command for each shell, or a program with `args`. */
function commandsOf(handler: Json): string[] {
  const commands = strings(COMMAND_KEYS.map((key) => handler[key]));
  return commands.map((command) => [command, ...strings(handler.args)].join(" ")).filter(callsHook);
}

function ownHandlers(file: SettingsFile, { isGrouped }: CommandClient, event: string): Handler[] {
  file.objectAt(["hooks"]);
  const itemsAt = (path: JSONPath): Handler[] =>
    file.listAt(path).map((value, index) => ({ path: [...path, index], value: object(value) }));
  const entries = itemsAt(["hooks", event]);
  const handlers = isGrouped
    ? entries.flatMap(({ path, value }) => (Array.isArray(value.hooks) ? itemsAt([...path, "hooks"]) : []))
    : entries;
  return handlers.filter(({ value }) => commandsOf(value).length > 0);
}

/** Last first, so that the paths of the others stay right. */
function removeHandlers(file: SettingsFile, client: CommandClient, handlers: Handler[]): void {
  for (const { path, value } of handlers.toReversed()) {
    if (!commandsOf(value).every(runsOnlyHook))
      throw new InputError(file.path, "it runs the hook as part of a longer command", "edit that command by hand");
    const isAlone = client.isGrouped && file.listAt(path.slice(0, -1)).length === 1;
    file.remove(isAlone ? path.slice(0, -2) : path);
  }
}

/** The handler with a command that `init` wrote replaced. In one that the user changed, only `--block` is set. */
function updated(handler: Json, client: CommandClient, command: string): Json {
  const block = hasBlock(command);
  if (Array.isArray(handler.args)) {
    if (commandsOf(handler).some(hasBlock) === block) return handler;
    return { ...handler, args: block ? [...handler.args, "--block"] : handler.args.filter((arg) => arg !== "--block") };
  }
  const commands = COMMAND_KEYS.flatMap((key) => {
    const old = string(handler[key]) ?? "";
    if (!callsHook(old)) return [];
    return [[key, isStandard(old) ? command + (client.endings[key] ?? "") : withBlock(old, block)]];
  });
  return { ...handler, ...Object.fromEntries(commands) };
}

function addHandler(file: SettingsFile, client: CommandClient, event: HookEvent, command: string, model: Json): void {
  const [own, ...repeats] = ownHandlers(file, client, event.name);
  if (!own) {
    const handler = updated(model, client, command);
    file.append(["hooks", event.name], client.isGrouped ? { matcher: event.matcher, hooks: [handler] } : handler);
    return;
  }
  const isPlain = ({ value }: Handler): boolean => commandsOf(value).every(isStandard);
  for (const { path, value } of [own, ...repeats]) {
    for (const [key, next] of Object.entries(updated(value, client, command)))
      if (next !== value[key]) file.set([...path, key], next);
  }
  const all = [own, ...repeats];
  removeHandlers(file, client, all.every(isPlain) ? repeats : all.filter(isPlain));
}

/** A new event runs the hook as the user has set it up for another, unless that command does more. */
function modelHandler(file: SettingsFile, client: CommandClient, command: string): Json {
  const existing = client.events
    .flatMap(({ name }) => ownHandlers(file, client, name))
    .find(({ value }) => commandsOf(value).every(runsOnlyHook));
  const commands = Object.entries(client.endings).map(([key, ending]) => [key, command + ending]);
  return existing?.value ?? { type: client.handler.type, ...Object.fromEntries(commands), ...client.handler };
}

export function commandRegistration(agent: CommandAgent): Registration {
  const client = COMMAND_CLIENTS[agent];
  const wanted = (block: boolean): HookEvent[] => client.events.filter(({ needsBlock }) => block || !needsBlock);
  return {
    file: client.file,
    add({ path, text }, installation, block) {
      const file = new SettingsFile(path, text);
      const command = hookCommand(agent, installation, block);
      const model = modelHandler(file, client, command);
      if (!client.isGrouped && file.valueAt(["version"]) === undefined) file.set(["version"], 1);
      for (const event of client.events) {
        if (wanted(block).includes(event)) addHandler(file, client, event, command, model);
        else removeHandlers(file, client, ownHandlers(file, client, event.name));
      }
      return file.text;
    },
    remove({ path, text }) {
      const file = new SettingsFile(path, text);
      const before = file.text;
      for (const { name } of client.events) removeHandlers(file, client, ownHandlers(file, client, name));
      if (file.text === before) return text;
      if (!client.isGrouped && Object.keys(file.objectAt([])).join() === "version") file.remove(["version"]);
      return file.text;
    },
    find({ path, text }) {
      const file = new SettingsFile(path, text);
      const events = client.events.map(({ name }) => name).filter((name) => ownHandlers(file, client, name).length > 0);
      const commands = events
        .flatMap((name) => ownHandlers(file, client, name))
        .flatMap(({ value }) => commandsOf(value));
      const [command] = commands;
      if (command === undefined) return undefined;
      const block = commands.some(hasBlock);
      const missingEvents = wanted(block).flatMap(({ name }) => (events.includes(name) ? [] : [name]));
      return { block, events, missingEvents, runs: { command } };
    },
    steps: ({ modules, isOnPath }, block) => [
      ...(modules === undefined && !isOnPath ? [INSTALL_STEP] : []),
      client.step,
      ...(agent === "cursor" && !block
        ? ["Cursor shows a hook's warning only in its Hooks output channel. Add --block to have it acted on."]
        : []),
    ],
  };
}
