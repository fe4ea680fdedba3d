// Fits the weights that src/claims/readers/descriptions.ts uses. The same input always gives the same weights.
//
//   node scripts/train-descriptions.js LABELS.jsonl
//
// Each line of LABELS.jsonl is one summary: {"text": "...", "units": [{"start": 0, "end": 20, "kinds": ["change"]}]}.
// A unit is a line or a sentence, and `kinds` is empty where it makes no claim. Run it again after changing the features.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const KINDS = ["change", "runtime", "action", "source", "measurement", "readiness", "command"];
const WEIGHTS = "src/claims/readers/descriptions/weights.json";
const SCALE = 100;
const ROUNDS = 300;
const PENALTY = 8;
/** A feature that fewer summaries have would only describe those summaries. */
const FEWEST_SUMMARIES = 8;

async function loadReader() {
  const contents = `export { readStatements } from "./src/claims/index.ts";
    export { candidatesIn } from "./src/claims/readers/descriptions/features.ts";`;
  const options = { bundle: true, mainFields: ["module", "main"], platform: "node", write: false, logLevel: "error" };
  const { outputFiles } = await build({ ...options, stdin: { contents, resolveDir: "." } });
  const module = { exports: {} };
  new Function("module", "require", outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}

async function examplesOf({ text, units }, { readStatements, candidatesIn }) {
  const { statements, claims } = await readStatements(text);
  const candidates = candidatesIn(statements, claims);
  return candidates.map(({ statement, features }) => {
    const { start, end } = statement.sentence.span;
    const labels = units.filter((unit) => unit.start < end && start < unit.end).flatMap((unit) => unit.kinds);
    const kind = KINDS.findIndex((own) => labels.includes(own) || (own === "change" && labels.includes("behavior")));
    // The lines of one long list are much alike, and should not outweigh many short summaries.
    return { features, kind, weight: Math.min(1, Math.sqrt(12 / candidates.length)) };
  });
}

/** The gradient of multinomial logistic regression, with "no claim" fixed at zero. */
function gradientOf(weights, examples) {
  const gradient = weights.map((weight) => weight * PENALTY);
  for (const { rows, kind, weight } of examples) {
    const odds = KINDS.map((_kind, column) => Math.exp(rows.reduce((sum, row) => sum + weights[row + column], 0)));
    const total = odds.reduce((sum, own) => sum + own, 1);
    for (const [column, own] of odds.entries()) {
      const error = weight * (own / total - Number(column === kind));
      for (const row of rows) gradient[row + column] += error;
    }
  }
  return gradient;
}

function fit(examples, size) {
  const weights = new Float64Array(size);
  const squares = new Float64Array(size);
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const [index, slope] of gradientOf(weights, examples).entries()) {
      squares[index] = 0.9 * squares[index] + 0.1 * slope ** 2;
      weights[index] -= (0.03 * (1 - round / ROUNDS) * slope) / (Math.sqrt(squares[index]) + 1e-8);
    }
  }
  return weights;
}

if (process.argv.length !== 3) {
  console.error("usage: node scripts/train-descriptions.js LABELS.jsonl");
  process.exit(2);
}
const reader = await loadReader();
const summaries = [];
for (const line of readFileSync(process.argv[2], "utf8").trim().split("\n"))
  summaries.push(await examplesOf(JSON.parse(line), reader));

const counts = new Map();
for (const examples of summaries)
  for (const feature of new Set(examples.flatMap(({ features }) => features)))
    counts.set(feature, (counts.get(feature) ?? 0) + 1);
const names = [...counts.keys()].filter((name) => counts.get(name) >= FEWEST_SUMMARIES).sort();
const rowOf = new Map(names.map((name, index) => [name, index * KINDS.length]));
const examples = summaries
  .flat()
  .map((example) => ({ ...example, rows: example.features.flatMap((name) => rowOf.get(name) ?? []) }));

const weights = fit(examples, names.length * KINDS.length);
const rows = names.map((name) => {
  const row = KINDS.map((_kind, column) => Math.round(SCALE * weights[rowOf.get(name) + column]));
  return `    ${JSON.stringify(name)}: [${row.join(", ")}]`;
});
const kinds = KINDS.map((kind) => JSON.stringify(kind)).join(", ");
writeFileSync(
  WEIGHTS,
  `{\n  "scale": ${SCALE},\n  "kinds": [${kinds}],\n  "weights": {\n${rows.join(",\n")}\n  }\n}\n`,
);
console.log(`${names.length} features, fitted to ${examples.length} statements of ${summaries.length} summaries`);
