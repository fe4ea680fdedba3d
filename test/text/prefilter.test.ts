import fc from "fast-check";
import { expect, it } from "vitest";
import { prefilter } from "../../src/text/prefilter.js";

it("gives exactly the patterns that match", () => {
  const piece = fc.constantFrom(
    ..."a ab abc ba? c* b+ a{0,2} \\. \\d [ab|] (?:abc|c) (bca)? | ^ $ . \\x61 é".split(" "),
  );
  const pattern = fc.tuple(fc.array(piece, { maxLength: 6 }), fc.constantFrom("", "i", "m"));
  const text = fc.string({ unit: fc.constantFrom("a", "b", "c", "abc", "A", ".", "1", "é", "\n"), maxLength: 20 });
  const property = fc.property(fc.array(pattern), fc.array(text), (sources, texts) => {
    const patterns = sources.map(([pieces, flags]) => new RegExp(pieces.join(""), flags));
    const matching = prefilter(patterns, (each) => each);
    for (const each of texts) expect(matching(each)).toEqual(patterns.filter((candidate) => candidate.test(each)));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
