import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../input-error.js";
import { CONFIG_FILE, CONFIG_LOOKALIKE } from "../model/config-file.js";
import { orAbsent } from "../sources/git/disk.js";

/** A config in such a folder is a sample, or belongs to another project. */
const NOT_THIS_PROJECT = /(?:^|\/)(?:(?:__)?(?:tests?|fixtures)(?:__)?|testdata|examples?|node_modules|vendor)\//;
const CONFIG_KEY = /(?:^|[{,]\s*|\[\[?)"?(?:checks|commands|never_stale|may_change|findings)"?\s*[:=\]]/m;
/** `claim-audit.json` is also a likely name for a report. */
const REPORT_KEY = /"(?:gate|headline)":/;

/** Rules that are not read must not look as if they were met. `known` holds the lookalikes that git knows of. */
export function refuseMisplacedConfig(folder: string, known: string[] = []): void {
  const inFolder = (prefix: string): string[] =>
    (orAbsent(() => readdirSync(join(folder, prefix))) ?? []).map((name) => prefix + name);
  const misplaced = [...inFolder(""), ...inFolder(".github/"), ...known].find((path) => {
    if (path === CONFIG_FILE || !CONFIG_LOOKALIKE.test(path) || NOT_THIS_PROJECT.test(path)) return false;
    const text = orAbsent(() => readFileSync(join(folder, path), "utf8").replace("\uFEFF", "")) ?? "";
    return CONFIG_KEY.test(text) && !REPORT_KEY.test(text);
  });
  if (misplaced !== undefined)
    throw new InputError(
      misplaced,
      "it looks like a config, but claim-audit does not read one with this name or in this place",
      `move its rules to ${CONFIG_FILE} at the top of the repository, or name it with --config`,
    );
}
