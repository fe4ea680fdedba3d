/** Which files can change the result of which check. */
import { type FileRole, languageOf, roleOf } from "../file-roles.js";
import { baseName, isWithin, means, packageOf, relativeTo, stemOf } from "../paths.js";
import type { Run } from "../runs/run.js";

/** Evidence that edits can make stale: a run, or an observation of the running program. */
export type Observation = Pick<
  Run,
  "order" | "cwd" | "kind" | "selection" | "languages" | "output" | "step" | "reportedAt" | "builtAt" | "script"
>;

const SIDE_FOLDER = /^(?:scripts?|examples?|bench(?:es|marks?)?|tools|docs?(?:-site)?|website|demos?|playground)\//;
const CHECK_CONFIG: Record<string, RegExp> = {
  lint: /eslint|prettier|biome|ruff|golangci|clippy|rustfmt|rubocop|flake8|stylelint|editorconfig|pre-commit/i,
  test: /jest|vitest|pytest|playwright|mocha|phpunit|\.c8rc|nycrc|coveragerc|rspec/i,
};

/** Linters of one sort of file. */
const READS_ONLY = new Map(
  Object.entries({
    buf: /\.proto$|buf\.ya?ml$/,
    helm: /\.(?:ya?ml|tpl)$/,
    yamllint: /\.ya?ml$/,
    actionlint: /\.github\/workflows\//,
    hadolint: /(?:Docker|Container)file/,
    markdownlint: /\.md$/,
    "markdownlint-cli2": /\.md$/,
    stylelint: /\.(?:s?css|sass|less|vue|svelte)$/,
    sqlfluff: /\.sql$/,
    terraform: /\.tf(?:vars)?$/,
    tofu: /\.tf(?:vars)?$/,
    tflint: /\.tf$/,
  }),
);

function inOtherPackage(path: string, seen: Observation, root: string): boolean {
  const own = packageOf(path);
  const here = relativeTo(root, seen.cwd);
  if (seen.selection.packages.length > 0 && own)
    return !seen.selection.packages.some(
      (name) => name.includes(baseName(own)) || baseName(own).includes(baseName(name)),
    );
  const places =
    seen.selection.paths.length > 0
      ? seen.selection.paths.map((selected) => packageOf(`${here}/${selected}`))
      : [packageOf(here)];
  if (own && places.every((place) => place !== undefined && place !== own)) return true;
  // `frontend/` and `backend/` beside each other are separate projects.
  return (
    seen.cwd !== root &&
    isWithin(root, seen.cwd) &&
    !own &&
    path.includes("/") &&
    path.split("/")[0] !== here.split("/")[0]
  );
}

/** Files that only people, other tools or a deployment read. */
const READ_BY_NO_CHECK =
  /^\.[\w-]+\/|(?:^|\/)(?:docs?|plans?|notes|helm|charts?|k8s|deploy(?:ments?)?|infra|[\w-]*tasks|githooks)\/|\.(?:example|sample|patch|diff)$|(?:^|\/)\.\w+ignore$/;
const SERVICE_SETTINGS =
  /(?:^|\/)\.?(?:knip|mkdocs|codecov|renovate|vercel|netlify|fly|render|railway|goreleaser|release-please\S*|lefthook|coderabbit|cliff)\.\w+$/;
const STYLE_SHEET = /\.(?:s?css|sass|less)$/;
const CONTAINER_FILE = /(?:Docker|Container)file|compose[\w.-]*\.ya?ml$/;
const BUILD_FILE = /(?:^|\/)(?:(?:GNU)?Makefile|Justfile|Taskfile\.ya?ml|mise\.toml)$|\.mk$/i;

function isOtherLanguage(path: string, { languages }: Observation): boolean {
  const language = languageOf(path);
  return (
    language !== undefined &&
    languages.length > 0 &&
    !languages.some((own) => own === language || own === "shell" || own === "other")
  );
}

/** Settings, schemas, SQL, templates and build files count unless they are known to be harmless. */
function settingsAffect(path: string, { kind, step }: Observation): boolean {
  const owner = Object.keys(CHECK_CONFIG).find((name) => CHECK_CONFIG[name]?.test(baseName(path)));
  if (owner) return owner === kind || kind === "check";
  if (SERVICE_SETTINGS.test(path)) return false;
  // A bundler's or framework's settings are no input of a linter or type checker.
  if (languageOf(path) !== undefined)
    return (kind !== "lint" && kind !== "typecheck") || !/\.conf(?:ig)?\.[cm]?[jt]s$/.test(path);
  const launcher = step?.words.join(" ") ?? "";
  if (CONTAINER_FILE.test(path)) return /\b(?:docker|podman)/.test(launcher);
  if (BUILD_FILE.test(path)) return step === undefined || /\b(?:g?make|just|task|mise)\b/.test(launcher);
  const isUnread = [READ_BY_NO_CHECK, SIDE_FOLDER].some((files) => files.test(path));
  return kind !== "lint" && kind !== "typecheck" && !isUnread;
}

/** Style sheets, scripts and the tests of a slower suite are no part of a run that shows no sign of them. */
function isOutsideSuite(path: string, { kind, output, step }: Observation): boolean {
  const suite = /(?:^|\/)(e2e|integration|cypress|playwright|acceptance)(?:[_-]?tests?)?\//.exec(path)?.[1];
  const isStyle = kind === "test" && STYLE_SHEET.test(path);
  const sign =
    suite ?? (isStyle ? "playwright|cypress|e2e|browser" : /\.sh$/.test(path) ? "\\.(?:sh|bats)\\b" : undefined);
  // A runner that collects every folder by itself, as pytest does, has run them without naming them.
  const collectsAll = suite !== undefined && !/\.go$|\.spec\.|\.cy\./.test(path);
  return (
    sign !== undefined &&
    step !== undefined &&
    !collectsAll &&
    !new RegExp(`${sign}|:(?:ci|all)\\b`, "i").test(`${step.text}\n${output}`)
  );
}

function codeAffects(path: string, role: FileRole, seen: Observation): boolean {
  const { kind, selection } = seen;
  const isSelected = selection.paths.some((selected) => means(selected, path));
  // A script's arguments come on top of the paths that it names itself.
  if ((kind === "typecheck" && STYLE_SHEET.test(path)) || (kind === "test" && /\.(?:d\.ts|pyi)$/.test(path)))
    return false;
  if (kind === "lint" || kind === "typecheck")
    return selection.paths.length === 0 || isSelected || seen.script !== undefined;
  if (!isSelected && isOutsideSuite(path, seen)) return false;
  if (role !== "test") return !SIDE_FOLDER.test(path) || isSelected || seen.output.includes(stemOf(path));
  // A helper in a test folder may be loaded by any test, but one test file is not loaded by another.
  const isTestFile = /[._-](?:test|spec)\.|(?:^|\/)test_|\.bats$/.test(path);
  const isRun =
    selection.paths.length === 0 || isSelected || selection.paths.some((selected) => path.includes(selected));
  return kind !== "build" && (isRun || !isTestFile);
}

/** Whether this file, named from the project's root, could change the result. */
export function couldAffect(path: string, seen: Observation, root: string): boolean {
  const onlyReads = seen.kind === "lint" ? READS_ONLY.get(seen.step?.program ?? "") : undefined;
  if (onlyReads) return onlyReads.test(path);
  const role = roleOf(path);
  if (/^(?:docs|meta|ci|generated|asset)$/.test(role) || /^\.[\w-]+\//.test(path)) return false;
  if (isOtherLanguage(path, seen) || inOtherPackage(path, seen, root)) return false;
  if (role === "manifest" || role === "lockfile") return seen.kind !== "lint";
  const isCode = languageOf(path) !== undefined && role !== "config" && role !== "data";
  if (isCode) return codeAffects(path, role, seen);
  return (
    seen.selection.paths.some((selected) => means(selected, path) && path.endsWith(baseName(selected))) ||
    settingsAffect(path, seen)
  );
}
