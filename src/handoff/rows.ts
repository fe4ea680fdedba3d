/** Compares the two claims that a table row makes: what it asserts, and what it says was seen. */
import type { Row } from "../claims/note/claim-table.js";
import { readAssertion, readObservation } from "../claims/note/observation.js";
import { recogniseCommand } from "../evidence/runners/index.js";
import { type CheckClaim, type ClaimKind, isCheckClaim, isDisclosure } from "../model/claim.js";
import { code } from "../text/quoting.js";

/** Evidence of one kind never stands in for another. */
const SHOWN_BY: Partial<Record<ClaimKind, ClaimKind[]>> = {
  test: ["test", "check"],
  build: ["build", "typecheck", "check"],
  lint: ["lint", "check"],
  typecheck: ["typecheck", "build", "check"],
  behavior: ["test", "check", "runtime"],
  runtime: ["runtime"],
  visual: ["runtime"],
  deploy: ["runtime"],
  user_value: ["runtime"],
};
const NAMES: Partial<Record<ClaimKind, string>> = { source: "a reading of the code", vcs: "a commit or push" };

function lessThanClaimed(claimed: CheckClaim, seen: CheckClaim): string | undefined {
  const [said, counted] = [claimed.counts.passed, seen.counts.passed];
  if (said !== undefined && counted !== undefined && said !== counted && !claimed.counts.approximate)
    return `its evidence says that ${counted} passed`;
  const [command = ""] = seen.anchors.commands;
  const { paths = [], names = [] } = recogniseCommand(command.split(" "))?.selection ?? {};
  const isNarrow = names.length > 0 || paths.some((path) => /\.\w+$/.test(path));
  return claimed.extent !== "some" && isNarrow ? `${code(command)} runs only some of the tests` : undefined;
}

/** Why the row's own words show less than it asserts. They can never show that it is true. */
export function shortfallInWords({ assertion, observation }: Row): string | undefined {
  const [asserted, seen] = [readAssertion(assertion), readObservation(observation)];
  if (asserted.claims.some(isDisclosure) || asserted.kinds.length === 0) return undefined;
  if (seen.failure) return `its evidence says ${code(seen.failure.text)}`;
  if (asserted.isForReal && seen.isMocked) return "its evidence is a run against a mock";
  const needs = (asserted.isForReal ? ["runtime" as const] : asserted.kinds).map((kind) => SHOWN_BY[kind]);
  const [first] = seen.kinds;
  if (first && needs.some((kinds) => kinds && !kinds.some((kind) => seen.kinds.includes(kind))))
    return `its evidence is only ${NAMES[first] ?? `a ${first} run`}`;
  const [claimed, ran] = [asserted, seen].map(({ claims }) =>
    claims.filter(isCheckClaim).filter(({ kind }) => kind === "test"),
  );
  return claimed?.[0] && ran?.[0] && ran.length === 1 ? lessThanClaimed(claimed[0], ran[0]) : undefined;
}
