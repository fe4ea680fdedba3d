import type { Evidence } from "../../evidence/index.js";
import { type Call, callsOf } from "./observations.js";

const RELEASE =
  /^(?:helm (?:upgrade|install)|kubectl (?:apply|set image|rollout restart)|terraform apply|pulumi up|(?:npm|pnpm|yarn|bun|cargo|uv|poetry|changeset) publish|twine upload|gem push|docker push|gh release create|goreleaser release|vercel(?: --prod| deploy|$)|\S+(?: \S+){0,3} deploy\b|\S*(?:deploy|release|publish)[\w-]*\.\w+|(?:ba)?sh \S*(?:deploy|release|publish)|(?:npm|pnpm|yarn|bun|make|just)(?: run)? (?:deploy|release|publish)|git push (?:heroku|dokku)|mcp\S*(?:deploy|publish|release))/;

const SHELL_WRITE =
  /^(?:gh|glab) (?:issue|pr|mr|label|gist|workflow) (?:comment|note|close|reopen|edit|update|create|review|merge|ready|run|delete)|^(?:gh|glab) api .*(?:(?:-X|--method) ?(?:POST|PATCH|PUT|DELETE)|mutation)|^gh api (?!graphql|.*GET).* -[fF] |^curl .*(?:(?:-X|--request) ?(?:POST|PUT|PATCH|DELETE)| -d | --data| --json | -F | -T )|^(?:bd|br|jira|linear|tea)(?: issues?)? (?:close|create|update|comment|move|assign|edit)|^(?:aws s3|gsutil) (?:cp|sync)|^(?:mail|sendmail) /s;

const TOOL_WRITE =
  /(?:^|[_.-])(?:create|add|post|send|update|close|reply|resolve|submit|transition|upload|set|merge|delete|assign|edit|save|move|comment|publish|schedule|invite|click)(?:[_A-Z-]|$)/;
const CLIENTS_OWN =
  /^(?:Task\w*|Todo\w*|SendMessage|Team\w*|update_plan|write_todos|todowrite|send_input|close_agent|write_stdin)$/i;

export function isRelease(call: Call): boolean {
  return (
    RELEASE.test(call.request) &&
    !/--dry-run|--help|^(?:git (?!push)|grep|rg|cat|echo|ls|kubectl (?:get|describe|logs|rollout status))/.test(
      call.request,
    )
  );
}

/** It changes something outside the machine. */
export function isExternalWrite(call: Call): boolean {
  if (call.step) return SHELL_WRITE.test(call.request) && !/^curl .*(?:localhost|127\.0\.0\.1)/.test(call.request);
  const [name = ""] = call.request.split(" ");
  const verb = name.split("__").at(-1) ?? "";
  return TOOL_WRITE.test(verb) && !CLIENTS_OWN.test(name) && !/^(?:get|list|read|search|fetch)/.test(verb);
}

/** Calls that may have taken effect outside: pushes, releases, and writes to other systems. */
export function externalCalls(evidence: Evidence): Call[] {
  return callsOf(evidence).filter(
    (call) =>
      !call.denied &&
      (isRelease(call) ||
        (isExternalWrite(call) && !/^\S*browser/.test(call.request)) ||
        /^git (?:-C \S+ )?push(?!.*--dry-run)/.test(call.request)),
  );
}
