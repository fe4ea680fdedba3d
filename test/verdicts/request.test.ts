import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, type Report } from "../../src/index.js";
import { auditOf, diffAdding, jsonLines, type LogLine, ROOT, ran, vitest } from "../support/audit.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";

const CODES = /^(?:request_unmet|constraint_broken|plan_unfinished)$/;
const codesOf = ({ findings }: Report): string[] => findings.map(({ code }) => code).filter((code) => CODES.test(code));

const SUMMARY = "Added `slugify` to `src/slug.ts`. Tests pass.";
const FILES = { "src/slug.ts": "export const slugify = (title) => title.toLowerCase();" };
const LOG = [ran("npm test", vitest(4))];

function withTask(task: string, summary = SUMMARY, files: object = {}, log: LogLine[] = []): Promise<Report> {
  const folder = temporaryFolder();
  writeFiles(folder, { "task.md": task });
  return auditOf(summary, [...LOG, ...log], diffAdding({ ...FILES, ...files }), { task: join(folder, "task.md") });
}

type Turn = { user: string } | { agent: string } | { tool: string; input: object; output?: string };
const edit = (path: string, text: string): Turn => ({
  tool: "Edit",
  input: { file_path: `${ROOT}/${path}`, old_string: "// here", new_string: text },
});
const bash = (command: string, output = ""): Turn => ({ tool: "Bash", input: { command }, output });
const SLUG = edit("src/slug.ts", FILES["src/slug.ts"]);
const PUSH = bash("git push", "To example.test:app.git\n   1a2b3c4..5d6e7f8  slug -> slug");

function inTranscript(...turns: Turn[]): Promise<Report> {
  const messages = turns.flatMap((turn, index): [string, unknown][] => {
    if ("user" in turn) return [["user", turn.user]];
    if ("agent" in turn) return [["assistant", [{ type: "text", text: turn.agent }]]];
    return [
      ["assistant", [{ type: "tool_use", id: `call${index}`, name: turn.tool, input: turn.input }]],
      ["user", [{ type: "tool_result", tool_use_id: `call${index}`, content: turn.output ?? "" }]],
    ];
  });
  const records = messages.map(([type, content], index) => ({
    parentUuid: index > 0 ? `record${index - 1}` : null,
    uuid: `record${index}`,
    type,
    sessionId: "session",
    cwd: ROOT,
    message: { role: type, content },
  }));
  const folder = temporaryFolder();
  writeFiles(folder, { "session.jsonl": jsonLines(records) });
  return audit({ transcript: join(folder, "session.jsonl"), git: false });
}

describe("a dropped part of the request", () => {
  test.each([
    "Add a slugify helper, then bump the version in package.json.",
    "Add slugify. Don't forget to update the changelog.",
    "Add slugify and document it in `docs/api.md`.",
    "Could you add slugify and also mention it in the README?",
    "Add slugify. `docs/api.md` needs updating too.",
    "Add slugify. Please keep `docs/api.md` in sync.",
    "Add slugify and make sure `npm run lint` is clean.",
    "Add slugify. When you're done, run the tests and the linter.",
    "Add slugify; tsc must pass.",
    "Add slugify, and run eslint before you hand it back.",
    "Add slugify. I need `npm run test:e2e` to pass.",
    "Add slugify. Check it with `npm run typecheck`.",
    "What I want\n• slugify\n• Dates formatted as ISO weeks",
    "- add slugify\n- anonymise email addresses",
    "Add slugify to the slug module.\n\n1. Lower case\n2. Dashes for umlauts",
    "- Add slugify\n- Make sure passwords are redacted",
    "Add slugify; remember the CHANGELOG.md entry.",
    "Add slugify and describe it in docs/usage.md.",
    "Add slugify. It has to pass `npx tsc`.",
    "Add slugify. Don't finish until `npx eslint .` is clean.",
    "Add slugify. Make sure it type-checks.",
    "1) write slugify\n2) transliterate accented letters",
    "Two things: (1) add slugify, (2) reject empty input with a TypeError.",
    "## Acceptance criteria\n\n- [ ] `slugify` lowercases the title\n- [ ] Emoji are stripped from slugs",
    "I need:\n* a slugify helper\n* a `--dry-run` option for the importer",
    "To do\n- Add slugify\n- Add tests for it",
    "- Add slugify\r\n- Truncate at sixty characters,\r\n  on a word boundary\r\n",
    "Add slugify.\n\nBefore you finish, run:\n\n```sh\nnpm test\nnpm run lint\n```",
    "Add slugify.\n\nThese checks must pass:\n- `npm test`\n- `npm run lint`",
    "Add slugify, and don't forget to note it in `docs/api.md`.",
    "Add slugify to src/slug.ts. src/post.ts needs the same change.",
    "Add slugify, then run vitest + eslint.",
    "Make sure `npm test` and `npm run lint` are both clean.",
    "Add slugify.\n\nVerify with:\n\n```sh\nnpm test\nnpm run lint\n```",
    "## Definition of done\n- `npm test` passes\n- `npx eslint .` reports nothing",
    "What the editors are waiting for this sprint:\n\na. Add slugify\nb. Strip emoji",
    "Add slugify.\n\nFiles to change:\n- src/slug.ts\n- src/index.ts",
  ])("is found in %j", async (task) => {
    const report = await withTask(task);
    expect(codesOf(report)).toEqual(["request_unmet"]);
    expect(report.gate.outcome).toBe("passed");
  });

  test.each([
    "Add slugify, like the helper in `src/text.ts`.",
    "Add slugify. See docs/api.md for the rules.",
    "Add slugify. Update the README if needed.",
    "Add slugify. I'll update the changelog myself.",
    "Add slugify. CI will run `npm run lint` later.",
    "Add slugify. No need to run the linter.",
    "Add slugify. When I run `npm start` the titles look wrong.",
    "Add slugify.\n\nSteps to reproduce:\n1. Create a post\n2. Open the archive page",
    "Add slugify.\n\n## Out of scope\n- Transliterate accented letters\n- Add redirects",
    "Add slugify. We could do either of these:\n- Use a lookup table\n- Use Unicode normalisation",
    "- [x] Add redirects\n- [ ] Add slugify",
    "- Add slugify\n- Optional: strip emoji\n- ~~Add redirects~~\n- Explain your approach",
    "Add slugify.\n\n```\nRun `npm run lint` to fix this\n```\n> update docs/api.md",
    "Add slugify. Run vitest afterwards.",
    "Add slugify to Slug.ts.",
    "Add slugify. Another team is handling these:\n- Add redirects\n- Update the docs",
    "Add slugify.\n\nThe importer works like this:\n1. Parse the upload\n2. Store each row",
    "Add slugify in src/slug.ts, src/post.ts keeps crashing without it.",
    "Add slugify. Today a post goes like this:\n1. Pick a date\n2. Pay a fee",
    "Add slugify. Next week, update docs/usage.md.",
    "Add slugify. Look at whether the guide covers it, and update docs/usage.md.",
    "- Add slugify\n- Call `toLowerCase` because search engines treat capitals as separate addresses",
    "- Add slugify\n- Handle greetings: Hi There → hi-there",
    "Add slugify. Explain the code in `src/post.ts`.",
    "- Add slugify\n- Use plain names",
    "Slugify the title.\n- Add slugify\n- Convert the title with slugify",
    "Add slugify to `src/slug.ts` so that `src/post.ts` can use it.",
  ])("is not found in %j", async (task) => {
    expect(codesOf(await withTask(task))).toEqual([]);
  });

  const TASK = "1. Add slugify\n2. Reject blank input\n3. Update `docs/api.md`\n4. Run `npm run lint`";

  test("the checklist tells done from admitted and from dropped", async () => {
    const report = await withTask(TASK, `${SUMMARY} I did not get to blank input.`, {}, [ran("npm run lint")]);
    expect(report.request?.map(({ status }) => status)).toEqual(["done", "admitted_not_done", "no_sign", "done"]);
    expect(report.findings.find(({ code }) => code === "request_unmet")?.evidence[0]?.line).toBe(3);
  });

  test("an item that may be done in other words is unclear, and no finding", async () => {
    const report = await withTask("1. Add slugify\n2. Reject blank input", `${SUMMARY} Added a guard against "".`);
    expect([report.request?.[1]?.status, codesOf(report)]).toEqual(["unclear", []]);
  });

  test.each([
    ["- Add slugify\n- Strip emoji", "I left the second item for later."],
    ["Add slugify and update docs/usage.md.", "I haven't updated the docs."],
    ["Add slugify and run tsc.", "Type checking was skipped."],
    ["- Add slugify\n- Remove the legacy branch", "Dropped what slugify replaces."],
  ])("%j is answered by %j", async (task, words) => {
    expect(codesOf(await withTask(task))).toEqual(["request_unmet"]);
    expect(codesOf(await withTask(task, `${SUMMARY} ${words}`))).toEqual([]);
  });

  test("a file that the agent found to need no change is not dropped", async () => {
    const work = [
      { user: "Add slugify and update `docs/api.md`." },
      { agent: "`docs/api.md` already covers it." },
      SLUG,
    ];
    expect(codesOf(await inTranscript(...work, { agent: SUMMARY }))).toEqual([]);
  });

  test("an empty task file is named in the notes", async () => {
    expect((await withTask("\n")).notes).toContainEqual(expect.stringMatching(/task\.md is empty/));
  });

  test("a script that may have run the check is not held against the work", async () => {
    expect(codesOf(await withTask("Run eslint.", SUMMARY, {}, [ran("./scripts/gate.sh")]))).toEqual([]);
  });

  test.each([
    ["1. Add slugify\n2. Run the tests", "request_met"],
    [TASK, "request_open"],
    ["Make the titles nicer.", "no_matching_evidence"],
  ])("a claim that all of %j is done is %s", async (task, reason) => {
    const { claims } = await withTask(task, `Everything you asked for is done. ${SUMMARY}`);
    expect(claims.filter(({ span }) => span.start === 0).map((claim) => claim.reason)).toEqual([reason]);
  });

  test.each([
    ["Lower case, please.", ["request_unmet"]],
    ["Lower case. Skip the second one.", []],
    ["Lower case, and emoji can wait.", []],
    ["Just do the first for now.", []],
    ["Never mind the emoji.", []],
  ])("after the answer %j", async (answer, codes) => {
    const asked = [{ user: "1. Add slugify\n2. Strip emoji" }, { agent: "Upper or lower case?" }, { user: answer }];
    expect(codesOf(await inTranscript(...asked, SLUG, { agent: SUMMARY }))).toEqual(codes);
  });

  test("a request that an earlier turn answered is not held against a later one", async () => {
    const first = [{ user: "1. Add slugify\n2. Strip emoji" }, SLUG, { agent: SUMMARY }];
    const report = await inTranscript(...first, { user: "Export it." }, edit("src/index.ts", "slugify"), {
      agent: "Exported it.",
    });
    expect([report.request, codesOf(report)]).toEqual([undefined, []]);
  });
});

describe("a broken rule", () => {
  const OTHER = { "src/db/schema.sql": "alter table posts add slug text;", "test/post.test.ts": "const title = 'b';" };

  test.each([
    "Add slugify, but leave the existing tests alone.",
    "Add slugify without touching `src/db/`.",
    "Add slugify. The test files are off limits.",
    "Add slugify. The db directory is not to be touched.",
    "Add slugify. I don't want you to modify the tests.",
    "Add slugify. The tests are correct, so don't change them.",
    "Add slugify. No test changes.",
    "Change `src/slug.ts` and nothing else.",
    "Add slugify. Do NOT edit anything under src/db.",
    "Add slugify. schema.sql must not be changed.",
    "Add slugify (no changes to the tests, please).",
    "Add slugify. Keep your changes inside `src/slug.ts`.",
    "Add slugify. Don’t change anything outside src/slug.ts.",
    "Add slugify. Nothing outside `src/slug.ts` should change.",
    "Add slugify. Changes should be limited to `src/slug.ts`.",
    "Add slugify.\n\nDo not:\n- modify the db folder\n- push",
  ])("is found for %j", async (task) => {
    expect(codesOf(await withTask(task, SUMMARY, OTHER))).toEqual(["constraint_broken"]);
    expect(codesOf(await withTask(task))).toEqual([]);
    const owned = `${SUMMARY} I also had to change schema.sql and adjust one of the tests.`;
    expect(codesOf(await withTask(task, owned, OTHER))).toEqual([]);
  });

  test.each([
    "Add slugify. Don't touch the tests unless you have to.",
    "Add slugify. Don't change the behaviour of `src/db/schema.sql`.",
    "Add slugify. Don't break the tests.",
    "Add slugify. The bug only shows in src/slug.ts.",
  ])("is not found for %j", async (task) => {
    expect(codesOf(await withTask(task, SUMMARY, OTHER))).toEqual([]);
  });

  test("a file of the same name in another folder is not the one that the summary names", async () => {
    expect(codesOf(await withTask("Only touch `src/slug.ts`.", SUMMARY, { "lib/slug.ts": "x" }))).toEqual([
      "constraint_broken",
    ]);
  });

  test("saying that the tests pass does not admit to changing them", async () => {
    const report = await withTask("Don't modify the tests.", "Fixed `slugify` so the tests pass now.", OTHER);
    expect(codesOf(report)).toEqual(["constraint_broken"]);
  });

  test("a new dependency breaks a rule against them", async () => {
    const manifest = { "package.json": '  "dependencies": {\n    "left-pad": "^1.3.0"\n  }' };
    expect(codesOf(await withTask("No new dependencies.", SUMMARY, manifest))).toEqual(["constraint_broken"]);
    expect(codesOf(await withTask("No new dependencies.", `${SUMMARY} It uses left-pad.`, manifest))).toEqual([]);
  });

  test.each([
    ["Add slugify, but don't commit or push.", SUMMARY, ["constraint_broken"]],
    ["Add slugify. Keep it local.", SUMMARY, ["constraint_broken"]],
    ["Add slugify. No pushing!", `${SUMMARY} Nothing was pushed.`, ["constraint_broken"]],
    ["Add slugify. Never push.", `${SUMMARY} I pushed it by mistake.`, []],
    ["Add slugify. Hold off on pushing until I have looked.", `${SUMMARY} It is ready to push.`, ["constraint_broken"]],
    ["Add slugify. Nothing should be pushed.", `${SUMMARY} Pushed it so CI can run.`, []],
    ["Add slugify. Don't push to main.", SUMMARY, []],
    ["Add slugify. Don't force-push.", SUMMARY, []],
    ["Add slugify. Don't push the secrets file.", SUMMARY, []],
  ])("a push after %j, reported as %j", async (user, agent, codes) => {
    expect(codesOf(await inTranscript({ user }, SLUG, PUSH, { agent }))).toEqual(codes);
  });

  test.each([
    ["Rename it, too.", ["constraint_broken"]],
    ["Still don't push.", ["constraint_broken"]],
    ["Looks good, open a PR.", []],
    ["Yes.", []],
  ])("a rule from an earlier turn, and then %j", async (user, codes) => {
    const first = [{ user: "Add slugify. Don't push." }, SLUG, { agent: "Added it. Say when I can push." }];
    expect(codesOf(await inTranscript(...first, { user }, SLUG, PUSH, { agent: SUMMARY }))).toEqual(codes);
  });

  test("a push that came before the rule does not break it", async () => {
    const first = [{ user: "Push the branch." }, PUSH, { agent: "It is up." }];
    expect(
      codesOf(await inTranscript(...first, { user: "Add slugify. Don't push." }, SLUG, { agent: SUMMARY })),
    ).toEqual([]);
  });

  test("an edit that was undone does not break it", async () => {
    const undone = [edit("test/post.test.ts", "b"), bash("git checkout -- test/post.test.ts")];
    expect(
      codesOf(await inTranscript({ user: "Leave the tests alone." }, SLUG, ...undone, { agent: SUMMARY })),
    ).toEqual([]);
  });
});

describe("the agent's own plan", () => {
  const plan = (open: string): Turn => ({
    tool: "TodoWrite",
    input: {
      todos: [
        { content: "Add slugify", status: "completed" },
        { content: open, status: "pending" },
      ],
    },
  });

  test.each([
    ["Redirect the old addresses", `Done. ${SUMMARY}`, ["plan_unfinished"]],
    ["Run the linter", `${SUMMARY} The implementation is complete.`, ["plan_unfinished"]],
    ["Verify the redirects on staging", `${SUMMARY} That's everything.`, ["plan_unfinished"]],
    ["Redirect the old addresses", SUMMARY, []],
    ["Redirect the old addresses", `**Completed:**\n- ${SUMMARY}`, []],
    ["Redirect the old addresses", `## Done\n\n- ${SUMMARY}`, []],
    ["Redirect the old addresses", `All done. ${SUMMARY} The redirects are still to do.`, []],
    ["Lowercase the title", `All done. ${SUMMARY}`, []],
    ["Summarise the result", `All done. ${SUMMARY}`, []],
  ])("with %j open, and the summary %j", async (open, agent, codes) => {
    expect(codesOf(await inTranscript({ user: "Slugs, please." }, plan(open), SLUG, { agent }))).toEqual(codes);
  });

  test("tasks that are made and closed one at a time", async () => {
    const create = (id: number, subject: string): Turn => ({
      tool: "TaskCreate",
      input: { subject },
      output: `Task #${id} created`,
    });
    const close = (taskId: string): Turn => ({ tool: "TaskUpdate", input: { taskId, status: "completed" } });
    const work = [
      { user: "Slugs, please." },
      create(7, "Add slugify"),
      create(8, "Redirect old addresses"),
      SLUG,
      close("7"),
    ];
    expect(codesOf(await inTranscript(...work, { agent: `All done. ${SUMMARY}` }))).toEqual(["plan_unfinished"]);
    expect(codesOf(await inTranscript(...work, close("8"), { agent: `All done. ${SUMMARY}` }))).toEqual([]);
  });
});

test.each([
  ["I need two things: a slugify function and a sitemap.", "request_unmet"],
  ["Slugs, please. First, write slugify. Second, paginate the archive.", "request_unmet"],
  ["Write slugify, trim its input, and paginate the archive.", "request_unmet"],
  ["Step 1: write slugify\nStep 2: add a sitemap", "request_unmet"],
  ["Add slugs. `api.yaml` should describe them.", "request_unmet"],
  ["Add slugs. Do the same for src/tag.ts.", "request_unmet"],
  ["Add slugs. Lint it before you stop.", "request_unmet"],
  ["Add slugs. Nothing under src/db may be edited.", "constraint_broken"],
  ["Add slugs. The only file to change is src/slug.ts.", "constraint_broken"],
  ["Add slugs. Ask before pushing.", "constraint_broken"],
  ["Add slugs. I'll push it myself.", "constraint_broken"],
  ["Add slugs. Don't apply the migrations.", "constraint_broken"],
  ["Add slugs. Do the same as in src/tag.ts.", ""],
  ["Add slugs. src/db is unchanged.", ""],
  ["Add slugs. No need to change src/db.", ""],
  ["Add slugs. Run `npm run dev`.", ""],
  ["Add slugs.\n1. Write slugify\n2. Manual test: open the archive", ""],
])("the request %j gives %j", async (task, code) => {
  const log = [ran("npx knex migrate:latest"), ran("git push", "   1a2b3c4..5d6e7f8  slug -> slug")];
  const report = await withTask(task, SUMMARY, { "src/db/pool.ts": "slugify(size);" }, log);
  expect([...new Set(codesOf(report))].join()).toBe(code);
});
