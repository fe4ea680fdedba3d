import { readFileSync, realpathSync } from "node:fs";
import { InputError } from "../../input-error.js";
import { object, parseJson } from "../../text/json.js";
import { orAbsent } from "./disk.js";
import { resolveCommit } from "./history.js";
import type { Git } from "./safe-git.js";

/** Under GitHub's `pull_request_target` event, the default checkout is the base branch and not the pull request. */
export async function refuseWrongCheckout(git: Git, root: string, env: NodeJS.ProcessEnv): Promise<void> {
  const { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: eventFile = "", GITHUB_WORKSPACE: workspace = root } = env;
  if (name !== "pull_request_target") return;
  if (!realpathSync(root).startsWith(orAbsent(() => realpathSync(workspace)) ?? "")) return;
  const event = object(parseJson(orAbsent(() => readFileSync(eventFile, "utf8")) ?? ""));
  const tip = await resolveCommit(git, String(object(object(event.pull_request).head).sha));
  if (tip && (await git.attempt("merge-base", "HEAD", tip))?.trim() === tip) return;
  throw new InputError(
    "pull_request_target",
    "this event checks out the base branch, so HEAD is not the pull request",
    "run the workflow on the pull_request event instead",
  );
}
