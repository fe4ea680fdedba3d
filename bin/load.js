// Parsing and compiling the bundle would take longer than most audits, so it is loaded with V8's code cache.
// V8 passes over a cache that another version of Node made, and compiles the source instead.
const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");
const { untuned } = require("./tune.js");

const BUNDLE = join(__dirname, "../dist/cli.cjs");
const CODE_CACHE = `${BUNDLE}.cache`;
const PATTERN_CACHE = `${BUNDLE}.patterns.json`;
/** Many modules import these, few audits use them, and they are slow to load. */
const LOADED_ON_USE = ["node:child_process", "node:crypto"];

function requireForBundle(name) {
  let loaded;
  const now = () => (loaded ??= untuned(() => require(name)));
  return LOADED_ON_USE.includes(name) ? new Proxy({}, { get: (_, key) => now()[key] }) : now();
}

/** Without `isCached`, it is for scripts/warm-up.js, which then calls `saveCaches`. */
function load(isCached = true) {
  const source = readFileSync(BUNDLE, "latin1");
  const cachedData = isCached ? readFileSync(CODE_CACHE) : undefined;
  const script = untuned(() => new Script(source, { filename: BUNDLE, cachedData }));
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, requireForBundle, BUNDLE);
  const { known, ...commands } = bundle.exports;
  if (isCached) known.needs = JSON.parse(readFileSync(PATTERN_CACHE, "utf8"));
  const saveCaches = () => {
    writeFileSync(PATTERN_CACHE, JSON.stringify(known.needs));
    writeFileSync(CODE_CACHE, script.createCachedData());
  };
  return { ...commands, saveCaches };
}

/** Code that is loaded as a script, as the bundle is, can't use `import()` itself. */
const importServer = () => import("../dist/mcp.js");

module.exports = { load, importServer };
