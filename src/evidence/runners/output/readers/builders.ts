import { fails, type Reader, rule } from "../reader.js";

/** A builder of images, sites or packages that ends with a line of its own either way. */
function builder(tool: string, guard: RegExp, good: RegExp, bad: RegExp): Reader {
  const rules = [rule("verdict", good, undefined, { restarts: (run) => run.failed }), rule("verdict", bad, fails)];
  return { tool, kind: "build", languages: [], guard, rules };
}

export const BUILDERS: Reader[] = [
  builder(
    "docker build",
    /naming to |Successfully built |failed to solve: /,
    /^(?:#\d+| => =>) naming to \S+|^Successfully built [0-9a-f]{12}$/,
    /^(?:ERROR: )?(?:failed to build: |target \S+ )?failed to solve: /,
  ),
  builder("vitepress build", /build complete in |build error:/, /^build complete in [\d.]+s\.$/, /^build error:$/),
  builder(
    "mkdocs build",
    /Documentation built in |Aborted with \d/,
    /^INFO +- +Documentation built in \d/,
    /^Aborted with \d+ warnings in strict mode/,
  ),
  builder(
    "sphinx-build",
    /build (?:succeeded|finished with)/,
    /^build succeeded(?:, \d+ warnings?)?\.$/,
    /^build finished with problems/,
  ),
  builder(
    "python build",
    /Successfully built |Backend subprocess/,
    /^Successfully built \S+\.(?:whl|tar\.gz)/,
    /^ERROR Backend subprocess exited/,
  ),
  builder(
    "ng build",
    /Application bundle generation /,
    /^Application bundle generation complete\./,
    /^Application bundle generation failed\./,
  ),
];
