import type { VcsAct, VcsClaim } from "../../../model/claim.js";
import type { Statement } from "../../statement.js";

const ACTS: Record<string, VcsAct> = {
  stage: "other",
  commit: "commit",
  push: "push",
  "create-branch": "branch",
  "create-pr": "pull_request",
};

/** Codex's app ends a message with a line for each thing that it did in git: `::git-push{branch="fix"}`. */
export function readDirective(statement: Statement): VcsClaim | undefined {
  const act = ACTS[/^::git-([a-z-]+)\{/.exec(statement.sentence.text)?.[1] ?? ""];
  const [first] = statement.fragments;
  if (!act || !first) return undefined;
  statement.take(statement.fragments);
  const base = statement.describe([{ ...first, phrase: statement.sentence }], "succeeded");
  const values = (name: string): string[] => base.text.match(new RegExp(`(?<=\\b${name}=")[^"]+`)) ?? [];
  const anchors = { ...base.anchors, paths: [], quotes: [], symbols: [...values("branch")], urls: [...values("url")] };
  return { ...base, anchors, kind: "vcs", act };
}
