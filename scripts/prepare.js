// pre-commit installs a hook with `npm install --global --install-links GIT_URL`. npm then builds the clone without
// its development dependencies. Without --install-links it would leave a dangling link, so that form is left to fail.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

const { npm_config_install_links: copiesLinks, npm_execpath: npm } = process.env;

if (copiesLinks === "true" && !existsSync("node_modules/esbuild")) {
  const here = ["--global=false", "--prefix", process.cwd()];
  execFileSync(process.execPath, [npm, "ci", ...here, "--include=dev", "--ignore-scripts"], { stdio: "inherit" });
}
