import { remembered } from "../../../text/remembered.js";

export interface Option {
  name: string;
  value?: string;
  /** It stands after an operand, where it may be a script's and not its interpreter's. */
  late?: boolean;
}

export interface Arguments {
  options: Option[];
  operands: string[];
  /** What follows `--`, or the operand at which parsing stopped. */
  rest: string[];
}

export interface Syntax {
  /** The options that take a value. */
  values: readonly string[];
  /** Long options have one dash (`-run`, `-pl`), so `-abc` is no cluster. */
  singleDash?: boolean;
  /** Stop at the first operand, as a launcher does. */
  stopsAtOperand?: boolean;
}

/** The tables list options and names in one string each, to stay readable. */
export function words(list = ""): readonly string[] {
  return split(list);
}

const split = remembered((list) => list.split(/\s+/).filter(Boolean));

export function parseArguments(args: string[], syntax: Syntax): Arguments {
  const options: Option[] = [];
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    if (word === "--") return { options, operands, rest: args.slice(at + 1) };
    if (!word.startsWith("-") || word === "-") {
      if (syntax.stopsAtOperand) return { options, operands, rest: args.slice(at) };
      operands.push(word);
      continue;
    }
    for (const option of optionsIn(word, syntax)) {
      const next = args[at + 1];
      if (option.value === undefined && syntax.values.includes(option.name) && next && !next.startsWith("-")) {
        option.value = next;
        at++;
      }
      options.push({ ...option, late: operands.length > 0 });
    }
  }
  return { options, operands, rest: [] };
}

function optionsIn(word: string, syntax: Syntax): Option[] {
  const equals = word.indexOf("=");
  const name = equals < 0 ? word : word.slice(0, equals);
  if (word.startsWith("--") || syntax.singleDash || syntax.values.includes(name)) {
    return [equals < 0 ? { name } : { name, value: word.slice(equals + 1) }];
  }
  const cluster: Option[] = [];
  for (let at = 1; at < word.length; at++) {
    const letter = `-${word[at]}`;
    if (syntax.values.includes(letter) && at + 1 < word.length) {
      return [...cluster, { name: letter, value: word.slice(at + 1) }];
    }
    cluster.push({ name: letter });
  }
  return cluster;
}

export function optionsNamed(parsed: Arguments, names: string | undefined): Option[] {
  const wanted = words(names);
  return parsed.options.filter((option) => wanted.includes(option.name));
}

export function hasOption(parsed: Arguments, names: string | undefined): boolean {
  return optionsNamed(parsed, names).some((option) => option.value !== "false");
}

export function hasLeadingOption(parsed: Arguments, names: string): boolean {
  return optionsNamed(parsed, names).some((option) => !option.late);
}

export function valuesOf(parsed: Arguments, names: string | undefined): string[] {
  return optionsNamed(parsed, names).flatMap((option) => option.value ?? []);
}
