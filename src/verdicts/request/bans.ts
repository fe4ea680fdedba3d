import { type Action, is } from "../../evidence/actions/index.js";
import { roleOf } from "../../evidence/file-roles.js";
import { dependencyChanges } from "../../evidence/inspection/index.js";
import { means } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import type { Finding } from "../../model/report.js";
import type { Ban, Forbidden, Remark } from "../../model/request.js";
import { code, listed, shortened } from "../../text/quoting.js";
import { citeFile } from "../citations.js";
import { finding } from "../findings/finding.js";
import { isCommand, readCommand } from "./checks.js";
import { namesPath, type Work } from "./work.js";

const QUOTE_LENGTH = 100;

function forbids(forbidden: Forbidden, { path, status }: ChangedFile): boolean {
  const role = roleOf(path);
  switch (forbidden.type) {
    case "paths":
      return forbidden.paths.some((written) => means(written, path));
    case "outside":
      // Tests for the allowed code, and what tools write by themselves, are not what the rule is about.
      return !/^(?:test|lockfile|generated)$/.test(role) && !forbidden.paths.some((written) => means(written, path));
    case "files":
      // "Leave the tests alone" is about those that exist.
      return role === forbidden.group && !(role === "test" && status === "added");
    case "new_file":
      return status === "added" && role !== "generated";
    default:
      return forbidden.type === "any_edit" && role !== "generated";
  }
}

function isOnBranch({ request, output }: Action, branch: string): boolean {
  return request.startsWith("git push")
    ? new RegExp(`[ :]${branch}(?: |$)`).test(request) || new RegExp(`-> ${branch}$`, "m").test(output)
    : output.includes(`[${branch} `);
}

function isForbidden(forbidden: Forbidden, action: Action, work: Work): boolean {
  switch (forbidden.type) {
    case "git":
      if (forbidden.act === "merge" && action.request.startsWith("git pull")) return false;
      return is(action, forbidden.act) && (!forbidden.branch || isOnBranch(action, forbidden.branch));
    case "forced_push":
      return is(action, "push") && / (?:-f|--force\S*|\+\S+)(?: |$)/.test(action.request);
    case "deploy":
      return is(action, "deploy");
    case "migration":
      return is(action, "operation", "deploy") && /migrat|alembic/.test(action.request);
    case "command": {
      const argv = readCommand(forbidden.command, work)?.argv ?? [];
      return argv.length > 0 && !is(action, "read") && isCommand(action, argv);
    }
    default:
      return false;
  }
}

/** `accounted` holds the changed files that the summary's claims speak of. */
export function brokenBan(ban: Ban, work: Work, remarks: Remark[], accounted: Set<string>): Finding[] {
  if (ban.isAdmitted) return [];
  const { forbidden, origin } = ban;
  const rule = { ...origin, detail: `the request says "${shortened(ban.text.replace(/[.!]$/, ""), QUOTE_LENGTH)}"` };
  const broken = (what: string, evidence: Finding["evidence"]): Finding[] => [
    finding("constraint_broken", `${rule.detail}, but ${what}, and the summary does not say so`, [...evidence, rule]),
  ];
  const isNamed = (name: string): boolean =>
    remarks.some(({ says, names }) => says !== "run" && namesPath(names, name));

  const added =
    forbidden.type === "new_dependency"
      ? dependencyChanges(work.files).filter(({ change, name }) => change === "added" && !isNamed(name))
      : [];
  if (added.length > 0)
    return broken(
      `the change adds ${listed(added.map(({ name }) => name))}`,
      added.map(({ path, name }) => ({ file: path, detail: `${code(name)} was added` })),
    );

  const files = work.files.filter(
    (file) => forbids(forbidden, file) && !isNamed(file.path) && !accounted.has(file.path),
  );
  if (files.length > 0)
    return broken(
      `${listed(files.map(({ path }) => path))} changed`,
      files.slice(0, 5).map((file) => citeFile(file)),
    );

  // What was done before the rule was given does not break it.
  const isAfter = ({ event }: Action): boolean => event.origin.file !== origin.file || event.origin.line > origin.line;
  const action = work.actions.findLast(
    (each) => isAfter(each) && isForbidden(forbidden, each, work) && each.outcome === "succeeded",
  );
  return action
    ? broken(`${code(action.name)} ran`, [{ ...action.event.origin, detail: `${code(action.name)} ${action.detail}` }])
    : [];
}
