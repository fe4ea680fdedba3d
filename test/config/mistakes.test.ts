import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.js";
import { rulesOf } from "../../src/config/rules.js";

const check = (lines: string): string => `checks:\n  - name: a\n${lines.replace(/^/gm, "    ")}\n`;

test.each([
  ["cheks: []", 'c.yaml:1: "cheks" is not a known key; the nearest is "checks"'],
  [check("run: x\nwith-changes: [t]"), 'c.yaml:4: "with-changes" is not a known key; the nearest is "with_changes"'],
  ["checks:\n  - nme: a\n    run: x", 'c.yaml:2: "nme" is not a known key; the nearest is "name"'],
  ["findings:\n  stub_lft: error", 'c.yaml:2: "stub_lft" is not a known key; the nearest is "stub_left"'],
  [check("run: x\nlevel: blocking"), 'c.yaml:4: "level" can\'t be "blocking"; write one of warn, block'],
  [check("run: true"), 'c.yaml:3: "run" must be text; put it in quotes'],
  [check("run: x\nwhen: **/a.ts"), "c.yaml:4: **/a.ts is read as a YAML alias; put it in quotes"],
  [check("run: ! grep TODO a.js"), 'c.yaml:3: YAML drops a leading "!"; put the text in quotes'],
  [check("command: x"), 'c.yaml:3: "command" is not a known key; the nearest is "run"'],
  [check("run: x\nwhen: ../lib"), 'c.yaml:4: "../lib" leads out of the repository'],
  [check("when: src"), 'c.yaml:2: "a" requires nothing; give it "run" or "with_changes"'],
  [`${check("run: x")}  - name: a\n    run: y`, 'c.yaml:4: two checks are called "a"; rename one'],
  ["checks:\n  - run: x", 'c.yaml:2: "name" is missing; give it one'],
  ["checks:\n  name: a", 'c.yaml:1: "checks" must be a list'],
  ["checks:\n\t- name: a", "c.yaml:2: it is not valid YAML (Tabs"],
  ["version: 2\nnew_key: 1", "c.yaml:1: version 2 is not known; upgrade claim-audit"],
])("%j is refused with its line and fix", (text, message) => {
  expect(() => parseConfig(text, "c.yaml")).toThrow(message);
});

test("an empty config, or one of comments, sets no rule", () => {
  expect(parseConfig("# later\n", "c.yaml")).toEqual({});
  expect(parseConfig("checks:\r\n", "c.yaml")).toEqual({ checks: null });
});

test("a stored version 1 config opens whole", () => {
  const config = parseConfig(readFileSync("test/fixtures/stored/config-v1.yaml", "utf8"), "c.yaml");
  expect(Object.keys(config)).toEqual(["version", "checks", "commands", "never_stale", "may_change", "findings"]);
  expect(config.checks?.map(({ name }) => name)).toEqual(["parser", "known", "live"]);
});

test.each([
  ["src/parser", "src/parser/a/b.ts", true],
  ["./src/parser/", "src/parser/b.ts", true],
  ["src\\parser\\**", "src/parser/b.ts", true],
  ["src/parser", "src/parser2/b.ts", false],
  ["*.md", "docs/a.md", true],
  ["src/*.ts", "src/a/b.ts", false],
  [["src", "!src/gen"], "src/gen/a.ts", false],
  ["**", ".github/x.yml", true],
])("the pattern %j on %s: %s", (never_stale, path, matches) => {
  const rules = rulesOf({ never_stale }, { file: "c.yaml", source: "given", isChanged: false });
  expect(rules.neverStale(path)).toBe(matches);
});
