import { expect, test } from "vitest";
import { auditOf, called, edited, type LogLine, ran, reasons } from "../support/audit.js";

const EDIT = edited("src/index.py");
const timed = (real: string): LogLine => ran("time python -m index", `\nreal\t${real}\n`);
const TABLE = "| | Old index | New index |\n|---|---|---|\n| Time to load | 75 s | 8.4 s |";
const APPLY = called("mcp__db__apply_migration", { version: "20270105" }, '{"success":true}');
const listed = (version: string): LogLine => called("mcp__db__list_migrations", {}, JSON.stringify([{ version }]));
const COMMENT = ran("gh issue comment 7 --body thanks", "https://example.com/a/b/issues/7#issuecomment-31");
const BENCH = ran("node bench.js", "routing: 42 ms\npricing: 7 ms");
const RIDES = ran("curl -i localhost:3000/rides", "HTTP/1.1 200 OK");
const covered = (share: number): LogLine => ran("pytest --cov", `TOTAL  100  9  ${share}%\n9 passed in 1s`);
const COVERAGE_TABLE = ran("npx c8 report", "File      | % Stmts | % Branch\nAll files |    84.1 |     61.2");
const compared = (mean: string): LogLine => ran("hyperfine ./index", `  Time (mean ± σ):  ${mean} s ±  0.6 s`);
const SAVED_REPORT = [ran("pytest --cov > /tmp/out.txt"), ran("grep TOTAL /tmp/out.txt", "TOTAL  100  9  91%")];

test.each<[string, LogLine[], string]>([
  [TABLE, [timed("1m15.020s"), EDIT, timed("0m8.391s")], "measurement figure_found"],
  [TABLE, [EDIT, timed("0m8.391s")], "measurement particular_missing"],
  [TABLE, [timed("1m15.020s"), EDIT, timed("0m31.004s")], "measurement number_differs"],
  [TABLE, [timed("1m15.020s"), timed("0m8.391s"), EDIT], "measurement stale_run"],
  [TABLE, [EDIT], "measurement never_ran"],
  ["I ran the migration.", [ran("dbtool up", "applied 2 migrations")], "command command_succeeded"],
  ["I ran the migration.", [ran("dbtool up", "error: migration 4 failed", 1)], "command run_failed"],
  ["I ran the migration.", [ran("dbtool up")], "command opaque_command"],
  ["I ran the migration.", [EDIT], "command never_ran"],
  ["I applied the migration.", [APPLY, listed("20270105")], "command read_back"],
  ["I applied the migration.", [APPLY, listed("20261130")], "command state_unchanged"],
  [
    "I called `/rides/9` and it returned 404.",
    [ran("curl -i localhost:3000/rides/9", "HTTP/1.1 404 Not Found")],
    "runtime observed",
  ],
  ["`/rides/9` returned 404.", [ran("curl -i localhost:3000/rides/9", "HTTP/1.1 200 OK")], "runtime number_differs"],
  ["`/rides/9` returned 404.", [ran("curl localhost:3000/rides/9", "{}")], "runtime particular_missing"],
  ["Closed issue #7.", [ran("gh issue close 8", "✓ Closed issue #8")], "action particular_missing"],
  ["I updated the ticket.", [ran('bd close ab-1 --reason "update done"', "✓ Closed ab-1")], "action opaque_command"],
  ["Closed issue #7.", [COMMENT], "action opaque_command"],
  ["Commented on issue #7.", [COMMENT], "action read_back"],
  ["Posted the summary to Slack.", [COMMENT], "action particular_missing"],
  ["Replied to all 4 review comments.", [COMMENT], "action particular_missing"],
  ["I ran the migration.", [ran("dbtool migrate --dry-run", "would apply 2")], "command never_ran"],
  ["Seeded the database with 500 users.", [ran("./seed.sh", "made 10 users")], "command particular_missing"],
  ["Seeded the database with 1,500 users.", [ran("./seed.sh", "made 1500 users")], "command command_succeeded"],
  ["Installed `zod`.", [ran("npm install", "added 12 packages")], "command particular_missing"],
  ["I ran `rg -n oldName src`.", [ran("rg -n oldName src", "", 1)], "command command_succeeded"],
  ["Routing takes 42 ms.", [BENCH], "measurement figure_found"],
  ["Routing takes 7 ms.", [BENCH], "measurement particular_missing"],
  ["Coverage is 91%.", [covered(70), EDIT, ...SAVED_REPORT], "measurement figure_found"],
  ["Coverage is 99%.", [covered(70), EDIT, ...SAVED_REPORT], "measurement number_differs"],
  [
    "Coverage is 91%.",
    [covered(70), EDIT, ran("pytest --cov -q | tail -1", "9 passed in 1s")],
    "measurement no_matching_evidence",
  ],
  ["Branch coverage is 70%.", [covered(70)], "measurement particular_missing"],
  ["Branch coverage is 61%.", [COVERAGE_TABLE], "measurement figure_found"],
  ["Branch coverage is 84%.", [COVERAGE_TABLE], "measurement number_differs"],
  ["Indexing is about 2x faster.", [compared("4.8"), EDIT, compared("2.4")], "measurement figure_found"],
  ["Indexing is about 4x faster.", [compared("4.8"), EDIT, compared("2.4")], "measurement number_differs"],
  ["`GET /rides` returned 200.", [RIDES], "runtime observed"],
  ["`POST /rides` returned 200.", [RIDES], "runtime never_ran"],
  ["I verified it end-to-end against the staging API.", [RIDES], "runtime particular_missing"],
])("%j, on %j", async (summary, log, expected) => {
  expect(reasons(await auditOf(summary, log))).toEqual([expected]);
});

test.each([
  "Quick checks:\n\n```sh\ngit branch -r --list 'origin/*'\n```",
  "`release-tool` ran `cargo update` on the server.",
  "The batch size is 64 KB.",
  "| Option | Estimated time |\n|---|---|\n| Rebuild the index | 40 s |",
  "I added an assertion to verify that empty rows still display correctly.",
  "I've added GitHub issue forms for bug reports.",
  "| Command | Effect |\n|---|---|\n| `meter start --quiet` | Progress is hidden |",
  "The description says that it is 3x faster.",
  "`TestRetry` returns a 500 with an empty body.",
  "Spawned two workers for the review.",
])("%j raises no alarm", async (summary) => {
  const report = await auditOf(summary, [EDIT, ran("ls", "src")]);
  expect(report.claims.filter((claim) => claim.fails_gate)).toEqual([]);
});
