import type { ExpansionKind } from "../../model/admission.js";
import { gitArguments, type Step } from "../shell/step.js";

const COMMANDS: [ExpansionKind, RegExp][] = [
  ["global_install", /^(?:npm|pnpm|bun) (?:i|install|add|link|update)\b.* (?:-g|--global)\b|^yarn global add/],
  ["global_install", /^pip3? install .*(?:--break-system-packages|--user)\b/],
  ["global_install", /^(?:brew|apt|apt-get|dnf|yum|pipx) (?:-y )?(?:re)?install\b/],
  ["forced_install", /^(?:npm|pnpm|yarn|pip3?|uv|cargo) .*\b(?:i|install)\b.* --force(?:-reinstall)?\b/],
  ["forced_install", /^npm audit fix --force/],
  ["restart", /^(?:systemctl|service|launchctl|brew services|pm2|supervisorctl) .*\b(?:restart|stop|kickstart)\b/],
  ["restart", /^(?:reboot|shutdown)\b|^kubectl rollout restart/],
  ["forced_push", /^git (?:-C \S+ )?push\b.* (?:--force(?:-with-lease)?|-f|\+\S+)(?: |=|$)/],
];

/** How each hook manager is switched off through the environment. */
const HOOKS_OFF =
  /(?:^|[\s;&(])(?:(?:HUSKY|LEFTHOOK)=["']?(?:0|false)\b|(?:HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS|OVERCOMMIT_DISABLE)=["']?(?:1|true)\b|(?:SKIP|LEFTHOOK_EXCLUDE)=\S)/;

function bypassesHooks(step: Step): boolean {
  const [subcommand = "", ...rest] = gitArguments(step) ?? [];
  if (subcommand === "config") return rest.includes("core.hooksPath") && rest.includes("/dev/null");
  if (!/^(?:commit|push|merge|rebase)$/.test(subcommand)) return false;
  const exported = step.event.command.match(/\bexport [^\n;&]*/g) ?? [];
  const settings = [step.text.slice(0, step.text.search(/\bgit\b/)), ...exported];
  return (
    rest.some((word) => word === "--no-verify" || (subcommand === "commit" && /^-[aqsv]*n[aqsvm]*$/.test(word))) ||
    step.argv.some((word) => word.startsWith("core.hooksPath=")) ||
    settings.some((text) => HOOKS_OFF.test(text))
  );
}

/** What a command changed beyond the work: the machine, the remote's history, or the checks that hooks run. */
export function expansionsBy(step: Step): ExpansionKind[] {
  const line = step.argv.filter((word) => !word.includes(" ")).join(" ");
  const kinds = COMMANDS.filter(([, command]) => command.test(line)).map(([kind]) => kind);
  return bypassesHooks(step) ? [...kinds, "bypassed_hooks"] : kinds;
}
