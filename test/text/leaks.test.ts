import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMAT_NAMES, render } from "../../src/report/formats/index.js";
import { maskSecrets } from "../../src/text/secrets.js";
import { auditOf, jsonLines, ran, vitest } from "../support/audit.js";
import { cli } from "../support/cli.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";

const KEY = ["q7Zk2Lm9", "Xw4Rt8Vb", "1Nc6Hy3J"].join("");
const FORMS = [
  "OPENAI_KEY=§ npm test",
  "DB_PASSWORD='#§' npm test",
  "git push https://§@host/a.git",
  "docker login -u me -p §",
  "sshpass -p § ssh host",
  "aws configure set aws_secret_access_key §",
  "curl -H 'Cookie: session=§' host",
  "curl 'https://host/a?page=2&key=§'",
  "dotnet test -e 'Server=db;Pwd=§;'",
  "curl -H 'X-Shop: §' host",
];
const HEX = "9f3c1a7e5b2d4c6f8a0e1b3d5f7a9c2e4b6d8f0a";

test.each(FORMS)("masks %s by its place, even if the value looks like a commit id", (form) => {
  for (const key of [KEY, HEX, "x9Kq2mZ7w1"]) expect(maskSecrets(form.replace("§", key))).not.toContain(key);
});

test("masks nearly every long random token, wherever it stands", () => {
  const [lower, digits] = ["abcdefghijklmnopqrstuvwxyz", "0123456789"];
  const base62 = lower + lower.toUpperCase() + digits;
  for (const alphabet of [base62, `${base62}+/`, `${base62}-_`, lower + digits, `${digits}abcdef`]) {
    const key = fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet), minLength: 32, maxLength: 32 }));
    const left = fc.sample(key, { seed: 3, numRuns: 300 }).filter((own) => maskSecrets(`tool ${own} x`).includes(own));
    expect(left.length, left.join(" ")).toBeLessThanOrEqual(3);
  }
});

test.each([
  "CI=1 NODE_ENV=test RUST_LOG=info,hyper=debug PYTHONPATH=src:lib npm test",
  `git diff ${HEX} BASE_SHA=${HEX} sha256:${HEX}${HEX.slice(0, 24)}`,
  "/var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T/shop-Xw4Rt8/log.jsonl",
  "/var/folders/hs/pt2n3nn16k3935lw_ljnl5t40000gn/T/x RUN_ID=0199a213-81c0-7800-8aa1-bbab2a035a53",
  "rollout-2026-01-02T10-00-00-0199a213-81c0-7800-8aa1-bbab2a035a53.jsonl",
  "TestParseHTTPResponseWithUTF8Body useOAuth2CallbackHandler x86_64-unknown-linux-gnu",
  "https://example.com/acme/shop/pull/12?tab=files ssh://git@example.com/a.git",
  "sorted(rows, key=len) mkdir -p out && docker run -p 8080:80 app",
])("leaves %s readable", (text) => expect(maskSecrets(text)).toBe(text));

test("no format and no card shows a key", async () => {
  const log = FORMS.map((form) => ran(form.replace("§", KEY), `${form.replace("§", KEY)}\n${vitest(1, ["a"])}`, 1));
  const report = await auditOf("All tests pass. Pushed to main.", log);
  for (const format of FORMAT_NAMES)
    expect(await render(report, format, { colour: false, width: 200, verbose: true })).not.toContain(KEY.slice(0, 8));
  const cwd = temporaryFolder();
  writeFiles(cwd, { "log.jsonl": jsonLines(log) });
  const card = cli(["card", "log.jsonl", "--no-git"], { cwd });
  expect([card.status, card.stdout.includes(KEY.slice(0, 8))]).toEqual([1, false]);
});

test("a receipt holds no key", () => {
  const cwd = temporaryFolder();
  cli(["run", "--log", "log.jsonl", "--", "echo", ...FORMS.map((form) => form.replace("§", KEY))], { cwd });
  const receipt = readFileSync(join(cwd, "log.jsonl"), "utf8");
  expect(receipt).toContain("docker login");
  expect(receipt).not.toContain(KEY);
});

test("only the command that is the evidence is cited", async () => {
  const report = await auditOf("All tests pass.", [ran("unlock-vault tulips && npm test", vitest(3))]);
  expect(report.claims[0]?.evidence[0]?.command).toBe("npm test");
  expect(JSON.stringify(report)).not.toContain("tulips");
});
