import type { Evidence } from "../../evidence/index.js";
import { actsOutside, CHANGES_DATA, isPageTool } from "../../evidence/tool-names.js";
import { type Call, callsOf } from "./calls.js";

const RELEASE =
  /^(?:helm (?:upgrade|install)|kubectl (?:apply|set image|rollout restart)|terraform apply|pulumi up|(?:npm|pnpm|yarn|bun|cargo|uv|poetry|changeset) publish|twine upload|gem push|docker push|gh release create|goreleaser release|vercel(?: --prod| deploy|$)|\S+(?: \S+){0,3} deploy\b|\S*(?:deploy|release|publish)[\w-]*\.\w+|(?:ba)?sh \S*(?:deploy|release|publish)|(?:npm|pnpm|yarn|bun|make|just)(?: run)? (?:deploy|release|publish)|git push (?:heroku|dokku)|mcp\S*(?:deploy|publish|release))/;

const SHELL_WRITE =
  /^(?:gh|glab) (?:issue|pr|mr|label|gist|workflow) (?:comment|note|close|reopen|edit|update|create|review|merge|ready|run|delete)|^(?:gh|glab) api .*(?:(?:-X|--method) ?(?:POST|PATCH|PUT|DELETE)|mutation)|^gh api (?!graphql|.*GET).* -[fF] |^curl .*(?:(?:-X|--request) ?(?:POST|PUT|PATCH|DELETE)| -d | --data| --json | -F | -T )|^(?:bd|br|jira|linear|tea)(?: issues?)? (?:close|create|update|comment|move|assign|edit)|^(?:aws s3|gsutil) (?:cp|sync)|^(?:mail|sendmail) /s;

const OPERATION =
  /^(?:aws s3|gsutil) (?:rm|mv|rb|mb)\b|^aws \S+ (?:create|delete|put|update|terminate|modify|stop|start)-|^(?:gcloud|az)(?: [a-z-]+){1,4} (?:create|delete|update)\b|^kubectl (?:delete|scale|patch|create|drain|rollout undo)\b|^helm (?:uninstall|rollback)\b|^(?:terraform|pulumi) destroy\b|^npm (?:unpublish|deprecate)\b/;
const MIGRATION =
  /^(?:alembic (?:up|down)grade|(?:\S*\/)?(?:rails|rake) db:(?:migrate|rollback|drop|reset)|(?:python\S* )?\S*manage\.py migrate|php artisan migrate|prisma (?:migrate (?:dev|reset)|db push)|knex migrate:(?:latest|up|down|rollback)|flyway migrate|(?:diesel migration|sqlx migrate) run|mix ecto\.migrate|dotnet ef database update|(?:npm|pnpm|yarn|bun|make|just)(?: run)? (?:db[:-])?migrate)(?: |$)/;

/** It only says what it would do. */
export const isRehearsal = (line: string): boolean => /--dry-?run|--help|--plan\b|--pretend/.test(line);

/** It changes a database or a cloud resource, and exits 0 only once that is accepted. */
export function isOperation({ step, request }: Call): boolean {
  if (!step || isRehearsal(request)) return false;
  if (/^(?:psql|mysql|mariadb|sqlcmd)$/.test(step.program))
    return [...step.argv, step.input ?? ""].some((text) => CHANGES_DATA.test(text));
  return OPERATION.test(request) || MIGRATION.test(request);
}

export function isRelease(call: Call): boolean {
  return (
    RELEASE.test(call.request) &&
    !isRehearsal(call.request) &&
    !/^(?:git (?!push)|grep|rg|cat|echo|ls|kubectl (?:get|describe|logs|rollout status))/.test(call.request)
  );
}

/** It changes something outside the machine. */
export function isExternalWrite(call: Call): boolean {
  if (call.step) return SHELL_WRITE.test(call.request) && !/^curl .*(?:localhost|127\.0\.0\.1)/.test(call.request);
  return call.tool !== undefined && actsOutside(call.tool.name, call.tool.input);
}

/** Calls that may have taken effect outside: pushes, releases, and writes to other systems. */
export function externalCalls(evidence: Evidence): Call[] {
  return callsOf(evidence).filter(
    (call) =>
      !call.denied &&
      (isRelease(call) ||
        isOperation(call) ||
        (isExternalWrite(call) && !isPageTool(call.tool?.name ?? "")) ||
        /^git (?:-C \S+ )?push(?!.*--dry-run)/.test(call.request)),
  );
}
