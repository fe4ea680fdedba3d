/** Cmdlets, and cmd.exe's built-in commands, as the POSIX programs that do the same, so that one set of rules serves both. */

/** What one stage of a pipeline does. */
export interface Stage {
  words?: string[];
  /** It takes what is piped to it, or else `text`, and writes that to a file. */
  sink?: { path: string; appends?: boolean; text?: string };
}

const SWITCH =
  /^-(?:force|recurse|append|raw|nonewline|passthru|whatif|wait|nonewwindow|simplematch|casesensitive|notmatch|quiet|stream|unique|usebasicparsing|confirm.*|verbose)$/;

/** A cmdlet's arguments. Names are in lower case, and a switch has the value "". */
class Parameters {
  readonly named = new Map<string, string>();
  readonly positional: string[] = [];

  constructor(args: string[]) {
    for (let index = 0; index < args.length; index += 1) {
      const word = args[index] ?? "";
      const name = word.toLowerCase();
      if (/^\/[a-z]$/.test(name)) continue;
      if (!/^-[a-z]/.test(name)) this.positional.push(word);
      else this.named.set(name, SWITCH.test(name) || /^-[rf]+$/.test(name) ? "" : (args[++index] ?? ""));
    }
  }

  /** The first of these that is named, or else the next one given by position. */
  take(...names: string[]): string {
    return names.map((name) => this.named.get(name)).find(Boolean) ?? this.positional.shift() ?? "";
  }

  path(): string {
    return this.take("-path", "-literalpath", "-filepath");
  }

  /** A list is written `a, b`, so it goes on in the words that follow. */
  paths(): string[] {
    return [this.path(), ...this.positional].flatMap((list) => list.split(",")).filter(Boolean);
  }

  /** `head` or `tail` with a count, where only a part is asked for. */
  extract(): string[] {
    const first = this.named.get("-first") ?? this.named.get("-totalcount") ?? this.named.get("-head");
    const last = this.named.get("-last") ?? this.named.get("-tail");
    return first ? ["head", "-n", first] : last ? ["tail", "-n", last] : ["cat"];
  }
}

const runs = (...words: string[]): Stage => ({ words: words.filter(Boolean) });

function writes(given: Parameters, appends: boolean): Stage {
  return { sink: { path: given.path(), appends, text: given.take("-value", "-inputobject") || undefined } };
}

function creates(given: Parameters): Stage {
  if (/^d/i.test(given.named.get("-itemtype") ?? given.named.get("-type") ?? "")) return runs("mkdir", given.path());
  const path = [given.path(), given.named.get("-name")].filter(Boolean).join("/");
  return given.named.has("-value") ? { sink: { path, text: given.take("-value") } } : runs("touch", path);
}

function renames(given: Parameters): Stage {
  const path = given.path();
  const name = given.take("-newname");
  return runs("mv", path, name.includes("/") ? name : path.replace(/[^/]*$/, () => name));
}

function searches(given: Parameters): Stage {
  const pattern = given.take("-pattern").replaceAll(",", "|");
  return runs("grep", given.named.has("-notmatch") ? "-viE" : "-iE", pattern, ...given.paths());
}

function requests(given: Parameters): Stage {
  const method = given.named.get("-method");
  return runs("curl", ...(method ? ["-X", method.toUpperCase()] : []), given.take("-uri"));
}

const CMDLETS: [names: string, read: (given: Parameters) => Stage][] = [
  ["set-content", (given) => writes(given, false)],
  ["add-content ac", (given) => writes(given, true)],
  ["out-file", (given) => writes(given, given.named.has("-append"))],
  ["clear-content", (given) => ({ sink: { path: given.path(), text: "" } })],
  ["out-null", () => ({ sink: { path: "/dev/null" } })],
  ["tee-object tee", (given) => runs("tee", given.path())],
  ["new-item ni", creates],
  ["remove-item ri rm del erase rd rmdir", (given) => runs("rm", ...given.paths())],
  ["move-item mi mv move", (given) => runs("mv", given.path(), given.take("-destination"))],
  ["copy-item cpi cp copy", (given) => runs("cp", given.path(), given.take("-destination"))],
  ["rename-item rni ren", renames],
  ["get-content gc type", (given) => runs(...given.extract(), ...given.paths())],
  ["select-object select", (given) => runs(...given.extract())],
  ["select-string sls findstr", searches],
  ["out-string out-host out-default", () => runs("cat")],
  ["sort-object", () => runs("sort")],
  ["measure-object measure", () => runs("wc")],
  ["where-object where ? foreach-object foreach % format-table ft format-list fl", () => runs("awk")],
  ["convertfrom-json convertto-json", () => runs("jq")],
  ["write-host write-output write", (given) => ({ words: ["echo", ...given.positional] })],
  ["set-location sl cd chdir", (given) => runs("cd", given.path())],
  ["push-location pushd", (given) => runs("pushd", given.path())],
  ["pop-location", () => runs("popd")],
  ["get-childitem gci dir get-item test-path resolve-path", (given) => runs("ls", ...given.paths())],
  ["get-location get-command get-process get-date get-filehash join-path split-path", () => runs("pwd")],
  ["start-sleep", () => runs("sleep")],
  ["stop-process", () => runs("kill")],
  ["throw", () => runs("exit", "1")],
  ["invoke-webrequest iwr invoke-restmethod irm", requests],
];

export function stageOf([program = "", ...args]: string[]): Stage {
  const name = program.toLowerCase();
  const read = CMDLETS.find(([names]) => names.split(" ").includes(name))?.[1];
  if (read) {
    const given = new Parameters(args);
    return given.named.has("-whatif") ? runs("true") : read(given);
  }
  // A cmdlet's name and its parameters' names may be written in any case.
  if (name.startsWith("invoke-"))
    return runs(name, ...args.map((word) => (word.startsWith("-") ? word.toLowerCase() : word)));
  return { words: [program, ...args] };
}
