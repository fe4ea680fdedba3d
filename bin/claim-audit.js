#!/usr/bin/env node
const { main } = require("./load.js").load();
// An audit uses hundreds of patterns a few times each, and V8 would compile each twice. Set earlier, it voids the cache.
// V8 can crash on a pattern that ran before the flag changed, as those of Node's module loader have. These commands use
// that loader again, so they go without.
const USES_LOADER = ["hook", "mcp", "init", "doctor"];
if (!USES_LOADER.includes(process.argv[2])) require("node:v8").setFlagsFromString("--no-regexp-tier-up");
// By default the heap may grow several times over between collections, which is costly with a long transcript.
require("node:v8").setFlagsFromString("--heap-growing-percent=20");
main(process.argv);
