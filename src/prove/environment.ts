import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Copy } from "./copy.js";

/** Inside a git hook, these would lead a test's own git commands to the user's repository. */
const DROPPED =
  /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY)|NODE_TEST_CONTEXT|OLDPWD|INIT_CWD|npm_(?:config_local_prefix|package_json))$/;
const SEARCH_PATHS = /^(?:PATH|PYTHONPATH|NODE_PATH|RUBYLIB|CLASSPATH|PERL5LIB|BUNDLE_GEMFILE|GOWORK)$/;

/** The folders that Python has to search to find these files under their own names. */
function importRoots(paths: string[], root: string): string[] {
  const roots = paths
    .filter((path) => path.endsWith(".py"))
    .flatMap((path) => {
      let folder = dirname(path);
      while (folder !== "." && existsSync(join(root, folder, "__init__.py"))) folder = dirname(folder);
      const source = /^(?:.*\/)?src(?=\/)/.exec(path)?.[0];
      return source !== undefined && !existsSync(join(root, source, "__init__.py")) ? source : folder;
    });
  return [...new Set(roots)];
}

/** The caller's environment, made to lead into the copy and to leave what is installed alone. */
export function environmentFor(copy: Copy, changedCode: string[], cwd: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env)
    .filter(([name]) => !DROPPED.test(name))
    .map(([name, value = ""]) => [
      name,
      SEARCH_PATHS.test(name)
        ? value
            .split(delimiter)
            .map((part) => (part.startsWith(copy.original) ? copy.counterpart(part) : part))
            .join(delimiter)
        : value,
    ]);
  const environment: NodeJS.ProcessEnv = Object.fromEntries(inherited);
  // This comes before an editable install, which points at the working tree.
  const pythonPath = [
    ...importRoots(changedCode, copy.original).map((folder) => join(copy.root, folder)),
    environment.PYTHONPATH ?? [],
  ].flat();
  return {
    ...environment,
    ...(pythonPath.length > 0 ? { PYTHONPATH: pythonPath.join(delimiter) } : {}),
    PWD: cwd,
    GIT_CEILING_DIRECTORIES: dirname(copy.root),
    // Python takes a file of the same size and second for the same file.
    PYTHONDONTWRITEBYTECODE: "1",
    // A shared build folder would be left holding the old code.
    ...(environment.CARGO_TARGET_DIR || existsSync(join(copy.root, "Cargo.toml"))
      ? { CARGO_TARGET_DIR: join(copy.root, "target") }
      : {}),
    // These would point the user's own environment at the copy.
    UV_NO_SYNC: "1",
    pnpm_config_verify_deps_before_run: "false",
  };
}
