import { oneLine } from "../text/inert.js";
import { maskSecrets } from "../text/secrets.js";

/** One line on standard error. The message may quote untrusted text. */
export function complain(message: string): void {
  process.stderr.write(`claim-audit: ${oneLine(maskSecrets(message))}\n`);
}
