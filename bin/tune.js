// V8's settings suit a server. These suit a program that mostly ends within a second.
const { setFlagsFromString } = require("node:v8");

/** Optimise only code that has run five times as long as usual. The setting was renamed after Node 20. */
const OPTIMISE_LATE = process.versions.node.startsWith("20.")
  ? ["interrupt-budget", 67_584, 337_920]
  : ["invocation-count-for-turbofan", 3000, 15_000];

/** Each setting's name, its usual value and ours. */
const SETTINGS = [
  // Compile a pattern straight to machine code, rather than to bytecode first.
  ["regexp-tier-up-ticks", 1, 0],
  // Grow the young heap in one step, which spares a small audit nearly all garbage collection.
  ["semi-space-growth-factor", 2, 16],
  OPTIMISE_LATE,
];

let isTuned = false;

function change(tuned) {
  isTuned = tuned;
  setFlagsFromString(SETTINGS.map(([name, usual, ours]) => `--${name}=${tuned ? ours : usual}`).join(" "));
}

const tune = () => change(true);

/** V8 refuses a code cache, Node's own too, while any setting differs from when it was made. */
function untuned(loadCode) {
  if (!isTuned) return loadCode();
  change(false);
  try {
    return loadCode();
  } finally {
    change(true);
  }
}

module.exports = { tune, untuned };
