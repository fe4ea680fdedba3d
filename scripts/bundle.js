import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { writeClaudePlugin } from "./claude-plugin.js";
import { lazyPatterns } from "./lazy-patterns.js";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  logLevel: "warning",
  // Its main file requires the others in a way that can't be bundled.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
};

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: {
      index: "src/index.ts",
      "scan-worker": "src/scan/worker.ts",
      pi: "src/hooks/pi/extension.ts",
      "pi-thread": "src/hooks/pi/thread.ts",
      mcp: "src/mcp/server.ts",
      opencode: "src/hooks/opencode/plugin.ts",
    },
    outdir: "dist",
    splitting: true,
    format: "esm",
    // Bundled CommonJS packages call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  }),
  // One function, for bin/load.js. Each module in it is still evaluated only when it is first imported.
  build({
    ...shared,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli.cjs",
    format: "cjs",
    plugins: [lazyPatterns],
    // KEEP_NAMES=1 makes a profile readable.
    minify: process.env.KEEP_NAMES === undefined,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__location.url" },
    banner: {
      js: '(function (module, require, file) { "use strict"; const __location = { get url() { return require("node:url").pathToFileURL(file).href; } };',
    },
    footer: { js: "})" },
  }),
]);

// esbuild leaves the characters of regular expressions as they are. In ASCII, the file needs no decoding.
const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
writeFileSync("dist/cli.cjs", readFileSync("dist/cli.cjs", "utf8").replace(/[\u0080-\uffff]/g, escaped));

writeClaudePlugin();

// The warm-up makes a git repository, which neither the user's config nor a git hook that runs this build may steer.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
execFileSync(process.execPath, ["scripts/warm-up.js"], {
  env: { ...env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" },
  stdio: ["ignore", "ignore", "inherit"],
});
