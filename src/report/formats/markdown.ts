import Mustache from "mustache";
import { InputError } from "../../input-error.js";
import type { Report } from "../../model/report.js";
import { withoutRunnerCommands } from "../../text/inert.js";
import { settlePipes } from "../../text/markdown.js";
import { NOTE_FIELDS } from "./note-fields.js";
import { noteView } from "./note-view.js";
import type { RenderOptions } from "./options.js";
import { checkTemplate, packagedTemplate } from "./template.js";

export async function renderMarkdown(report: Report, options: RenderOptions): Promise<string> {
  if (options.template?.trim() === "") {
    throw new InputError("--template", "the file is empty", "start from a copy of templates/delivery-note.md");
  }
  const template = options.template ?? (await packagedTemplate("delivery-note.md"));
  checkTemplate(template, NOTE_FIELDS);
  const view = noteView(report, options.verbose === true);
  // The view's values are Markdown already.
  const note = Mustache.render(template.replaceAll("\r\n", "\n"), view, {}, { escape: String });
  return `${withoutRunnerCommands(settlePipes(note)).trimEnd()}\n`;
}
