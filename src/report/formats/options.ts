import type { Report } from "../../model/report.js";

export interface TerminalStyle {
  colour: boolean;
  width: number;
}

export interface RenderOptions extends TerminalStyle {
  verbose?: boolean;
  /** The text of a mustache template, in place of the delivery note's own. */
  template?: string;
}

export type Renderer = (report: Report, options: RenderOptions) => string | Promise<string>;

const PIPED_WIDTH = 80;

/** As in Node itself, FORCE_COLOR outranks NO_COLOR. */
export function terminalStyle(
  stream: { isTTY?: boolean; columns?: number },
  env: Record<string, string | undefined>,
): TerminalStyle {
  const colour = env.FORCE_COLOR
    ? !["0", "false"].includes(env.FORCE_COLOR)
    : stream.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
  return { colour, width: (stream.isTTY && stream.columns) || PIPED_WIDTH };
}
