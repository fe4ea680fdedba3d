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

/**
 * An audit uses hundreds of patterns a few times each, which V8 would compile twice: first to bytecode, then to machine
 * code. A changed flag voids the code cache, so this comes after the last `load` in the process.
 */
function tune() {
  require("node:v8").setFlagsFromString("--regexp-tier-up-ticks=0");
}

/** Code that is loaded as a script, as the bundle is, can't use `import()` itself. */
const importServer = () => import("../dist/mcp.js");

module.exports = { load, tune, importServer, CACHE };
