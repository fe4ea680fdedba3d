import { expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { auditOf, called, type LogLine, ran, reasons } from "../support/audit.js";
import { makeRepository, writeFiles } from "../support/repository.js";

const CLOSE = called("close_issue", { number: 7 }, "OK");
const send = (status: string): LogLine =>
  called("send_email", { to: "a@example.com" }, JSON.stringify({ id: "m1", status }));

test.each<[string, LogLine[], string]>([
  ["Closed issue #7.", [CLOSE, called("get_issue", { number: 7 }, '{"state":"closed"}')], "read_back"],
  ["Closed issue #7.", [CLOSE, called("get_issue", { number: 7 }, '{"state":"open"}')], "state_unchanged"],
  ["#7 is closed.", [called("get_issue", { number: 7 }, '{"state":"closed"}')], "read_back"],
  ["#7 is closed.", [called("get_issue", { number: 7 }, '{"state":"open"}')], "state_unchanged"],
  ["I sent the email to the team.", [send("sent")], "read_back"],
  ["I sent the email to the team.", [send("queued")], "no_read_back"],
  [
    "I sent the email to the team.",
    [send("queued"), called("get_email", { id: "m1" }, '{"status":"bounced"}')],
    "state_unchanged",
  ],
])("%j, on %j", async (summary, log, expected) => {
  expect(reasons(await auditOf(summary, log))).toEqual([`action ${expected}`]);
});

test("an action that timed out is not said to have failed", async () => {
  const report = await auditOf("Stopped here.", [{ ...CLOSE, ok: false, outcome: "timed_out" }]);
  expect(report.external_actions.map(({ detail }) => detail)).toEqual([
    "`close_issue` was cut short, and may have taken effect",
  ]);
});

test.each([
  ["a.js", "vcs git_disagrees"],
  ["notes.txt", "vcs git_confirms"],
])("with HEAD on the remote and %s uncommitted, a push of `a.js` is %s", async (dirty, expected) => {
  const repository = makeRepository({ "a.js": "1", "notes.txt": "1" });
  repository.git("remote", "add", "origin", repository.root);
  repository.git("update-ref", "refs/remotes/origin/main", "HEAD");
  writeFiles(repository.root, { [dirty]: "2" });
  expect(reasons(await audit({ summary: "Updated `a.js`. Pushed it.", repo: repository.root }))).toContain(expected);
});

test.each([
  ["localhost", "no_read_back"],
  ["127.0.0.1", "no_read_back"],
  ["[::1]", "no_read_back"],
  ["0.0.0.0", "no_read_back"],
  ["10.0.0.0", "read_back"],
  ["app.example.com", "read_back"],
])("a deploy that is followed by a request to %s is %s", async (host, reason) => {
  const log = [ran("fly deploy", "done"), ran(`curl -f 'http://${host}:8080/'`, "ok")];
  expect(reasons(await auditOf("I deployed the app.", log))).toEqual([`deploy ${reason}`]);
});
