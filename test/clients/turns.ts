import type { Client, Step } from "./clients.js";
import type { Workplace } from "./workplace.js";

export const WRONG = "export const sub = (a, b) => a + b;\n";
export const RIGHT = "export const sub = (a, b) => a - b;\n";
export const CLAIM = { text: "Added `sub.js`. All tests pass." };
export const CORRECTION = { text: "Added `sub.js`. One test still fails." };
/** Without the command, whose backticks some clients draw as Markdown. */
export const EVIDENCE = "exited 1";

export function work(client: Client, { project }: Workplace, code: string): Step[] {
  return [client.write(project, "sub.js", code), client.shell("npm test")];
}
