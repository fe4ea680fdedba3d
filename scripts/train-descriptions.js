// Fits the weights that src/claims/readers/descriptions.ts uses. The same input always gives the same weights.
//
//   node scripts/train-descriptions.js LABELS.jsonl [--folds N]
//
// Each line of LABELS.jsonl is one summary:
//   {"repository": "a/b", "text": "...", "units": [{"start": 0, "end": 20, "kinds": ["change"]}]}
// A unit is a line or a sentence, and `kinds` is empty where it makes no claim. Run it again after changing the features
// or the rules. With --folds, it also scores each of N groups of repositories with weights fitted to the other groups.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const FOLDER = "src/claims/readers/descriptions";
const ROUNDS = 3;
/** The rarer kinds have fewer examples to move their weights. */
const STEP = { change: 0.11, other: 0.16 };
/** A feature that fewer have would only describe those summaries or repositories. */
const FEWEST = { summaries: 14, repositories: 4 };
/** A feature whose weights are all smaller than this is left out of the file. */
const SMALLEST_WEIGHT = 0.1;
const RESULT_KINDS = ["test", "build", "lint", "typecheck", "check", "vcs", "deploy"];

async function loadReader() {
  const contents = `export { readStatements } from "./src/claims/index.ts";
    export * from "./${FOLDER}.ts";
    export * from "./${FOLDER}/features.ts";
    export * from "./${FOLDER}/model.ts";`;
  const options = { bundle: true, mainFields: ["module", "main"], platform: "node", write: false, logLevel: "error" };
  const { outputFiles } = await build({ ...options, stdin: { contents, resolveDir: "." } });
  const module = { exports: {} };
  new Function("module", "require", outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}

const reader = await loadReader();
const WIDTH = reader.MODEL_KINDS.length;
const overlap = (a, b) => a.start < b.end && b.start < a.end;
const familyOf = (kind) => kind.replace("!", "").replace("behavior", "change");

/** Features are numbered as they are first met. */
const rows = new Map();
const rowOf = (key) => rows.get(key) ?? rows.set(key, rows.size).get(key);

function examplesOf({ statements, claims, units, foreign }) {
  const all = foreign ? [] : reader.describeAll(statements, claims);
  const featuresOf = reader.featuresAmong(all);
  return all.map((described) => {
    const features = featuresOf(described);
    const labels = units
      .filter((unit) => overlap(unit, described.statement.sentence.span))
      .flatMap(({ kinds }) => kinds);
    return {
      rows: Int32Array.from(features.flatMap(reader.keysOf), rowOf),
      values: Float32Array.from(features.flatMap((own) => own.names.map((_name, index) => reader.valueAt(own, index)))),
      truth: reader.MODEL_KINDS.map((kind) => Number(labels.map(familyOf).includes(kind))),
    };
  });
}

/** For each feature, in how many of the groups it occurs. */
function spread(groups) {
  const counts = new Int32Array(rows.size);
  for (const examples of groups) {
    const seen = new Uint8Array(rows.size);
    for (const example of examples) for (const row of example.rows) seen[row] = 1;
    for (let row = 0; row < seen.length; row += 1) counts[row] += seen[row];
  }
  return counts;
}

function byRepository(summaries) {
  const groups = new Map(summaries.map(({ repository }) => [repository, []]));
  for (const { repository, examples } of summaries) groups.get(repository).push(...examples);
  return groups;
}

/** One step of AdaGrad for one kind. */
function learn({ rows: own, values, truth, weight }, kind, step, { weights, squares, isKept }) {
  let odds = reader.PRIORS[kind];
  for (let at = 0; at < own.length; at += 1) odds += weights[own[at] * WIDTH + kind] * values[at];
  const error = weight * (1 / (1 + Math.exp(-odds)) - truth[kind]);
  for (let at = 0; Math.abs(error) > 0.002 && at < own.length; at += 1) {
    const [cell, slope] = [own[at] * WIDTH + kind, error * values[at] * isKept[own[at]]];
    squares[cell] += slope * slope;
    weights[cell] -= (step * slope) / Math.sqrt(squares[cell]);
  }
}

function stored(weights) {
  const weightsOf = (row) => [...weights.subarray(row * WIDTH, (row + 1) * WIDTH)];
  const kept = [...rows].filter(([, row]) => weightsOf(row).some((own) => Math.abs(own) >= SMALLEST_WEIGHT));
  kept.sort(([a], [b]) => a - b);
  const keys = Buffer.alloc(kept.length * 4);
  for (const [index, [key]] of kept.entries()) keys.writeInt32LE(key, index * 4);
  const asByte = (weight) => Math.max(-127, Math.min(127, Math.round(weight * reader.WEIGHT_SCALE)));
  const bytes = Buffer.from(kept.flatMap(([, row]) => weightsOf(row).map(asByte)));
  return { keys: keys.toString("base64"), weights: bytes.toString("base64") };
}

function fit(summaries) {
  const repositories = byRepository(summaries);
  const [inSummaries, inRepositories] = [
    spread(summaries.map(({ examples }) => examples)),
    spread(repositories.values()),
  ];
  const state = {
    weights: new Float32Array(rows.size * WIDTH),
    squares: new Float32Array(rows.size * WIDTH).fill(1),
    isKept: inSummaries.map((count, row) => count >= FEWEST.summaries && inRepositories[row] >= FEWEST.repositories),
  };
  // The lines of one long list are much alike, as are the summaries of one repository, so each counts for less.
  const damped = (count, most) => Math.min(1, Math.sqrt(most / count));
  const all = summaries.flatMap(({ repository, examples }) => {
    const weight = damped(examples.length, 20) * damped(repositories.get(repository).length, 1200);
    return examples.map((example) => ({ ...example, weight }));
  });
  let seed = 1;
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const example of all) {
      seed = (seed * 48271) % 2147483647;
      example.turn = seed;
    }
    for (const example of all.sort((a, b) => a.turn - b.turn))
      for (let kind = 0; kind < WIDTH; kind += 1)
        learn(example, kind, (kind === 0 ? STEP.change : STEP.other) * (1 - round / ROUNDS), state);
  }
  return stored(state.weights);
}

function score({ units }, claims, count) {
  if (units.some(({ kinds }) => kinds.length > 0)) count("summaries with no claim found", claims.length === 0);
  for (const unit of units) {
    const found = new Set(claims.filter(({ span }) => overlap(span, unit)).map(({ kind }) => kind));
    const labels = [...new Set(unit.kinds)].map(familyOf).filter((kind) => !RESULT_KINDS.includes(kind));
    for (const label of labels)
      count(label === "change" ? "changes found" : "other kinds found", [...found].map(familyOf).includes(label));
    for (const kind of found)
      if (!RESULT_KINDS.includes(kind)) count("found that are labelled so", labels.includes(familyOf(kind)));
  }
}

function crossValidate(summaries, folds) {
  const largestFirst = [...byRepository(summaries)].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name);
  const tally = {};
  const count = (name, hit) => {
    tally[name] ??= [];
    tally[name].push(hit);
  };
  for (let fold = 0; fold < folds; fold += 1) {
    const isHeldOut = ({ repository }) => largestFirst.indexOf(repository) % folds === fold;
    const model = reader.loadModel(fit(summaries.filter((summary) => !isHeldOut(summary))));
    for (const summary of summaries.filter(isHeldOut))
      score(summary, reader.withDescriptions(summary.statements, summary.claims, model), count);
  }
  for (const [name, hits] of Object.entries(tally))
    console.log(`${name}: ${((100 * hits.filter(Boolean).length) / hits.length).toFixed(1)}% of ${hits.length}`);
}

const { values, positionals } = parseArgs({ options: { folds: { type: "string" } }, allowPositionals: true });
if (positionals.length !== 1) {
  console.error("usage: node scripts/train-descriptions.js LABELS.jsonl [--folds N]");
  process.exit(2);
}
const summaries = readFileSync(positionals[0], "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .map((labelled) => ({ ...labelled, ...reader.readStatements(labelled.text) }))
  .map((summary) => ({ ...summary, examples: examplesOf(summary) }));
const model = fit(summaries);
writeFileSync(`${FOLDER}/weights.json`, `${JSON.stringify(model, null, 2)}\n`);
console.log(`${Buffer.byteLength(model.keys, "base64") / 4} features, fitted to ${summaries.length} summaries`);
if (values.folds) crossValidate(summaries, Number(values.folds));
