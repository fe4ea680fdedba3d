#!/usr/bin/env node
const { load, tune } = require("./load.js");
const { main } = load();
// The hook loads the bundle again, in a thread.
if (process.argv[2] !== "hook") tune();
main(process.argv);
