/** Edits that leave a file doing what it did before. */
import { rememberedFor } from "../../text/remembered.js";
import type { Edit } from "../edits/edit.js";
import { languageOf, onlyCommentsDiffer, roleOf } from "../file-roles.js";
import type { Run } from "../runs/run.js";

/** The edits of one file, oldest first, undo each other. */
export function cancelOut(edits: Edit[]): boolean {
  const [first, last] = [edits[0], edits.at(-1)];
  if ((first?.operation === "add" || first?.operation === "write") && last?.operation === "delete") return true;
  if (edits.length < 2 || edits.length > 50) return false;
  if (edits.some((edit) => edit.operation !== "update" || (edit.added === undefined && edit.removed === undefined)))
    return false;
  const linesOf = (side: "added" | "removed"): string[] =>
    edits.flatMap((edit) => edit[side]?.split("\n") ?? []).filter((line) => line.trim() !== "");
  const [added, removed] = [linesOf("added"), linesOf("removed")];
  return added.length === removed.length && added.sort().join("\n") === removed.sort().join("\n");
}

const TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|[\w$]+|\S/g;

/** The code without what a formatter changes: line breaks, spaces, the style of quotes, and closing commas and semicolons. */
function tokensOf(code: string): string {
  return (code.match(TOKEN) ?? [])
    .map((token) => (token.startsWith("'") ? token.replace(/^'(.*)'$/, '"$1"') : token))
    .join("\n")
    .replace(/\n[,;](?=\n[)\]}]|$)/g, "");
}

const isImportLine = (line: string): boolean => /^\s*(?:import .*\w|from \S+ import |use [\w:]+|$)/.test(line);
const sortedWords = (code: string): string => (code.match(/[\w$]+/g) ?? []).sort().join(" ");

function onlyLayoutDiffers(path: string, removed: string, added: string): boolean {
  const language = languageOf(path);
  if (!language || language === "shell" || /\.ya?ml$/.test(path)) return false;
  const indentOf = (code: string): string | undefined => /^[ \t]*(?=\S)/m.exec(code)?.[0];
  const isReindented = indentOf(removed) !== indentOf(added) || removed.split("\n").length === added.split("\n").length;
  if (tokensOf(removed) === tokensOf(added)) return language !== "python" || !isReindented;
  return `${removed}\n${added}`.split("\n").every(isImportLine) && sortedWords(removed) === sortedWords(added);
}

const LINT_DIRECTIVE = /lint|biome-ignore|prettier-ignore|noqa|nosec|rubocop|shellcheck|\b(?:ruff|fmt|isort):/i;
const TYPE_DIRECTIVE = /@ts-|\b(?:type|pyright|mypy|ty):/;
const UNSEEN_BY_TESTS = new RegExp(`${LINT_DIRECTIVE.source}|${TYPE_DIRECTIVE.source}`, "i");

/** A new version number, or a package's description. */
function onlyLabelsDiffer(path: string, removed: string, added: string): boolean {
  const isLabel = (line: string): boolean =>
    /^\s*$|^\W*(?:(?:export )?(?:const|var) )?_*version_*\W+\d+\.\d+\.\d+\S*\s*$/i.test(line) ||
    (roleOf(path) === "manifest" && /^\s*"?(?:version|description)"? ?[:=]/.test(line));
  return `${removed}\n${added}`.split("\n").every(isLabel);
}

/** Lines of a manifest that name neither a dependency's version nor anything that a check reads. */
function onlyMetadataDiffers(path: string, lines: string): boolean {
  return (
    roleOf(path) === "manifest" &&
    !/\d\.\d|\d"|workspace|latest|test|lint|build"|"type"|exports|"main"|features|\[tool|^\W*[\w-]+\W*$/im.test(lines)
  );
}

/** Lines that only quiet a linter, or drop an import that nothing uses. */
function onlyTidies(removed: string, added: string): boolean {
  const isAttribute = (line: string): boolean => /^\s*(?:#!?\[(?:allow|expect)\(.*|@Suppress.*|)$/.test(line);
  const isDropped = (line: string): boolean =>
    isAttribute(line) || /^\s*(?:import .* from |from \S+ import |use [\w:]+)/.test(line);
  const isKept = (line: string): boolean =>
    isAttribute(line) || (isDropped(line) && (line.match(/[\w$]+/g) ?? []).every((word) => removed.includes(word)));
  return added.split("\n").every(isKept) && removed.split("\n").every(isDropped);
}

const MOST_LINES_OF_A_LINT_FIX = 3;

/** A small edit that keeps every value and operator, and so changes only names, types or form. */
export function keepsValues({ operation, removed, added }: Edit): boolean {
  if (operation !== "update" || !removed || !added) return false;
  const valuesOf = (code: string): string =>
    (
      code
        .replaceAll("->", "")
        .match(
          /"[^"]*"|'[^']*'|\b(?:\d+|true|false|null|nil|None|not|and|or|return|await)\b|[-+*/%!]|[<>=]=|&&|\|\|| [<>] /g,
        ) ?? []
    ).join(" ");
  return (
    [removed, added].every((code) => code.split("\n").length <= MOST_LINES_OF_A_LINT_FIX) &&
    valuesOf(removed) === valuesOf(added)
  );
}

/** Every run before an edit asks about it. */
const cosmetic = rememberedFor((_edit: Edit): Partial<Record<Run["kind"], boolean>> => ({}));

/** Whether an edit leaves this kind of check with the same result. */
export function isCosmetic(edit: Edit, kind: Run["kind"]): boolean {
  const byKind = cosmetic(edit);
  byKind[kind] ??= changesNothingFor(edit, kind);
  return byKind[kind];
}

function changesNothingFor(edit: Edit, kind: Run["kind"]): boolean {
  if (edit.added === undefined && edit.removed === undefined)
    return roleOf(edit.path) === "manifest" && /^sed .*version/.test(edit.command ?? "");
  const [removed, added] = [edit.removed ?? "", edit.added ?? ""];
  if (edit.operation !== "update") return edit.operation === "write" && added === "" && edit.removed === "";
  const harmless = kind === "test" ? UNSEEN_BY_TESTS : kind === "lint" || kind === "check" ? undefined : LINT_DIRECTIVE;
  return (
    onlyLabelsDiffer(edit.path, removed, added) ||
    onlyMetadataDiffers(edit.path, `${removed}\n${added}`) ||
    (kind === "test" && onlyTidies(removed, added)) ||
    onlyCommentsDiffer(edit.path, removed, added, harmless) ||
    onlyLayoutDiffers(edit.path, removed, added)
  );
}
