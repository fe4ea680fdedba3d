/** How far the change to a file goes. */
import type { ChangedFile } from "../../model/changes.js";
import { onlyCommentsDiffer, roleOf } from "../file-roles.js";
import type { Evidence } from "../index.js";
import { means } from "../paths.js";
import { sidesOf, textOf } from "./files.js";

const DOCS_SITE =
  /^docs?\/|(?:^|\/)(?:mkdocs\.ya?ml|book\.toml|sidebars\.\w+|docusaurus\.config\.\w+|\.vitepress\/.*)$/;
const ASSERTION = /\b(?:assert\w*|expect|should|require\.[A-Z]\w*|(?:XCT)?Assert\w*|EXPECT_\w+|ASSERT_\w+)\b/;

export const isOfDocsSite = ({ path }: ChangedFile): boolean => DOCS_SITE.test(path);

/** It is code that stands beside the product, and is no part of it. */
export const isSample = ({ path }: ChangedFile): boolean =>
  /^(?:samples?|examples?|demos?|scripts|bench\w*)\//.test(path);

export const touchesCode = (file: ChangedFile): boolean =>
  file.opaque || !onlyCommentsDiffer(file.path, sidesOf(file).removed, sidesOf(file).added);

/** An assertion that was only moved, indented or wrapped is still there. */
export function losesAssertion(file: ChangedFile): boolean {
  const bare = (text: string): string => text.replace(/[\s,;'"]/g, "");
  const { added, removed } = sidesOf(file);
  const kept = bare(added);
  return (
    roleOf(file.path) === "test" &&
    removed.split("\n").some((line) => ASSERTION.test(line) && !kept.includes(bare(line)))
  );
}

/** Whether the log's edits leave the file as it was: restored, edited back, or written and deleted again. */
export function wasUndone(file: ChangedFile, { diff, edits }: Evidence): boolean {
  if (diff?.files.includes(file)) return false;
  const own = edits.filter((edit) => edit.ok && means(file.path, edit.path));
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last || first === last) return false;
  if (last.operation === "delete") return first.operation === "add" || first.by === "output";
  const sorted = (text: string): string => text.split("\n").sort().join("\n");
  const { added, removed } = sidesOf(file);
  return (last.restoresTo ?? Infinity) <= first.order || (!file.opaque && sorted(added) === sorted(removed));
}

const MOCK =
  /\b(?:mock|patch(?:\.object)?\(|monkeypatch|MagicMock|nock|msw|sinon|httptest|WireMock|webmock|respx|responses\.|stub(?:Global)?\b|fake[A-Z_]|(?:vi|jest)\.(?:fn|spyOn))/i;

export const usesMock = (file: ChangedFile): boolean => MOCK.test(textOf(file));
