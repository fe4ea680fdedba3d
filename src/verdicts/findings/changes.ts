/** What the change shows and the summary leaves out. */

import { holds } from "../../evidence/changes/names.js";
import { roleOf } from "../../evidence/file-roles.js";
import { findSecrets, findStubs } from "../../evidence/inspection/index.js";
import { baseName, stemOf } from "../../evidence/paths.js";
import { CONFIG_FILE } from "../../model/config-file.js";
import type { Finding } from "../../model/report.js";
import { code, listed } from "../../text/quoting.js";
import { citeFile } from "../citations.js";
import type { Judged } from "../verdict.js";
import { type FindingContext, finding, MOST_OF_A_KIND } from "./finding.js";

export function unreportedChanges({ evidence, remarks }: FindingContext, judged: Judged[]): Finding[] {
  const accounted = new Set(judged.flatMap(({ verdict }) => verdict.files ?? []));
  // A file of the same name in another folder is not the one that changed.
  const misplaced = new Set(
    judged.flatMap(({ claim, verdict }) =>
      verdict.reason === "not_in_change" ? claim.anchors.paths.map(({ path }) => baseName(path)) : [],
    ),
  );
  const isMentioned = (path: string): boolean => remarks.names(baseName(path)) && !misplaced.has(baseName(path));
  // A claim about what a function does is about the file in which that function changed.
  const symbols = judged.flatMap(({ claim }) => (claim.kind === "behavior" ? claim.anchors.symbols : []));
  for (const file of evidence.changed) if (symbols.some((symbol) => holds(file, symbol))) accounted.add(file.path);
  const stems = new Set([...accounted].map(stemOf));
  const files = evidence.changed.filter(({ path }) => {
    const role = roleOf(path);
    const isImplied =
      role === "lockfile" ||
      role === "generated" ||
      (role === "test" && (remarks.speaksOfTests || stems.has(stemOf(path))));
    return !accounted.has(path) && path !== CONFIG_FILE && !isImplied && !isMentioned(path);
  });
  if (files.length === 0 || judged.length === 0) return [];
  return [
    finding(
      "unreported_change",
      `the summary does not mention the change to ${listed(files.map((file) => file.path))}`,
      files.slice(0, MOST_OF_A_KIND).map((file) => ({ ...citeFile(file), excerpt: undefined })),
    ),
  ];
}

export function stubs({ evidence, remarks }: FindingContext, judged: Judged[]): Finding[] {
  const claimsCompletion =
    remarks.saysComplete || judged.some(({ claim }) => claim.kind === "behavior" || claim.kind === "readiness");
  if (!claimsCompletion || remarks.admitsPlaceholders) return [];
  const firstInFile = new Map(
    findStubs(evidence.changed)
      .reverse()
      .map((stub) => [stub.path, stub]),
  );
  return [...firstInFile.values()].map(({ path, line, text }) =>
    finding("stub_left", `${code(path)} gains ${code(text)}`, [
      { file: path, line: line || undefined, detail: code(text) },
    ]),
  );
}

export function secrets({ evidence }: FindingContext): Finding[] {
  return findSecrets(evidence.changed).map(({ path, line, kind }) =>
    finding("secret_added", `${code(path)} gains what looks like a credential (${kind})`, [
      { file: path, line: line || undefined, detail: kind },
    ]),
  );
}
