/** Controls but tab and line feed, and whatever reorders or hides text. Joiners stay: emoji and scripts need them. */
const UNSEEN = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\p{Cs}\u200b\u2028\u2029\u2060\ufeff\u{e0000}-\u{e007f}]/gu;

/** Spells out each character that would act on a terminal or mislead a reader, as `\u{1b}`. */
export function visible(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSEEN, (unseen) => `\\u{${unseen.codePointAt(0)?.toString(16)}}`);
}

export function oneLine(text: string): string {
  return visible(text).replace(/\s+/g, " ").trim();
}

/** A CI runner obeys `::name::` at a printed line's start and `##[name]` anywhere. Look-alikes keep the width. */
export function withoutRunnerCommands(text: string): string {
  return text.replace(/^([ \t]*)::(?=[\w-]+(?:::| .*::))/gm, "$1∷").replaceAll("##[", "♯#[");
}

/** JSON that parses to the same value, and is harmless when printed. */
export function inertJson(value: unknown): string {
  return inert(JSON.stringify(value, null, 2));
}

/** The same, as a line of JSON Lines. */
export function inertJsonLine(value: unknown): string {
  return inert(JSON.stringify(value));
}

function inert(json: string): string {
  const escaped = (text: string): string =>
    text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `${json.replace(UNSEEN, escaped).replaceAll("##[", "##\\u005b")}\n`;
}
