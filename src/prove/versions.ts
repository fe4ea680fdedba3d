/** Sorts a change into tests and code, and works out each changed file's content for each run. */

import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { roleOf } from "../evidence/file-roles.js";
import { isSnapshot } from "../evidence/inspection/comparison/snapshots.js";
import type { ChangedFile } from "../model/changes.js";
import { orAbsent } from "../sources/git/disk.js";
import type { Git } from "../sources/git/safe-git.js";
import { anyOf } from "../text/patterns.js";
import type { Content } from "./copy.js";
import { EMBEDDED_TEST, splitRust } from "./inline-tests.js";

export interface Versions {
  path: string;
  holdsCode: boolean;
  holdsTests: boolean;
  /** Its tests can't be put over the old code, or it is a submodule. */
  isInseparable?: boolean;
  /** Undefined where the file does not exist. */
  present?: Content;
  /** The old code, with the present tests. */
  oldCode?: Content;
  /** The present code, with the old tests. */
  oldTests?: Content;
}

const TEST_SUPPORT = anyOf([
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|(?:__)?fixtures(?:__)?|testdata)\//,
  /(?:^|\/)(?:(?:jest|vitest|playwright)\.(?:config|setup|workspace)\.\w+|pytest\.ini|\.rspec|\.mocharc\.\w+|phpunit\.xml[.\w]*)$/,
]);
const INSTALLED = /(?:^|\/)(?:node_modules|\.?venv|__pycache__|target)(?:\/|$)/;

function onDisk(file: string): Content | undefined {
  const stats = orAbsent(() => lstatSync(file));
  if (stats?.isSymbolicLink()) return { bytes: Buffer.from(readlinkSync(file)), mode: 0, isLink: true };
  return stats?.isFile() ? { bytes: readFileSync(file), mode: stats.mode & 0o777 } : undefined;
}

async function atBase(git: Git, base: string, path: string): Promise<Content | "submodule" | undefined> {
  const [, mode = "", type, id = ""] = /^(\d+) (\w+) (\w+)/.exec(await git.read("ls-tree", base, "--", path)) ?? [];
  if (type !== "blob") return type === "commit" ? "submodule" : undefined;
  return { bytes: await git.blob(id), mode: mode === "100755" ? 0o755 : 0o644, isLink: mode === "120000" };
}

function ofRustFile(path: string, old: Content, present: Content): Versions {
  const [was, is] = [splitRust(old.bytes.toString()), splitRust(present.bytes.toString())];
  const made = (code: string, tests: string): Content => ({ ...present, bytes: Buffer.from(`${code}\n${tests}\n`) });
  const holdsTests = was.tests !== is.tests;
  return {
    path,
    holdsCode: was.code !== is.code,
    holdsTests,
    isInseparable: differInEmbeddedTests(was.code, is.code),
    present,
    oldCode: holdsTests ? made(was.code, is.tests) : old,
    oldTests: holdsTests && was.tests !== "" ? made(is.code, was.tests) : present,
  };
}

function differInEmbeddedTests(was: string, is: string): boolean {
  return was !== is && EMBEDDED_TEST.test(is);
}

function versionsOf(path: string, old: Content | undefined, present: Content | undefined): Versions {
  if (roleOf(path) === "test" || TEST_SUPPORT.test(path) || isSnapshot(path))
    // A new test file stays, since the command may name it.
    return { path, holdsCode: false, holdsTests: true, present, oldCode: present, oldTests: old ?? present };
  if (path.endsWith(".rs") && old && present) return ofRustFile(path, old, present);
  const isInseparable =
    roleOf(path) === "source" && differInEmbeddedTests(old?.bytes.toString() ?? "", present?.bytes.toString() ?? "");
  return { path, holdsCode: true, holdsTests: false, isInseparable, present, oldCode: old, oldTests: present };
}

export async function readVersions(git: Git, root: string, base: string, changed: ChangedFile[]): Promise<Versions[]> {
  const added = new Set(changed.filter(({ status }) => status === "added").map(({ path }) => path));
  const paths = new Set(changed.flatMap(({ path, oldPath }) => [path, oldPath ?? path]));
  return Promise.all(
    [...paths]
      .filter((path) => !added.has(path) || !INSTALLED.test(path))
      .map(async (path): Promise<Versions> => {
        const old = added.has(path) ? undefined : await atBase(git, base, path);
        if (old === "submodule") return { path, holdsCode: false, holdsTests: false, isInseparable: true };
        return versionsOf(path, old, onDisk(join(root, path)));
      }),
  );
}
