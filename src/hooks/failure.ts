import { oneLine } from "../text/inert.js";
import { maskSecrets } from "../text/secrets.js";

/** A hook that failed in silence would be taken for one that found nothing. */
export function failureNotice(error: unknown): string {
  const cause = error instanceof Error ? error.message : String(error);
  return `claim-audit could not audit this turn: ${oneLine(maskSecrets(cause))}`;
}
