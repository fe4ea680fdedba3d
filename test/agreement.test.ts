import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { makeCard } from "../src/card/index.js";
import { reviewHandoff } from "../src/handoff/index.js";
import { audit } from "../src/index.js";
import { called, jsonLines, type LogLine, ran, vitest } from "./support/audit.js";
import { temporaryFolder, writeFiles } from "./support/repository.js";

interface Subject {
  claim: string;
  good: LogLine[];
  bad: LogLine[];
}

const issue = (state: string): LogLine[] => [
  called("close_issue", { number: 7 }, "OK"),
  called("get_issue", { number: 7 }, `{"state":"${state}"}`),
];
const rollout = (pods: string): LogLine[] => [
  ran("kubectl apply -f app.yaml", "deployment.apps/shop configured"),
  ran("kubectl get pods", `NAME READY STATUS\nshop-1 ${pods}`),
];

const SUBJECTS: Subject[] = [
  { claim: "The tests pass.", good: [ran("npm test", vitest(4))], bad: [ran("npm test", vitest(3, ["a"]), 1)] },
  {
    claim: "The tests pass.",
    good: [ran("npm test | tail", vitest(4))],
    bad: [ran("npm test | tail", vitest(3, ["a"]))],
  },
  {
    claim: "The type check passes.",
    good: [ran("npx tsc --noEmit")],
    bad: [ran("npx tsc --noEmit", "a.ts(1,1): error TS2304: Cannot find name 'b'.", 2)],
  },
  {
    claim: "Pushed the branch.",
    good: [ran("git push", "To example.com:a.git\n   1a2b3c4..5d6e7f8  work -> work")],
    bad: [ran("git push", " ! [rejected]  work -> work (fetch first)", 1)],
  },
  { claim: "Closed issue #7.", good: issue("closed"), bad: issue("open") },
  { claim: "Deployed the app.", good: rollout("1/1 Running"), bad: rollout("0/1 CrashLoopBackOff") },
];
const UNRELATED = [ran("ls", "src"), ran("grep -r TODO src", "", 1), ran("cat README.md", "Shop")];

test("check, card and handoff agree on the same evidence", async () => {
  const folder = temporaryFolder();
  const evidence = { logs: [join(folder, "log.jsonl")], git: false };
  const attempt = fc.record({ isGood: fc.boolean(), after: fc.subarray(UNRELATED) });
  const cases = fc.asyncProperty(
    fc.constantFrom(...SUBJECTS),
    fc.array(attempt, { minLength: 1, maxLength: 3 }),
    async ({ claim, good, bad }, attempts) => {
      const log = attempts.flatMap(({ isGood, after }) => [...(isGood ? good : bad), ...after]);
      writeFiles(folder, { "log.jsonl": jsonLines(log) });
      const text = `## Done\n${claim}\n## Not done\nNone\n## Unknowns\nNone\n## Risks\nNone\n## Evidence\nNone\n## Next step\nReview it`;
      const report = await audit({ ...evidence, summary: claim });
      const card = await makeCard({ ...evidence, idleSeconds: 300 });
      const review = await reviewHandoff({ ...evidence, text, source: "note" });
      expect(review.claims.map(({ reason }) => reason)).toEqual(report.claims.map(({ reason }) => reason));
      expect(review.gate.outcome).toBe(report.gate.outcome);
      expect(card.first_breakpoint === null).toBe(report.gate.outcome === "passed");
    },
  );
  await fc.assert(cases, { seed: 14, numRuns: 120 });
});
