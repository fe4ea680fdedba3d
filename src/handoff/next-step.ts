import { neededByNextStep } from "../claims/note/next-step.js";
import type { NoteLine } from "../claims/note/outline.js";
import { roleOf } from "../evidence/file-roles.js";
import { type NoteFinding, noteFinding } from "../model/handoff.js";
import type { RepositoryState } from "../model/repository-state.js";
import { lookUp } from "../sources/git/index.js";
import { openWorkingTree, records } from "../sources/git/safe-git.js";
import { code } from "../text/quoting.js";

/** A manifest that can't be read may define any script. */
function mayDefine(manifest: string | undefined, script: string): boolean {
  try {
    return Object.hasOwn(JSON.parse(manifest ?? "").scripts ?? {}, script);
  } catch {
    return true;
  }
}

/** Files and scripts that the next step needs and the repository lacks. A script may be in any of its packages. */
export async function missingForNextStep(lines: NoteLine[], repository: RepositoryState): Promise<NoteFinding[]> {
  const needed = neededByNextStep(lines);
  if (needed.length === 0) return [];
  const git = await openWorkingTree(repository.root);
  const listing = await git.attempt("--no-literal-pathspecs", "ls-files", "-z", "--", ":(glob)**/package.json");
  const manifests = ["package.json", ...records(listing, "\0")];
  const paths = needed.flatMap(({ type, name }) => (type === "file" ? name : manifests));
  const { files } = await lookUp(repository, { paths, hashes: [] });
  const hasScript = (name: string): boolean =>
    manifests.some((path) => files.get(path)?.some(({ text }) => mayDefine(text, name)));
  // A build makes its own files.
  const hasFile = (name: string): boolean => Boolean(files.get(name)?.length) || roleOf(name) === "generated";
  return needed
    .filter(({ type, name }) => !(type === "file" ? hasFile(name) : hasScript(name)))
    .map(({ type, name, line }) => {
      const lack = type === "file" ? "is not in the repository" : "is in no `package.json`";
      return noteFinding("next_step_missing", `the next step names the ${type} ${code(name)}, which ${lack}`, line);
    });
}
