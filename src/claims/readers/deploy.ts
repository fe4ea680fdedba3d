import type { Claim, Said } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import { find, has } from "../vocabulary/index.js";

const DESCRIBES =
  /\b(?:be|being|gets?|never|only|automatically|already|that|which|when|the|a|of|for|on)(?: is| are)? $/;

function saidOf(text: string, index: number, sentence: string): Said {
  const isDenied = has("negation", text.slice(0, index + 4)) || /nowhere|^\w+n't|^[尚未没]/.test(text.slice(index));
  if (!isDenied && !has("failure", text.slice(index))) return "succeeded";
  if (has("obstacle", sentence)) return "blocked";
  return isDenied ? "omitted" : "failed";
}

export function readDeploy(statement: Statement): Claim[] {
  return statement.open.flatMap((fragment): Claim[] => {
    const index = find("deploy", fragment.text)?.index;
    if (index === undefined || DESCRIBES.test(fragment.text.slice(0, index))) return [];
    const fragments = statement.withDetails(fragment);
    statement.take(fragments);
    return [
      { ...statement.describe(fragments, saidOf(fragment.text, index, statement.sentence.text)), kind: "deploy" },
    ];
  });
}
