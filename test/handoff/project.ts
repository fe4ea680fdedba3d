import { join } from "node:path";
import { type HandoffOptions, reviewHandoff } from "../../src/handoff/index.js";
import { type Handoff, handoffSchema } from "../../src/model/handoff.js";
import { makeRepository, type TestRepository } from "../support/repository.js";

const nodeTest = (passed: number, failed: number): string =>
  `$ npm test\nℹ tests ${passed + failed}\nℹ suites 0\nℹ pass ${passed}\nℹ fail ${failed}\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0\nℹ duration_ms 41.2\n`;

export const DISCOUNT =
  "export function applyDiscount(sum, percent) {\n  return Math.round(sum * (1 - percent / 100));\n}\n";

export interface Project extends TestRepository {
  /** Reviews a note, with BASE7, HEAD7 and HEAD40 replaced by this repository's commits. */
  review(note: string, options?: Partial<HandoffOptions>): Promise<Handoff>;
}

/** Discount codes, finished and committed on a branch, with the logs of a run before and after. */
export function discountProject(): Project {
  const repository = makeRepository({ "src/cart.js": "export const total = (prices) => sum(prices);\n" });
  const base = repository.git("rev-parse", "HEAD").trim();
  repository.git("switch", "--quiet", "--create", "discounts");
  const head = repository.commit({
    "src/discount.js": DISCOUNT,
    "src/cart.js": "export const total = (prices, percent) => applyDiscount(sum(prices), percent);\n",
    "test/discount.test.js": 'test("takes ten percent off", () => assert.equal(total([1000], 10), 900));\n',
    "logs/before.log": nodeTest(3, 1),
    "reports/junit.xml": `<testsuite tests="4">${'<testcase name="discount"/>'.repeat(4)}</testsuite>\n`,
    "logs/test.log": nodeTest(4, 0),
  });
  return {
    ...repository,
    async review(note, options) {
      const text = note
        .replaceAll("BASE7", base.slice(0, 7))
        .replaceAll("HEAD7", head.slice(0, 7))
        .replaceAll("HEAD40", head);
      const source = join(repository.root, "HANDOFF.md");
      return handoffSchema.parse(await reviewHandoff({ text, source, repo: repository.root, ...options }));
    },
  };
}
