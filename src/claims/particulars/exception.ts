import type { Claim } from "../../model/claim.js";
import type { Exception } from "../../model/particulars-of-checks.js";

const OPENS_EXCEPTION =
  /\b(?:except(?: for)?|apart from|aside from|other than|besides|save for|excluding|but for|with the exception of|(?:with |has |shows )?only|beyond|ignoring)\b|除了?/i;

export function exceptionOf({ sentence }: Claim): Exception | undefined {
  const opening = OPENS_EXCEPTION.exec(sentence);
  if (!opening) return undefined;
  const rest = sentence.slice(opening.index + opening[0].length);
  const [clause = ""] = rest.split(/[,;:(]| which | because /);
  return {
    names: [...rest.matchAll(/[`"“]([^`"”]+)[`"”]|([\w.-]+\/[\w./-]*|[\w-]+\.[a-z]{1,5}\b)/g)].map(
      ([, quoted, path]) => quoted ?? path ?? "",
    ),
    isOne: /^ (?:one\b|1\b|(?:the )?(?:test )?[`"“][^`"”]+[`"”](?: test)?\.?$)/.test(clause),
  };
}
