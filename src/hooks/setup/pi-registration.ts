import { dirname, resolve } from "node:path";
import { isObject, object, string } from "../../text/json.js";
import { SETTINGS_KEY } from "../pi/api.js";
import { folderSteps, type Registration } from "./registration.js";
import { SettingsFile } from "./settings-file.js";

/** Pi installs such a source itself. */
const REMOTE_SOURCE = /^(?:npm|git|https?):/;

const sourceOf = (entry: unknown): string => string(entry) ?? string(object(entry).source) ?? "";

function ownEntries(file: SettingsFile, folder: string): { entry: unknown; index: number }[] {
  const isOurs = (source: string): boolean =>
    /(?:^npm:|[\\/])claim-audit(?:@[^/]+|\.git|\/)?$/.test(source) || resolve(dirname(file.path), source) === folder;
  return file.listAt(["packages"]).flatMap((entry, index) => (isOurs(sourceOf(entry)) ? [{ entry, index }] : []));
}

export const piRegistration: Registration = {
  file: ".pi/settings.json",
  add({ path, text }, { modules, folder }, block) {
    const file = new SettingsFile(path, text);
    const source = modules === undefined ? folder : `../${modules}/claim-audit`;
    const [own] = ownEntries(file, folder);
    if (!own) file.append(["packages"], source);
    else if (!REMOTE_SOURCE.test(sourceOf(own.entry)))
      file.set(["packages", own.index, ...(isObject(own.entry) ? ["source"] : [])], source);
    file.objectAt([SETTINGS_KEY]);
    file.set([SETTINGS_KEY, "block"], block);
    return file.text;
  },
  remove({ path, text }, { folder }) {
    const file = new SettingsFile(path, text);
    const before = file.text;
    for (const { index } of ownEntries(file, folder).toReversed()) file.remove(["packages", index]);
    file.remove([SETTINGS_KEY]);
    return file.text === before ? text : file.text;
  },
  find({ path, text }, installation) {
    const file = new SettingsFile(path, text);
    const [own] = ownEntries(file, installation.folder);
    if (!own) return undefined;
    const source = sourceOf(own.entry);
    const folder = /^(?:npm|git|https?):|^~/.test(source) ? undefined : resolve(dirname(path), source);
    return { block: file.valueAt([SETTINGS_KEY, "block"]) === true, events: [], missingEvents: [], runs: { folder } };
  },
  steps: (installation) => [
    ...folderSteps(installation),
    "Start Pi again, in the project's root, and trust the project. Headless runs need --approve until then.",
  ],
};
