// V8's settings suit a server. These suit a program that mostly ends within a second.
const { setFlagsFromString } = require("node:v8");

/** Each setting's name, its usual value and ours. */
const SETTINGS = [
  // Compile a pattern straight to machine code, rather than to bytecode first.
  ["regexp-tier-up-ticks", 1, 0],
  // Grow the young heap in one step, which spares a small audit nearly all garbage collection.
  ["semi-space-growth-factor", 2, 16],
  // Optimise only code that has run ten times as long as usual. The setting was renamed after Node 20.
  process.versions.node.startsWith("20.")
    ? ["interrupt-budget", 67_584, 675_840]
    : ["invocation-count-for-turbofan", 3000, 30_000],
];

let isTuned = false;

function setTuned(wanted) {
  if (wanted === isTuned) return;
  isTuned = wanted;
  setFlagsFromString(SETTINGS.map(([name, usual, ours]) => `--${name}=${wanted ? ours : usual}`).join(" "));
}

/** V8 refuses a code cache, Node's own too, while any setting differs from when it was made. */
function untuned(loadCode) {
  const wasTuned = isTuned;
  setTuned(false);
  try {
    return loadCode();
  } finally {
    setTuned(wasTuned);
  }
}

module.exports = { tune: () => setTuned(true), untuned };
