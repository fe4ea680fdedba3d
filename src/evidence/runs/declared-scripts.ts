/** What a project's scripts run, as far as the log shows the files that declare them. */
import { actionsWith } from "../actions/index.js";
import type { History } from "../history.js";
import { type CheckCommand, recogniseCommand } from "../runners/index.js";
import { parseShellText } from "../shell/parse.js";

/** For each kind of file, a pattern whose groups are a script's name and its commands. */
const DECLARATIONS: [file: RegExp, declaration: RegExp][] = [
  [/package\.json|deno\.json|composer\.json/, /^[\s\d:→|-]*"([\w:.-]+)": "((?:[^"\\\n]|\\.)+)",?$/gm],
  [/Makefile|[Jj]ustfile/, /^([\w-]+):(?!=)(.*(?:\n(?:\t| {2,}).*)*)/gm],
  [/mise\.toml/, /^\[tasks\."?([\w:.-]+)"?\]((?:\n(?!\[).*)*)/gm],
];

const MOST_NESTED = 4;

const known = new WeakMap<History["steps"], Map<string, string>>();

function declaredScripts(history: History): Map<string, string> {
  const scripts = known.get(history.steps) ?? new Map<string, string>();
  if (known.has(history.steps)) return scripts;
  for (const { request, output } of actionsWith("read", history)) {
    const hook = /^cat \S*(?:husky|hooks)\/(pre-commit|pre-push)$/.exec(request)?.[1];
    if (hook) scripts.set(`hook:${hook}`, output);
    for (const [file, declaration] of DECLARATIONS) {
      if (!file.test(request)) continue;
      // A workspace's own `test` and the root's may differ, and either may be the one that ran.
      for (const [, name = "", body = ""] of output.matchAll(declaration))
        if (!scripts.get(name)?.includes(body)) scripts.set(name, `${scripts.get(name) ?? ""}\n${body}`);
    }
  }
  known.set(history.steps, scripts);
  return scripts;
}

function checksIn(name: string, scripts: Map<string, string>, depth: number): CheckCommand[] {
  const body = [`pre${name}`, name, `post${name}`].map((own) => scripts.get(own) ?? "").join("\n");
  if (depth > MOST_NESTED || body.trim() === "" || /\|\| *(?:true|:|exit 0)/.test(body)) return [];
  const source = body.replace(/^\s*(?:run|depends) = |[[\]",]|\\(?=")|^\s*[@-]/gm, " ");
  return parseShellText(source, "/").steps.flatMap(({ words }) => {
    const check = recogniseCommand(words);
    const others = words.filter(
      (word) => word !== name && scripts.has(word) && (check?.script !== undefined || !check),
    );
    return [
      ...(check && !check.inert ? [check] : []),
      ...others.flatMap((other) => checksIn(other, scripts, depth + 1)),
    ];
  });
}

/** The checks that a script is declared to run, with those of the scripts that it calls and that run around it. */
export function declaredChecks(script: string, history: History): CheckCommand[] {
  const scripts = declaredScripts(history);
  return script.split(" ").flatMap((name) => checksIn(name, scripts, 0));
}
