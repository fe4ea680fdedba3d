import { couldAffect } from "../evidence/freshness.js";
import { means } from "../evidence/paths.js";
import { EVERYTHING } from "../evidence/runs/run.js";
import type { Claim } from "../model/claim.js";
import { pathsIn } from "./note/mentions.js";
import type { Since } from "./state.js";

const ROOT = "/";
const ON_THE_CODE_AS_A_WHOLE: Partial<Record<Claim["kind"], "test" | "build" | "lint" | "typecheck" | "check">> = {
  test: "test",
  build: "build",
  lint: "lint",
  typecheck: "typecheck",
  check: "check",
  readiness: "check",
  behavior: "build",
  runtime: "build",
  visual: "build",
  measurement: "build",
  command: "build",
};
/** What happened once stays true. */
const PAST: Claim["kind"][] = ["vcs", "deploy", "action", "user_value"];

/** The files, changed since the note, that a claim of this kind and wording depends on. */
export function changesBehind(kind: Claim["kind"], wording: string, changes: Since["changes"]): string[] {
  if (PAST.includes(kind)) return [];
  const named = pathsIn(wording).map(({ text }) => text);
  const as = ON_THE_CODE_AS_A_WHOLE[kind];
  const seen = as && { order: 0, cwd: ROOT, kind: as, selection: EVERYTHING, languages: [], output: "" };
  return changes
    .map(({ path }) => path)
    .filter((path) => named.some((written) => means(written, path)) || (seen && couldAffect(path, seen, ROOT)));
}
