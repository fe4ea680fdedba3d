import type { Hints } from "../claims/text/anchors.js";
import type { Evidence } from "../evidence/index.js";
import { baseName, means } from "../evidence/paths.js";
import { holds } from "../verdicts/judges/changed-files.js";

/** Lets the evidence say what a code span is. */
export function hintsFrom(evidence: Evidence): Hints {
  const files = [...evidence.changed, ...evidence.edited];
  const paths = [...new Set(files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path])))];
  const parts = new Set(paths.flatMap((path) => path.normalize().split("/")));
  const commands = [...new Set(evidence.steps.map((step) => step.text))];
  return {
    isChangedPath: (written) =>
      (parts.has(baseName(written).normalize()) || /\*|^[A-Z]+$/.test(written)) &&
      paths.some((path) => means(written, path)),
    isChangedText: (text) => text.length > 2 && files.some((file) => holds(file, text)),
    isLoggedCommand: (text) =>
      commands.some(
        (command) =>
          command === text ||
          command.startsWith(`${text} `) ||
          (command.endsWith(` ${text}`) && /^(?:npx|uv|bunx|pnpm|time|env|\w+=)/.test(command)),
      ),
  };
}
