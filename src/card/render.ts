import Mustache from "mustache";
import { stringify } from "yaml";
import type { Card } from "../model/card.js";
import { packagedTemplate } from "../report/formats/template.js";
import { inertJson, visible, withoutRunnerCommands } from "../text/inert.js";
import { markdownCode, markdownFence, markdownText, settlePipes } from "../text/markdown.js";
import { withStrings } from "../text/masked.js";

export type CardFormat = "yaml" | "json" | "markdown";

const CODE_FIELDS = /^(?:at|action|run_id|failing|changed_before|changed_since)$/;
const OWN_WORDS = /^(?:status|outcome|event|stop_reason|time)$/;

/** Stages are named for what should happen, so a name alone, such as "succeeded", reads as good news. */
function whereItBroke({ chain, chain_name }: Card): string | undefined {
  const broken = chain.find(({ status }) => status !== "passed");
  if (!broken) return undefined;
  if (broken.status !== "failed") return `Nothing shows that the run got as far as "${broken.stage}".`;
  return `The run did not get ${chain_name === "job" ? "past" : "as far as"} "${broken.stage}".`;
}

const ifKnown = (value: string | undefined): string | undefined => (value === "unknown" ? undefined : value);

async function asMarkdown(card: Card): Promise<string> {
  const plain = {
    where: whereItBroke(card),
    cause: ifKnown(card.boundary?.hypothesis),
    stop_reason: ifKnown(card.stop_reason),
  };
  const view = withStrings({ ...card, ...plain }, (text, key) => {
    if (key === "text") return markdownFence(text, "text");
    return OWN_WORDS.test(key) ? text : CODE_FIELDS.test(key) ? markdownCode(text) : markdownText(text);
  });
  return settlePipes(Mustache.render(await packagedTemplate("breakpoint-card.md"), view, {}, { escape: String }));
}

export async function renderCard(card: Card, format: CardFormat): Promise<string> {
  if (format === "json") return inertJson(card);
  if (format === "markdown") return `${withoutRunnerCommands(await asMarkdown(card)).trimEnd()}\n`;
  const shown = withStrings(card, (text) => withoutRunnerCommands(visible(text)));
  const where = whereItBroke(shown);
  const steps = where
    ? [`Breakpoint: ${where}`, `Next: ${shown.safe_next_check}`, `When to stop: ${shown.stop_condition}`]
    : [];
  // The order of the fields is fixed, so what a person reads first stands in comments.
  const heading = [shown.summary ?? "", ...steps].map((line) => `# ${line.replace(/\s+/g, " ")}\n`);
  // YAML 1.1 quotes times and words such as `no`, so that every parser reads them as text.
  return heading.join("") + stringify(shown, { lineWidth: 0, version: "1.1" });
}
