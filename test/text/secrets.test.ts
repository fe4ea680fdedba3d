import fc from "fast-check";
import { expect, test } from "vitest";
import { maskSecrets } from "../../src/text/secrets.js";

const RANDOM = ["q7Zk2Lm9", "Xw4Rt8Vb", "1Nc6Hy3J", "d5Fg0PsA", "e8Uo"].join("");

test.each([
  ["use § now", `ghp${"_"}${RANDOM}`],
  ["§", `${"AKIA"}${RANDOM.slice(0, 16).toUpperCase()}`],
  ["(§)", `sk-${"ant"}-api03-${RANDOM}`],
  ["§.", `sk_${"live"}_${RANDOM}`],
  ["jwt §", `eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}`],
  ['curl -H "Authorization: Bearer §" x', RANDOM],
  ["curl -u me:§ x", "tulips"],
  ["postgres://app:§@db/app", "tulips"],
  ["PGPASSWORD=§ psql", "tulips"],
  ["export AWS_SECRET_ACCESS_KEY=§", `${RANDOM}/a+b`],
  ['{"password": "§"}', "two words"],
  ['{\\"api_key\\":\\"§\\"}', RANDOM],
  ["login --password § --verbose", "tulips42"],
  ["mysql -u root -p§ app", "tulips"],
  [`-----BEGIN PRIVATE ${"KEY"}-----\n§\n§\n-----END PRIVATE KEY-----`, RANDOM],
  [`"-----BEGIN PRIVATE ${"KEY"}-----\\n§\\n§`, RANDOM],
])("masks %j", (template, secret) => {
  expect(maskSecrets(template.replaceAll("§", secret))).toBe(template.replaceAll("§", "*".repeat(secret.length)));
});

test.each([
  "commit 3f2a9c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39",
  "src/auth/token.ts:42 and src/secret:12",
  "Fixed the password: validation now runs first. Bearer tokens expire.",
  "max_tokens=4096 token: string; secret = config.secret",
  "TOKEN=$GITHUB_TOKEN run --token-file ./token.txt --password-stdin",
  "http://localhost:3000/@scope/name git@example.com:a/b.git",
  "tests/test_auth.py::test_token::test_expires_in_60s PASSED",
  "task-runner-with-a-very-long-name-of-many-words",
  "--- PASS: TestParse2 (0.00s) # pass 12 num_pass=12",
])("leaves %j", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("changes nothing but characters into asterisks", () => {
  const piece = fc.oneof(
    fc.constantFrom("token=", "password: '", "'", "://a:", "@b", "Bearer ", RANDOM, "\n", "😀"),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      const restored = maskSecrets(text).replace(/\*/g, (_, index: number) => text.charAt(index));
      expect(restored).toBe(text);
    }),
    { seed: 7 },
  );
});
