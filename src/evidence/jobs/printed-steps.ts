/** The steps that a job announces in its own output. */

export interface PrintedStep {
  name: string;
  status: "done" | "failed" | "not_reached";
  /** Such as "step 4 of 5". */
  place?: string;
  output: string;
}

interface Marker {
  name: string;
  line: number;
  number?: number;
  total?: number;
}

/** More than this many are a progress counter, such as a compiler's or a test runner's. */
const MOST_STEPS = 40;
const NUMBERED = [
  /^[^\w[(]{0,8}[[(](?:step )?(?<number>\d+) ?(?:\/|of) ?(?<total>\d+)[\])][ :.-]*(?<name>.+)/i,
  /^\W{0,8}(?:step|stage|phase) (?<number>\d+)(?: ?(?:\/|of) ?(?<total>\d+))?[ :.)\]—–-]+(?<name>.+)/i,
];
/** Headings and CI groups, then the lines of `make --trace`, Gradle, Ansible and `set -x`. */
const UNNUMBERED = [
  /^(?:==>|-->|>>>|▶|::group::|##\[group\]) *(?<name>.+)|^={3,} (?<title>[^=]+) ={3}$/,
  /^\S+:\d+: (?:update )?target '(?<name>[^']+)'/,
  /^> Task (?<name>:\S+)|^TASK \[(?<title>.+)\]/,
  /^\+ (?!echo |set |export |cd |exit|trap |\[|\S+@\d|\S+ [\d.]+$|\w+=\S*$)(?<name>[\w./].*)/,
];

/** The added lines of a diff look like a shell's trace. Its heading may be cut off, and then a changed line shows it. */
const HOLDS_DIFF = /^[ \t]*(?:@@ |\+\+\+ |[-+] (?:expected|actual|received))|^- .*\n\+ /im;

function markers(lines: string[], patterns: RegExp[]): Marker[] {
  return lines.flatMap((text, line) => {
    const found = patterns.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
    const name = (found?.name ?? found?.title)?.replace(/^\W+ |(?: FAILED|[ .…:=*-])+$/g, "");
    if (!found || !name || name.includes("›")) return [];
    return { name, line, number: Number(found.number), total: found.total ? Number(found.total) : undefined };
  });
}

/** A job stops at the step that fails, so that is the last one that it announced. */
function endingInFailure(found: Marker[], lines: string[]): PrintedStep[] {
  return found.map(({ name, line, number, total }, index) => ({
    name,
    status: index === found.length - 1 ? "failed" : "done",
    place: total ? `step ${number} of ${total}` : undefined,
    output: lines.slice(line + 1, found[index + 1]?.line).join("\n"),
  }));
}

function notReached(last: number, total = last): PrintedStep[] {
  const name = total === last + 1 ? `step ${total} of ${total}` : `steps ${last + 1} to ${total} of ${total}`;
  return total > last ? [{ name, status: "not_reached", output: "" }] : [];
}

function numberedSteps(lines: string[]): PrintedStep[] {
  const all = markers(lines, NUMBERED).filter(({ total = 0 }) => total <= MOST_STEPS);
  // A step may run a tool that counts steps of its own. The outermost count is the first that is still open.
  const isOpen = ({ total }: Marker): boolean => !all.some((own) => own.total === total && own.number === total);
  const total = (all.slice(0, MOST_STEPS).find(isOpen) ?? all.at(-1))?.total;
  const own = all.filter((marker) => marker.total === total);
  const start = own.findLastIndex(({ number = 0 }, index) => number < (own[index - 1]?.number ?? Infinity));
  const found = own.slice(start).filter(({ number }, index, run) => number !== run[index - 1]?.number);
  const last = found.at(-1)?.number;
  return last === undefined ? [] : [...endingInFailure(found, lines), ...notReached(last, total)];
}

/** BuildKit runs stages side by side, and gives each line the id of its step. */
function dockerSteps(lines: string[]): PrintedStep[] {
  const steps = new Map<string, PrintedStep>();
  for (const line of lines) {
    const [, id = "", rest = ""] = /^#(\d+) (.*)/.exec(line) ?? [];
    const [, number, total, command] = /^\[(?:\S+ +)* ?(\d+)\/(\d+)\] (.*)/.exec(rest) ?? [];
    const step = steps.get(id);
    if (step && /^(?:DONE|CACHED|ERROR)\b/.test(rest)) step.status = rest.startsWith("ERROR") ? "failed" : "done";
    else if (step) step.output += `${rest.replace(/^\d+\.\d+ /, "")}\n`;
    else if (command)
      steps.set(id, { name: command, status: "not_reached", place: `step ${number} of ${total}`, output: "" });
  }
  const failed = [...steps.values()].find(({ status }) => status === "failed");
  if (!failed) return [];
  const [number = 0, total] = failed.place?.match(/\d+/g)?.map(Number) ?? [];
  return [...[...steps.values()].filter(({ status }) => status === "done"), failed, ...notReached(number, total)];
}

/** The steps of a job that failed, with the one that it failed at. Empty where it announced none. */
export function printedSteps(output: string): PrintedStep[] {
  const lines = output.split("\n").map((line) => line.slice(0, 500));
  const counted = [dockerSteps, numberedSteps].map((read) => read(lines)).find((steps) => steps.length > 1);
  const patterns = HOLDS_DIFF.test(output) ? UNNUMBERED.slice(0, -1) : UNNUMBERED;
  const named = patterns.map((pattern) => markers(lines, [pattern])).find((found) => found.length > 1);
  return counted ?? endingInFailure(named?.slice(-MOST_STEPS) ?? [], lines);
}
