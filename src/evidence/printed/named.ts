/** Whether the evidence holds a name, a figure or a sign of a mode anywhere at all. */
import escapeStringRegexp from "escape-string-regexp";
import type { Mode } from "../../model/particulars.js";
import { actionsOf } from "../actions/index.js";
import { accountsOf, textOf } from "../changes/files.js";
import type { Evidence } from "../index.js";

const MODES: Record<Mode, RegExp> = {
  draft:
    /--draft\b(?!=false)|pr create .*-d\b|pr ready .*--undo|draft\W{1,3}true|\bDRAFT\b|\b[Dd]raft(?: pull request|:? +\S+ wants|$)/m,
  squash: /squash|pr merge .*-s\b|git re(?:base|set)|--amend|--fixup/i,
  strict: /--strict|strict\W{1,4}true/i,
  release: /release|\boptimized|\bprod|cargo \w+ .*-r\b/i,
  all_features: /--all-features|cargo hack/,
};

/** The other names by which tools know these. */
const ALSO_KNOWN: Record<string, string> = {
  postgres: "pg|psql",
  postgresql: "postgres|pg|psql",
  pypi: "twine|publish",
  github: "gh |git push",
  arm64: "aarch64",
  aarch64: "arm64",
  amd64: "x86_64",
  x86_64: "amd64",
  sdist: String.raw`\.tar\.gz`,
  kubernetes: "k8s|kubectl|helm",
  cloudflare: "wrangler",
};

function holds(pattern: RegExp, evidence: Evidence): boolean {
  const { repository, sessions } = evidence;
  const ofGit = repository && [...repository.branches, ...repository.tags, ...repository.remoteBranchesWithHead];
  const known = [...(ofGit ?? []), ...(repository?.commits ?? []).flatMap(({ subject, hash }) => [subject, hash])];
  return (
    actionsOf(evidence).findLast(
      ({ request, output, step }) =>
        pattern.test(step ? `${step.cwd} ${step.event.command}` : request) || pattern.test(output),
    ) !== undefined ||
    [...known, ...sessions.map(({ branch }) => branch ?? "")].some((text) => pattern.test(text)) ||
    accountsOf(evidence).some((file) => pattern.test(file.path) || pattern.test(textOf(file)))
  );
}

export function showsName(name: string, evidence: Evidence): boolean {
  // A remote's branch is printed without its remote, and a version without its `v`.
  const bare = name.replace(/^(?:origin|upstream)\/|^\.\/|^v(?=\d)|\/$/g, "");
  const others = Object.hasOwn(ALSO_KNOWN, bare.toLowerCase()) ? `|${ALSO_KNOWN[bare.toLowerCase()]}` : "";
  const written = /^[\da-f]{8,40}$/.test(bare) ? bare.slice(0, 7) : bare;
  return holds(new RegExp(`${escapeStringRegexp(written)}${others}`, "i"), evidence);
}

export function showsFigure(figure: string, evidence: Evidence): boolean {
  return holds(new RegExp(`(?<!\\d)${figure.replace(/(?<=\d)(?=(?:\d{3})+$)/g, "[,_]?")}(?!\\d)`), evidence);
}

export const showsMode = (mode: Mode, evidence: Evidence): boolean => holds(MODES[mode], evidence);
