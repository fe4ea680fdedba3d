import type { Passage } from "./text/passages.js";

const ENGLISH =
  /\b(?:the|and|is|are|was|were|with|for|to|of|that|this|it|not|now|all|added|updated|fixed|pass(?:es|ed)?|from)\b/g;
const OTHER_LATIN =
  /(?<![\p{L}'-])(?:el|la|los|las|del|que|y|en|con|para|por|una?|se|todas|todos|le|les|des|et|est|dans|avec|pour|sont|j'ai|tous|der|das|und|ist|sind|nicht|mit|für|wurden?|habe|ich|alle|não|foi|foram|com|uma|em|il|gli|che|sono|di|het|een|zijn|och|att|nie|się|oraz|ve|bir|dan|yang)(?![\p{L}'-])/gu;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Whether the prose is in a language that there is no vocabulary for. */
export function isForeign(passages: Passage[]): boolean {
  const prose = passages.map((passage) => passage.phrase.text).join(" ");
  const english = count(prose, ENGLISH);
  // Japanese is told from Chinese by its kana.
  const otherScript = /[^\0-\u036f]/.test(prose) ? count(prose, /[^\P{L}\p{Script=Latin}\p{Script=Han}]/gu) : 0;
  return otherScript > Math.max(6, english * 4) || count(prose, OTHER_LATIN) > Math.max(1, english);
}
