/** Whether an agent's hook is registered, and can run. */
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join, relative } from "node:path";
import { type Agent, COMMAND_AGENTS, TIMEOUT_SECONDS } from "../hooks/agents.js";
import { COMMAND_CLIENTS } from "../hooks/setup/clients.js";
import { isStandard, scriptOf } from "../hooks/setup/command-text.js";
import { lastingPath } from "../hooks/setup/installation.js";
import { type Project, readClientFile, refusalOf, registeredIn, settingsFiles } from "../hooks/setup/places.js";
import type { Registered } from "../hooks/setup/registration.js";
import { SettingsFile } from "../hooks/setup/settings-file.js";
import { InputError } from "../input-error.js";
import { isObject, object, parseJson } from "../text/json.js";
import type { CheckResult } from "./result.js";

type Trial = [status: CheckResult["status"], words: string];

const result = ([status, message]: Trial): CheckResult => ({ subject: "hook", status, message });

/** No client has this event, so the hook starts and audits nothing. */
const PROBE = JSON.stringify({ hook_event_name: "doctor" });

/** The settings may come from a stranger, so their text is never run: only this package is, or the one on PATH. */
function tryCommand(command: string, agent: Agent, { root, installation }: Project): Trial {
  if (!isStandard(command)) return ["note", "The command was changed by hand, so it was not tried."];
  const script = scriptOf(command);
  const reinstall = `or run \`claim-audit init --hook ${agent}\` again`;
  if (script !== undefined && !existsSync(join(root, script)))
    return ["problem", `It can't run, because ${script} is missing. Install the project's dependencies, ${reinstall}.`];
  if (script === undefined && !installation.isOnPath)
    return ["problem", `It can't run, because claim-audit is not on PATH. Install it globally, ${reinstall}.`];
  if (script !== undefined && realpathSync(join(root, script)) !== join(installation.folder, "bin", "claim-audit.js"))
    return ["ok", `${script} is there. To start it too, run \`npx --no-install claim-audit doctor\`.`];
  const env = { ...process.env, PATH: lastingPath().join(delimiter) };
  const options = {
    cwd: installation.folder,
    env,
    input: PROBE,
    encoding: "utf8",
    timeout: TIMEOUT_SECONDS * 1000,
  } as const;
  const { status, stdout, stderr, error } =
    script === undefined
      ? spawnSync(`claim-audit hook ${agent}`, { ...options, shell: true })
      : spawnSync("node", [join(root, script), "hook", agent], options);
  const output = parseJson(stdout ?? "");
  if (status === 0 && isObject(output) && Object.keys(output).length === 0) return ["ok", "It runs."];
  const cause = error?.message ?? object(output).systemMessage ?? /^.*(?:error|not found).*/im.exec(stderr)?.[0];
  return ["problem", `It fails to run (${cause ?? `exit code ${status}`}). Install claim-audit again.`];
}

function tryFolder(folder: string | undefined, agent: Agent): Trial {
  if (folder === undefined) return ["note", "The client finds that package itself, so it was not tried."];
  const entry = join(folder, "dist", `${agent}.js`);
  return existsSync(entry)
    ? ["ok", "The package is there."]
    : ["problem", `It can't load, because ${entry} is missing. Run \`claim-audit init --hook ${agent}\` again.`];
}

function describe({ block, runs, missingEvents }: Registered, file: string, agent: Agent, project: Project): Trial[] {
  const [status, trial] = "command" in runs ? tryCommand(runs.command, agent, project) : tryFolder(runs.folder, agent);
  const again = `claim-audit init --hook ${agent}${block ? " --block" : ""}`;
  const needed = COMMAND_AGENTS.some(
    (own) =>
      own === agent &&
      COMMAND_CLIENTS[own].events.some(({ name, isOptional }) => !isOptional && missingEvents.includes(name)),
  );
  const lacking: Trial = [
    needed ? "problem" : "note",
    `It is not registered for ${missingEvents.join(", ")}. Run \`${again}\`.`,
  ];
  return [
    [status, `The hook is registered in ${file}, and ${block ? "sends the agent back" : "warns you"}. ${trial}`],
    ...(missingEvents.length > 0 ? [lacking] : []),
  ];
}

async function switches(path: string, file: string): Promise<{ off: Trial[]; plugin: Trial[] }> {
  const settings = new SettingsFile(path, path.endsWith(".json") ? (await readClientFile(path)).text : "").objectAt([]);
  const isOff = settings.disableAllHooks === true || object(settings.hooksConfig).enabled === false;
  const isEnabled = Object.entries(object(settings.enabledPlugins)).some(
    ([name, on]) => name.startsWith("claim-audit@") && on,
  );
  return {
    off: isOff ? [["problem", `All hooks are switched off in ${file}.`]] : [],
    plugin: isEnabled ? [["ok", `The plugin is enabled in ${file}.`]] : [],
  };
}

/** Empty where nothing is registered. */
export async function checkHook(agent: Agent, project: Project): Promise<CheckResult[]> {
  const found: Trial[] = [];
  const obstacles: Trial[] = [];
  for (const path of settingsFiles(agent, project.root)) {
    const near = relative(project.root, path);
    const file = near.startsWith("..") || isAbsolute(near) ? path : near;
    try {
      const registered = await registeredIn(path, agent, project);
      const { off, plugin } = await switches(path, file);
      found.push(...(registered ? describe(registered, file, agent, project) : []), ...plugin);
      obstacles.push(...off);
      const refusal = refusalOf(agent, (await readClientFile(path)).text, file);
      if (refusal) found.push(["problem", refusal]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.push(["problem", `${error.message}.`]);
    }
  }
  if (agent === "codex")
    obstacles.push(["note", "Codex skips a hook until you trust it under /hooks. That was not checked."]);
  return found.length > 0 ? [...found, ...obstacles].map(result) : [];
}
