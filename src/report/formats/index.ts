import type { Report } from "../../model/report.js";
import type { Renderer, RenderOptions } from "./options.js";

export { type RenderOptions, terminalStyle } from "./options.js";

export const FORMAT_NAMES = ["table", "markdown", "comment", "json", "github", "sarif", "html"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

const RENDERERS: Record<FormatName, () => Promise<Renderer>> = {
  table: async () => (await import("./table.js")).renderTable,
  markdown: async () => (await import("./markdown.js")).renderMarkdown,
  comment: async () => (await import("./comment.js")).renderComment,
  json: async () => (await import("../../text/inert.js")).inertJson,
  github: async () => (await import("./github.js")).renderGithub,
  sarif: async () => (await import("./sarif.js")).renderSarif,
  html: async () => (await import("./html.js")).renderHtml,
};

/** The report as text that ends in a line break. */
export async function render(report: Report, format: FormatName, options: RenderOptions): Promise<string> {
  const renderer = await RENDERERS[format]();
  return renderer(report, options);
}
