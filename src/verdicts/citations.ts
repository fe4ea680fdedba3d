import type { Edit } from "../evidence/edits/edit.js";
import type { Evidence } from "../evidence/index.js";
import { relativeTo, UNNAMED_ROOT } from "../evidence/paths.js";
import type { Run } from "../evidence/runs/run.js";
import type { Step } from "../evidence/shell/step.js";
import type { ChangedFile } from "../model/changes.js";
import type { ToolEvent } from "../model/events.js";
import type { Citation } from "../model/report.js";
import { code } from "../text/quoting.js";
import { maskSecrets } from "../text/secrets.js";

const EXCERPT_LINES = 14;

function ending(output: string): string | undefined {
  const lines = maskSecrets(output.trimEnd().slice(-6000)).split("\n").slice(-EXCERPT_LINES);
  return lines.map((line) => line.slice(0, 200)).join("\n") || undefined;
}

export const namedDirectory = (cwd: string): string | undefined => (cwd === UNNAMED_ROOT ? undefined : cwd);

export function describeRun(run: Run): string {
  const name =
    run.command === "" ? (run.step ? `the ${run.tools[0] ?? "runner's"} output` : "the report") : code(run.command);
  const services = run.services ? ` (${run.services} services)` : "";
  return `${name}${services} ${run.command === "" ? run.detail.replace(/^printed/, "shows") : run.detail}`;
}

/** Only the command that is the evidence is cited. The rest of its line may hold anything, such as a login. */
export function citeStep(step: Step, detail: string, output: string = step.event.output): Citation {
  const command = maskSecrets([step, ...step.filters].map(({ text }) => text).join(" | ")).slice(0, 2000) || undefined;
  return {
    ...step.event.origin,
    detail,
    command,
    cwd: namedDirectory(step.cwd),
    exit_code: step.exitCode,
    excerpt: ending(output),
  };
}

export function citeRun(run: Run): Citation {
  const detail = describeRun(run);
  return run.step
    ? { ...citeStep(run.step, detail, run.output), ...run.origin, cwd: namedDirectory(run.cwd) }
    : { ...run.origin, detail };
}

export function citeTool(tool: ToolEvent, detail: string): Citation {
  return { ...tool.origin, detail, excerpt: ending(tool.output) };
}

export function editedName(edit: Edit, evidence: Evidence): string {
  return edit.filesUnknown
    ? edit.command
      ? `files changed by ${code(edit.command)}`
      : "files that this clone can't name"
    : code(relativeTo(evidence.root, edit.path));
}

export function citeEdit(edit: Edit, evidence: Evidence): Citation {
  const how = edit.command && !edit.filesUnknown ? ` by ${code(edit.command)}` : "";
  return {
    ...edit.origin,
    detail: edit.filesUnknown ? editedName(edit, evidence) : `${editedName(edit, evidence)} was edited${how}`,
  };
}

/** `around` picks the hunk to show. */
export function citeFile(file: ChangedFile, around?: string): Citation {
  const lines = file.hunks.flatMap((hunk) => hunk.lines);
  const isChange = (line: (typeof lines)[number]): boolean => line.kind !== "context";
  const named = around ? lines.findIndex((line) => isChange(line) && line.text.includes(around)) : -1;
  const at = Math.max(0, named >= 0 ? named : lines.findIndex(isChange));
  const marks = { added: "+", removed: "-", context: " " };
  const shown = lines
    .slice(Math.max(0, at - 2), at + EXCERPT_LINES - 2)
    .map((line) => `${marks[line.kind]}${line.text}`);
  const place = file.origin ?? { file: file.path, line: lines[at]?.line || undefined };
  const status = file.status === "renamed" ? `moved from ${code(file.oldPath ?? "")}` : file.status;
  return { ...place, detail: `${code(file.path)} was ${status}`, excerpt: ending(shown.join("\n")) };
}
