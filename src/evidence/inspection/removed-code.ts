import { posix } from "node:path";
import type { ChangedFile } from "../../model/changes.js";
import { roleOf } from "../file-roles.js";
import { testCasesOf } from "./test-cases.js";
import { netLines, type ViewLine, viewsOf } from "./views.js";

/** What a change takes out of the product, and so which tests have nothing left to test. */
export interface RemovedCode {
  /** Whether a test, by its name or its lines, is about something that is gone. */
  isUsedBy(name: string, lines: ViewLine[]): boolean;
  /** Whether the product no longer mentions this text, which it had as a string or a key. */
  hasLostValue(text: string): boolean;
  /** Whether the module that a test file is named after was deleted. */
  isModuleOf(testPath: string): boolean;
}

const DEFINITION =
  /\b(?:function|def|fn|func|fun|class|struct|enum|interface|type|trait|export (?:const|let))\s+(?:\([^)]*\) )?(\w+)|^\s*(?:[a-z]+ ){0,3}(?:[\w<>[\]]+ )?(\w+)\([^()]*\)(?:: [^{=]+)? ?\{\s*$/;
const KEYWORD =
  /^(?:if|for|while|switch|catch|function|return|const|else|true|false|null|None|this|self|with|from|when|that|then|async|await|throw|raise|error|Error|string|value|import)$/;
/** Of several words, so that it is unlikely to be the language's own or there by chance. */
const COMPOUND = /[a-z][A-Z]|[a-zA-Z][_-][a-zA-Z]/;

function wordsIn(text: string): string[] {
  return text.match(/[A-Za-z_]\w*(?:-[a-z]+)*/g) ?? [];
}

export function removedCode(files: ChangedFile[]): RemovedCode {
  const product = files.filter((file) => ["source", "data", "config"].includes(roleOf(file.path)));
  const remaining = new Set<string>();
  const removed: ViewLine[] = [];
  for (const file of product) {
    // Rust keeps tests beside the code.
    const { before, after } = testCasesOf(file);
    const inTests = new Set([...before, ...after].flatMap((test) => (test.declaredAt ? test.body : [])));
    const context = viewsOf(file).flatMap((hunk) => hunk.after.filter((line) => !line.changed));
    for (const line of [...context, ...netLines(file, "after")]) {
      if (!inTests.has(line)) for (const word of wordsIn(line.bare)) remaining.add(word);
    }
    for (const line of netLines(file, "before")) if (!inTests.has(line)) removed.push(line);
  }
  const isGone = (word: string): boolean => word.length > 2 && !remaining.has(word) && !KEYWORD.test(word);
  const defined = removed.flatMap(({ code }) => DEFINITION.exec(code)?.slice(1).find(Boolean) ?? []);
  // Methods that the removed code merely called are most often the language's own.
  const mentioned = removed.flatMap(({ bare }) => wordsIn(bare.replace(/\.\w+\(/g, " "))).filter(isGone);
  const names = new Set([...defined.filter(isGone), ...mentioned.filter((word) => COMPOUND.test(word))]);
  const topics = new Set(mentioned.filter((word) => word.length > 3).map((word) => word.toLowerCase()));
  const strings = new Set(
    removed.flatMap(({ bare }) => [...bare.matchAll(/["':]([\w.-]+)|\b(\w+): /g)].map((found) => found[1] ?? found[2])),
  );
  const modules = new Set(product.filter((file) => file.status === "deleted").flatMap((file) => stems(file.path)));

  return {
    isUsedBy: (name, lines) =>
      [name, ...nameParts(name)].some((part) => topics.has(part.toLowerCase())) ||
      lines.some(({ bare }) => wordsIn(bare).some((word) => names.has(word))),
    hasLostValue: (text) => strings.has(text) && wordsIn(text).some(isGone),
    isModuleOf: (testPath) => stems(testPath).some((stem) => modules.has(stem)),
  };
}

/** The words of a test's name, in any style of naming. */
export function nameParts(name: string): string[] {
  const parts = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\0-\x7f]/g) ?? [];
  return parts.map((part) => part.toLowerCase()).filter((part) => !/^(?:tests?|spec|should|the|an?|it)$/.test(part));
}

function stems(path: string): string[] {
  const stem = nameParts(posix.basename(path).split(".")[0] ?? "").join("");
  return /^(?:index|mod|init|main)$/.test(stem) ? [nameParts(posix.basename(posix.dirname(path))).join("")] : [stem];
}
