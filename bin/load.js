// Parsing and compiling the bundle would take longer than most audits, so it is loaded with V8's code cache.
// V8 passes over a cache that another version of Node made, and compiles the source instead.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "../dist/cli.cjs");
const CACHE = `${BUNDLE}.cache`;

function load(cachedData = readFileSync(CACHE)) {
  const script = new Script(readFileSync(BUNDLE, "latin1"), { filename: BUNDLE, cachedData: cachedData ?? undefined });
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, require, BUNDLE);
  return { ...bundle.exports, script };
}

/** Code that is loaded as a script, as the bundle is, can't use `import()` itself. */
const importServer = () => import("../dist/mcp.js");

module.exports = { load, importServer, CACHE };
