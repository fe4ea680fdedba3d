import { createHash } from "node:crypto";
import Mustache from "mustache";
import type { Report } from "../../model/report.js";
import { visible } from "../../text/inert.js";
import { pageView } from "./page-view.js";
import { packagedTemplate } from "./template.js";

/** Draws the `Piece`s of a text with code spans. */
const PIECE = "{{#code}}<code>{{text}}</code>{{/code}}{{^code}}{{text}}{{/code}}";

export async function renderHtml(report: Report): Promise<string> {
  const [page, evidence, style, script] = await Promise.all([
    packagedTemplate("page/report.html"),
    packagedTemplate("page/evidence.html"),
    packagedTemplate("page/report.css"),
    packagedTemplate("page/report.js"),
  ]);
  const policy = `default-src 'none'; style-src ${hash(style)}; script-src ${hash(script)}; base-uri 'none'; form-action 'none'`;
  const view = { ...pageView(report), policy, style, script };
  return Mustache.render(page, view, { piece: PIECE, evidence }, { escape: escapeHtml });
}

function hash(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** Also spells `::` and `##[` as references, since the page may be printed into a CI log. */
function escapeHtml(value: unknown): string {
  return visible(String(value)).replace(/[&<>"']|:(?=:)|(?<=##)\[/g, (character) => `&#${character.charCodeAt(0)};`);
}
