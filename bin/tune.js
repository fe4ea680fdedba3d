// V8's settings suit a server. These suit a program that mostly ends within a second.
const { setFlagsFromString } = require("node:v8");

/** Optimise only code that has run ten times as long as usual. The setting was renamed after Node 20. */
const OPTIMISE_LATE = process.versions.node.startsWith("20.")
  ? ["interrupt-budget", 67_584, 675_840]
  : ["invocation-count-for-turbofan", 3000, 30_000];

/** Each setting's name, its usual value and ours. */
const SETTINGS = [
  // Compile a pattern straight to machine code, rather than to bytecode first.
  ["regexp-tier-up-ticks", 1, 0],
  // Grow the young heap in one step, which spares a small audit nearly all garbage collection.
  ["semi-space-growth-factor", 2, 16],
  OPTIMISE_LATE,
];

/** A process that is still reading its input by now has a large one, and gains from optimising as usual. */
const LONG_RUN_MILLISECONDS = 100;

let changed = [];

function change(settings) {
  changed = settings;
  const flags = SETTINGS.map((setting) => `--${setting[0]}=${setting[settings.includes(setting) ? 2 : 1]}`);
  setFlagsFromString(flags.join(" "));
}

function tune() {
  change(SETTINGS);
  setTimeout(() => change(SETTINGS.filter((setting) => setting !== OPTIMISE_LATE)), LONG_RUN_MILLISECONDS).unref();
}

/** V8 refuses a code cache, Node's own too, while any setting differs from when it was made. */
function untuned(loadCode) {
  const before = changed;
  if (before.length === 0) return loadCode();
  change([]);
  try {
    return loadCode();
  } finally {
    change(before);
  }
}

module.exports = { tune, untuned };
