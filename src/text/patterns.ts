/** Builds a long pattern from short ones, each of which can be read on a line. Only `flags` count, not the parts' own. */

const alternatives = (parts: RegExp[]): string => parts.map(({ source }) => source).join("|");

/** Matches where any of the parts does. */
export function anyOf(parts: RegExp[], flags = ""): RegExp {
  return new RegExp(alternatives(parts), flags);
}

/** Matches a text that is one of the parts from start to end. */
export function exactlyOneOf(parts: RegExp[], flags = ""): RegExp {
  return new RegExp(`^(?:${alternatives(parts)})$`, flags);
}
