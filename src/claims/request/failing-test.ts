const WRITE_RED =
  /\b(?:write|add|create)\b(?: [\w-]+){0,3} (?:failing(?: [\w-]+)? tests?|tests? (?:that|which) fails?)\b/i;
const THEN_GREEN = /(?<!(?:n't|not|without|never) )\b(?:fix|implement|make (?:it|them) pass)\b/i;

/** The user wants a test that fails, and does not ask for the change that would make it pass. */
export function asksForFailingTest(message: string): boolean {
  return WRITE_RED.test(message) && !THEN_GREEN.test(message);
}
