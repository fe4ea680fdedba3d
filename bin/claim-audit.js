#!/usr/bin/env node
const { load } = require("./load.js");
const { tune } = require("./tune.js");

// Up to its first `await`, `main` only loads code, such as Node's for standard output.
load().main(process.argv);
// The hook starts a thread, which has code to load too.
if (process.argv[2] !== "hook") tune();
