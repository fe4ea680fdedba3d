import type { Installation } from "./installation.js";

/** A file of a client's, with its text: empty where there is no such file. */
export interface ClientFile {
  path: string;
  text: string;
}

/** What a file has registered. */
export interface Registered {
  block: boolean;
  /** The events that run the hook, and those that `add` would register besides. */
  events: string[];
  missingEvents: string[];
  /** The shell text that runs it, or the folder of the package that the client loads. */
  runs: { command: string } | { folder: string | undefined };
}

/** How one client's settings come to run claim-audit. */
export interface Registration {
  /** From the project's root. */
  file: string;
  /** Each returns the file's new text. */
  add(file: ClientFile, installation: Installation, block: boolean): string;
  remove(file: ClientFile, installation: Installation): string;
  find(file: ClientFile, installation: Installation): Registered | undefined;
  /** What is left to the user. */
  steps(installation: Installation, block: boolean): string[];
}

export const INSTALL_STEP =
  "Install claim-audit where the client will find it, globally or as a dev dependency (see docs/install.md), and run this again.";

/** For a client that loads the package from a folder. */
export function folderSteps({ modules, isOnPath }: Installation): string[] {
  if (modules !== undefined) return [];
  const local =
    "The entry names a folder on this machine. To share it, make claim-audit a dev dependency and run this again.";
  return [isOnPath ? local : INSTALL_STEP];
}
