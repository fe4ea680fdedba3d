import { spawnSync } from "node:child_process";
import { constants, fstatSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { orAbsent } from "../sources/git/disk.js";

export interface Channel {
  /** The descriptor for the command to write to. */
  writer: number;
  reader: Socket;
}

/** Whether standard output and standard error lead to one place, as on a terminal or after `2>&1`. */
export function areStreamsJoined(): boolean {
  const [output, errors] = [1, 2].map((stream) => orAbsent(() => fstatSync(stream)));
  return output !== undefined && output.ino !== 0 && output.ino === errors?.ino && output.dev === errors.dev;
}

/**
 * Real pipes, where the system makes them. Node's own are sockets, on which a script's `> /dev/stderr` fails.
 */
export function openChannels(count: number): Channel[] | undefined {
  const folder = orAbsent(() => mkdtempSync(join(tmpdir(), "claim-audit-")));
  if (folder === undefined) return undefined;
  try {
    const paths = Array.from({ length: count }, (_, index) => join(folder, String(index)));
    if (process.platform === "win32" || spawnSync("mkfifo", paths).status !== 0) return undefined;
    return paths.map((path) => {
      const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      return {
        writer: openSync(path, constants.O_WRONLY),
        reader: new Socket({ fd, readable: true, writable: false }),
      };
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
