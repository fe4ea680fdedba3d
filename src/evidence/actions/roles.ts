import type { ToolEvent } from "../../model/events.js";
import { LOOPBACK } from "../loopback.js";
import { recogniseCommand } from "../runners/index.js";
import { isOpaque, onlyReads } from "../shell/programs.js";
import { gitArguments, type Step } from "../shell/step.js";
import { actsOutside, CHANGES_DATA, isBookkeeping, isFileSearch, isPageTool, isReadTool } from "../tool-names.js";
import type { Role } from "./action.js";

const TASK = "(?:npm|pnpm|yarn|bun|make|just|task|mise|rake)(?: run)?";

/** The commands that have each role. Every pattern is matched from the start of the command's words. */
const COMMANDS: [Role, string[]][] = [
  [
    "commit",
    [
      "git (?:commit(?!-)|(?:cherry-pick|revert|am)(?! --abort)|(?:merge|rebase) --continue)",
      "jj (?:commit|describe|new)|gt (?:create|modify)|(?:hg|sl) commit|(?:npm|pnpm) version (?!.*--no-git)\\w",
    ],
  ],
  ["push", ["git push(?!.* (?:-n|-d|--delete)(?: |$))", "jj git push|gt (?:submit|ss)|(?:hg|sl) push"]],
  ["pull_request", ["gh pr (?:create|new)|glab mr (?:create|new)|hub pull-request|gt (?:submit|ss)"]],
  ["merge", ["git (?:merge(?! --abort|-)|pull)", "(?:gh pr|glab mr) merge", String.raw`gh api .*/pulls/\d+/merge`]],
  ["tag", ["git tag (?!-l|--list|-d|--sort|--contains|--points-at)", "gh release create", "(?:npm|pnpm) version "]],
  ["branch", ["git (?:checkout .*-[bB]|switch .*-[cC]|worktree add|branch (?:-[mM] )?[^-])"]],
  ["rebase", ["git (?:rebase(?! --abort)|pull.* (?:--rebase|-r))"]],
  [
    "deploy",
    [
      "helm (?:upgrade|install)|kubectl (?:apply|set image|rollout restart)",
      "(?:terraform|tofu) apply|pulumi up|railway up|vercel(?: --prod|$)|git push (?:heroku|dokku)",
      "(?:npm|pnpm|yarn|bun|cargo|uv|poetry|changeset|vsce|ovsx|jsr|deno|lerna|hatch|flit) (?:\\S+ ){0,3}?publish(?: |$)",
      "twine upload|(?:gem|docker|podman|crane|dotnet nuget) push|docker buildx .*--push",
      "gh release create|goreleaser release",
      "ssh .*(?:compose up|systemctl (?:restart|reload)|pm2 (?:restart|reload))",
      String.raw`(?!git|gh|grep|rg|cat|echo|ls|cd|mkdir|kubectl)\S+(?: \S+){0,3} deploy(?: |$|:)`,
      String.raw`(?:(?:ba)?sh )?\S*(?:deploy|release|publish)[\w-]*\.\w+`,
      `${TASK} (?:deploy|release|publish)`,
    ],
  ],
  [
    "operation",
    [
      String.raw`(?:aws s3|gsutil) (?:rm|mv|rb|mb)\b|aws \S+ (?:create|delete|put|update|terminate|modify|stop|start)-`,
      String.raw`(?:gcloud|az)(?: [a-z-]+){1,4} (?:create|delete|update)\b`,
      String.raw`kubectl (?:delete|scale|patch|create|drain|rollout undo)\b|helm (?:uninstall|rollback)\b`,
      "(?:terraform|pulumi) destroy|npm (?:unpublish|deprecate)",
      String.raw`alembic (?:up|down)grade|(?:\S*/)?(?:rails|rake) db:(?:migrate|rollback|drop|reset)(?: |$)`,
      String.raw`(?:python\S* )?\S*manage\.py migrate|php artisan migrate(?: |$)|mix ecto\.migrate`,
      "prisma (?:migrate (?:dev|reset)|db push)|knex migrate:(?:latest|up|down|rollback)|flyway migrate",
      `(?:diesel migration|sqlx migrate) run|dotnet ef database update|${TASK} (?:db[:-])?migrate(?: |$)`,
    ],
  ],
  [
    "write",
    [
      "(?:gh|glab) (?:issue|pr|mr|label|gist|workflow) (?:comment|note|close|reopen|edit|update|create|review|merge|ready|run|delete)",
      "(?:gh|glab) api .*(?:(?:-X|--method) ?(?:POST|PATCH|PUT|DELETE)|mutation)|gh api (?!graphql|.*GET).* -[fF] ",
      `curl(?!.*(?:${LOOPBACK.source})) .*(?:(?:-X|--request) ?(?:POST|PUT|PATCH|DELETE)| -[dFT] | --data| --json )`,
      "(?:bd|br|jira|linear|tea)(?: issues?)? (?:close|create|update|comment|move|assign|edit)",
      "(?:aws s3|gsutil) (?:cp|sync)|(?:mail|sendmail) ",
    ],
  ],
  [
    "request",
    [
      "(?:curl|wget|https?|xh|grpcurl|httpie)(?: |$)",
      String.raw`(?:node|python[\d.]*|bun|deno|playwright|agent-browser) .*https?://`,
    ],
  ],
  [
    "status",
    [
      "kubectl (?:get|rollout status|describe)|helm (?:status|list|test|history)",
      "(?:npm|pnpm|yarn) (?:view|info|show|dist-tag ls)|pip index|cargo (?:search|info)",
      "gh (?:release (?:view|list)|run (?:view|watch|list))",
      String.raw`(?!git )\S+(?: \S+){0,2} (?:status|inspect|describe\S*|deployments|releases)\b|\S*(?:smoke|health)`,
    ],
  ],
  ["forge", [String.raw`(?:gh|glab|hub|tea|gt) |curl .*api\.github\.com`]],
];

const TOOLS: [Role, RegExp][] = [
  ["commit", /(?:git|create)_?commit$|push_?files|create_or_update_file|report_progress/i],
  ["push", /git_?push|push_?files|create_or_update_file|report_progress/i],
  ["pull_request", /(?:create|open|make)_?(?:pull_?request|merge_?request|pr)$/i],
  ["merge", /merge_?(?:pull_?request|merge_?request|pr)$/i],
  ["branch", /create_?branch|EnterWorktree/i],
  ["request", /fetch|browser|navigate|playwright|puppeteer|chrome|preview|http|web_?search/i],
  ["forge", /git(?:hub|lab|ea)|pull_?request|merge_?request/i],
];

let commandPatterns: [Role, RegExp][] | undefined;

/** It only says what it would do. */
export const isRehearsal = (request: string): boolean =>
  /--dry-?run|--help|--plan\b|--pretend|--create-only/.test(request);

/** A command's words, with the options that may stand before its subcommand dropped or moved to the end. */
export function requestOf(step: Step): string {
  const git = gitArguments(step);
  if (git) return ["git", ...git].join(" ");
  return step.argv
    .join(" ")
    .replace(
      /^(kubectl|helm|terraform|docker|aws|gh)((?: (?:--?[\w-]+=\S+|(?:-[nR]|--(?:namespace|\S*context|kubeconfig|profile|region|repo)) \S+))+)(.*)/s,
      "$1$3$2",
    );
}

function onlyLooks(step: Step): boolean {
  return (
    (onlyReads(step) && !(step.program === "sed" && step.argv.some((word) => word.startsWith("-i")))) ||
    step.argv.some((word) => /^--(?:version|help)$/.test(word)) ||
    /^(?:command|hash|kill|pkill|killall|read|trap|:|)$/.test(step.program)
  );
}

function changesData(step: Step): boolean {
  return (
    /^(?:psql|mysql|mariadb|sqlcmd)$/.test(step.program) &&
    [...step.argv, step.input ?? ""].some((text) => CHANGES_DATA.test(text))
  );
}

/** `isCheck` says that it was run as a check, as opposed to a commit whose hooks ran some. */
export function rolesOfStep(step: Step, request: string, isCheck: boolean): Role[] {
  if (!isCheck && step.program !== "git" && onlyLooks(step)) return ["read"];
  commandPatterns ??= COMMANDS.map(([role, patterns]) => [role, new RegExp(`^(?:${patterns.join("|")})`, "s")]);
  // A commit message may mention any option.
  const isReal = !isRehearsal(step.argv.filter((word) => !/\s/.test(word)).join(" "));
  const text = `${request}${/^(?:node|python)/.test(request) ? ` ${step.input ?? ""}` : ""}`;
  const roles = isReal ? commandPatterns.filter(([, pattern]) => pattern.test(text)).map(([role]) => role) : [];
  if (isReal && changesData(step)) roles.push("operation");
  if (isCheck) return [...roles, "check"];
  if (roles.length === 0 && (onlyLooks(step) || recogniseCommand(step.words)?.inert)) return ["read"];
  return isReal && isOpaque(step) ? [...roles, "unknown"] : roles;
}

export function rolesOfTool({ name, input, readsFile }: ToolEvent): Role[] {
  if (readsFile !== undefined || isFileSearch(name) || isBookkeeping(name)) return ["read"];
  const roles = TOOLS.filter(([, pattern]) => pattern.test(name)).map(([role]) => role);
  if (actsOutside(name, input)) roles.push("write");
  if (/^mcp.*(?:deploy|publish|release)/.test(name)) roles.push(isReadTool(name) ? "status" : "deploy");
  return roles.length > 0 || isPageTool(name) ? roles : ["unknown"];
}
