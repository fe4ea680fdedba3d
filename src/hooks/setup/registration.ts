import type { Installation } from "./installation.js";
import type { SettingsFile } from "./settings-file.js";

/** How one client's settings come to run claim-audit. */
export interface Registration {
  client: string;
  /** From the project's root. */
  file: string;
  add(file: SettingsFile, installation: Installation, block: boolean): void;
  remove(file: SettingsFile, installation: Installation): void;
  /** What is left to the user. */
  steps(installation: Installation): string[];
}

export const INSTALL_STEP =
  "Install it where the client will find it, with `npm install --save-dev claim-audit` or `npm install --global claim-audit`, and run this again.";
