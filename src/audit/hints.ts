import type { Hints } from "../claims/text/anchors.js";
import { filesMeant } from "../evidence/file-index.js";
import type { Evidence } from "../evidence/index.js";
import { holds } from "../verdicts/judges/changed-files.js";

/** Lets the evidence say what a code span is. */
export function hintsFrom(evidence: Evidence): Hints {
  const files = [...evidence.changed, ...evidence.edited];
  const commands = [...new Set(evidence.steps.map((step) => step.text))];
  return {
    isChangedPath: (written) => [evidence.changed, evidence.edited].some((own) => filesMeant(written, own).length > 0),
    isChangedText: (text) => text.length > 2 && files.some((file) => holds(file, text)),
    isLoggedCommand: (text) =>
      commands.some(
        (command) =>
          command === text ||
          command.startsWith(`${text} `) ||
          (text.includes(" ") && `${command} `.replace(/^\S*\//, "").startsWith(`${text} `)) ||
          (command.endsWith(` ${text}`) && /^(?:npx|uv|bunx|pnpm|time|env|\w+=)/.test(command)),
      ),
  };
}
