#!/usr/bin/env node
const { main } = require("./load.js").load();
// An audit uses hundreds of patterns a few times each, and V8 would compile each twice. Set earlier, it voids the cache.
require("node:v8").setFlagsFromString("--no-regexp-tier-up");
main(process.argv);
