/** One logistic regression for each kind of claim. `scripts/train-descriptions.js` fits the weights. */
import { rememberedFor } from "../../../text/remembered.js";
import type { Features } from "./features.js";

export const MODEL_KINDS = ["change", "no_change", "measurement", "runtime", "action", "source", "readiness"] as const;

/** The likelihood of each of `MODEL_KINDS`, in that order. */
export type Likelihoods = number[];

/** Both tables are in base 64. Features are stored as hashes, so that the file holds no text of any summary. */
export interface StoredModel {
  /** The hashes in rising order, four bytes each with the lowest first. */
  keys: string;
  /** For each key, one signed byte for each kind. */
  weights: string;
}

/** A stored weight is this many times the real one. */
export const WEIGHT_SCALE = 80;
/** The log of the odds before any feature counts. Most statements are of none of the rarer kinds. */
export const PRIORS: number[] = MODEL_KINDS.map((kind) => (kind === "change" ? -1 : -3.5));

/** FNV-1a, cut to 30 bits so that it stays a small integer. */
function hashed(text: string, seed = 0x11c9dc5): number {
  let hash = seed;
  for (let index = 0; index < text.length; index += 1)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x1000193) & 0x3fffffff;
  return hash;
}

export function keysOf({ family, names }: Features): number[] {
  const seed = hashed(`${family}:`);
  return names.map((name) => hashed(name, seed));
}

export const valueAt = ({ value }: Features, index: number): number =>
  typeof value === "number" ? value : (value[index] ?? 0);

function indexIn(keys: DataView, key: number): number {
  let [low, high] = [0, keys.byteLength / 4];
  while (low < high) {
    const middle = (low + high) >> 1;
    const own = keys.getInt32(middle * 4, true);
    if (own === key) return middle;
    if (own < key) low = middle + 1;
    else high = middle;
  }
  return -1;
}

export function loadModel(stored: StoredModel): (features: Features[]) => Likelihoods {
  const keys = new DataView(new Uint8Array(Buffer.from(stored.keys, "base64")).buffer);
  const weights = new Int8Array(Buffer.from(stored.weights, "base64"));
  const width = MODEL_KINDS.length;
  // The features of a list or of the whole summary are added up once.
  const sumsOf = rememberedFor((features: Features): number[] => {
    const sums = MODEL_KINDS.map(() => 0);
    keysOf(features).forEach((key, index) => {
      const row = indexIn(keys, key);
      const value = row < 0 ? 0 : valueAt(features, index);
      for (let kind = 0; value > 0 && kind < width; kind += 1)
        sums[kind] = (sums[kind] ?? 0) + value * (weights[row * width + kind] ?? 0);
    });
    return sums;
  });
  return (all) => {
    const parts = all.map(sumsOf);
    return PRIORS.map((prior, kind) => {
      const total = parts.reduce((sum, sums) => sum + (sums[kind] ?? 0), 0);
      return 1 / (1 + Math.exp(-prior - total / WEIGHT_SCALE));
    });
  };
}
