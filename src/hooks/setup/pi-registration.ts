import { dirname, resolve } from "node:path";
import { isObject, object, string } from "../../text/json.js";
import { SETTINGS_KEY } from "../pi/api.js";
import type { Installation } from "./installation.js";
import { INSTALL_STEP, type Registration } from "./registration.js";
import { listAt, type SettingsFile } from "./settings-file.js";

const sourceOf = (entry: unknown): string => string(entry) ?? string(object(entry).source) ?? "";

function isOurs(entry: unknown, file: SettingsFile, folder: string): boolean {
  const source = sourceOf(entry);
  return (
    /(?:^npm:|[\\/])claim-audit(?:@[^/]+|\.git|\/)?$/.test(source) || resolve(dirname(file.path), source) === folder
  );
}

function steps({ modules, isOnPath }: Installation): string[] {
  const trust =
    "Start Pi again, in the project's root, and trust the project. Headless runs need --approve until then.";
  if (modules !== undefined) return [trust];
  const local =
    "The entry names a folder on this machine. To share it, make claim-audit a dev dependency and run this again.";
  return [isOnPath ? local : INSTALL_STEP, trust];
}

export const piRegistration: Registration = {
  client: "Pi",
  file: ".pi/settings.json",
  add(file, { modules, folder }, block) {
    const { settings } = file;
    const source = modules === undefined ? folder : `../${modules}/claim-audit`;
    const packages = listAt(file, settings, "packages");
    const index = packages.findIndex((entry) => isOurs(entry, file, folder));
    const own = packages[index];
    if (index < 0) packages.push(source);
    // Pi installs an npm or git source itself, so that stays as the user wrote it.
    else if (!/^(?:npm|git|https?):/.test(sourceOf(own))) packages[index] = isObject(own) ? { ...own, source } : source;
    settings.packages = packages;
    settings[SETTINGS_KEY] = { ...object(settings[SETTINGS_KEY]), block };
  },
  remove(file, { folder }) {
    const { settings } = file;
    const packages = listAt(file, settings, "packages");
    const kept = packages.filter((entry) => !isOurs(entry, file, folder));
    if (kept.length > 0) settings.packages = kept;
    else if (packages.length > 0) delete settings.packages;
    delete settings[SETTINGS_KEY];
  },
  steps,
};
