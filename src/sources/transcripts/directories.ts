import { posix, win32 } from "node:path";

/** Resolves a directory as the machine that wrote the transcript would, whatever this one is. */
export function resolveDirectory(base: string | undefined, directory: string | undefined): string | undefined {
  if (!directory) return base;
  if (directory.startsWith("file://") && URL.canParse(directory)) {
    const path = new URL(directory).pathname.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) =>
      Buffer.from(escapes.replaceAll("%", ""), "hex").toString(),
    );
    return /^\/[a-z]:/i.test(path) ? win32.normalize(path.slice(1)) : path;
  }
  if (base === undefined || win32.isAbsolute(directory)) return directory;
  return (base.startsWith("/") ? posix : win32).join(base, directory);
}
