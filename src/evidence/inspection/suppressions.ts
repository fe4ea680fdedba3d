import type { ChangedFile } from "../../model/changes.js";
import type { CheckKind } from "../runners/types.js";
import { changedLines, changesMention, netLines, subtract, type ViewLine } from "./views.js";
import type { Weakening } from "./weakening.js";

/** Directives that silence a check for a whole file. The group, where it is not empty, narrows one to some rules. */
const FILE_WIDE: [CheckKind, RegExp][] = [
  ["lint", /^\/\*\s*(?:es|ox|style)lint-disable(?![\w-])\s*((?:(?!--)[^*])*)/],
  ["lint", /^\/[/*]\s*(?:biome-ignore-all|deno-lint-ignore-file|tslint:disable(?!-))\s*([\w/-]*)/],
  ["lint", /^#\s*(?:ruff|flake8): ?noqa:?\s*(.*)/],
  ["lint", /^#\s*pylint: ?(?:skip-file|disable=(?:all|(.*)))/],
  ["lint", /^(?:#|\/\/)\s*(?:rubocop:disable|swiftlint:disable(?!:)|phpcs:ignoreFile)\s*(?:all\b|(.*))/],
  ["lint", /^#!\[allow\((?:warnings|clippy::all|([^)]*))/],
  ["lint", /^@file:Suppress\(([^)]*)/],
  ["typecheck", /^\/[/*]\s*@ts-nocheck/],
  ["typecheck", /^#\s*(?:mypy: ?ignore-errors|type: ?ignore\s*$|pyre-ignore-all-errors)/],
  ["build", /^#pragma warning disable\s*(.*)/],
];
const SWITCHES_BACK_ON = /(?:lint|rubocop)[-:] ?enable|#pragma warning restore/;

export function suppressions(file: ChangedFile): Weakening[] {
  if (!changesMention(file, /^[/#@]/)) return [];
  const directives = (lines: ViewLine[]) =>
    lines.flatMap((at) => {
      // One that is indented or follows code covers only a block or a line.
      if (at.inString || !/^[/#@]/.test(at.text)) return [];
      return FILE_WIDE.flatMap(([affects, pattern]) => {
        const found = pattern.exec(at.text);
        return found ? [{ affects, at, rules: found[1]?.trim() ?? "" }] : [];
      });
    });
  const added = directives(changedLines(file, "after"));
  if (added.length === 0) return [];
  const lines = netLines(file, "after");
  if (lines.some(({ text }) => SWITCHES_BACK_ON.test(text) || /@generated|DO NOT EDIT|auto-?generated/i.test(text)))
    return [];

  const removed = directives(changedLines(file, "before"));
  const wasBlanket = subtract(removed, added, ({ at }) => at.text).some(({ rules }) => !rules);
  return (
    subtract(added, removed, ({ affects, rules }) => `${affects} ${rules}`)
      // A new file that opts out of a named rule lowers nothing that held before.
      .filter(({ rules }) => !rules || (file.status !== "added" && !wasBlanket))
      .map(({ affects, at, rules }) => ({
        how: "suppressed",
        affects: [affects],
        path: file.path,
        line: at.line,
        subject: rules || undefined,
        detail: `adds ${at.text.trim().slice(0, 80)} for the whole file`,
      }))
  );
}
