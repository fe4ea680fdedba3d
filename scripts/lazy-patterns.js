// An esbuild plugin that makes the project's regular expressions compile on demand. See src/text/lazy-pattern.ts.
import { readFile } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { tokenizer, tokTypes } from "acorn";

const RUNTIME = resolve("src/text/lazy-pattern.ts");
/** These are the lazy patterns themselves. */
const LEFT_ALONE = [RUNTIME, resolve("src/text/needed-text.ts")];
/** As in the runtime. A shorter literal stays one, since that is quicker to evaluate than a call. */
const LEAST_LENGTH = 24;
/** A source that is passed in whole may be the user's own, whose mistakes must be thrown at once. */
const WHOLE_SOURCE = /^\(\s*\w+\s*[,)]/;
const CALL = " /* @__PURE__ */ __lazyPattern";

/** Turns each long literal, and each `new RegExp`, into a call of `lazyPattern`. */
export function withLazyPatterns(code) {
  const kept = [];
  const callFor = ({ pattern, flags }) => {
    const call = `${CALL}(${JSON.stringify(pattern)}, "${flags}")`;
    // A pattern without a position of its own is made once.
    if (/[gy]/.test(flags)) return call;
    kept.push(`__pattern${kept.length}`);
    return `(${kept.at(-1)} ??=${call})`;
  };
  let [changed, end, last] = ["", 0, undefined];
  const replace = (from, to, text) => {
    changed += code.slice(end, from) + text;
    end = to;
  };
  for (const token of tokenizer(code, { ecmaVersion: "latest" })) {
    const { type, value } = token;
    if (type === tokTypes.regexp && value.pattern.length >= LEAST_LENGTH)
      replace(token.start, token.end, callFor(value));
    const isConstructor = type === tokTypes.name && value === "RegExp" && last?.type === tokTypes._new;
    if (isConstructor && !WHOLE_SOURCE.test(code.slice(token.end))) replace(last.start, token.end, CALL);
    last = token;
  }
  if (end === 0) return code;
  const opening = `import { lazyPattern as __lazyPattern } from ${JSON.stringify(RUNTIME)};`;
  return opening + kept.map((name) => `var ${name};`).join("") + changed + code.slice(end);
}

export const lazyPatterns = {
  name: "lazy-patterns",
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      if (!path.startsWith(resolve("src") + sep) || LEFT_ALONE.includes(path)) return undefined;
      return { contents: withLazyPatterns(await readFile(path, "utf8")), loader: "ts" };
    });
  },
};
