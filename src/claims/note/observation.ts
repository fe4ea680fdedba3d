import { type Claim, type ClaimKind, isCheckClaim } from "../../model/claim.js";
import { readClaims } from "../index.js";
import { words } from "./vocabulary.js";

const READ_THE_CODE = words(
  String.raw`diff|read(?:ing)? (?:the |through )?(?:code|source)|(?:code|self)[- ]review\w*|looked at the code`,
  "看了代码|阅读|代码审查|走读",
);
const USED_IT = words(
  String.raw`curl|http\S*|request\w*|browser|screenshots?|click\w*|opened|call\w*|repl|manual\w*|by hand|e2e|staging|production|health\w*|shows?|showed`,
  "请求|浏览器|截图|手动|点击|线上",
);
const NAMES_TESTS = words("tests?|junit|specs?|ci", "测试|单测");
const WORKS = words("works?|working", "可用|正常");
const FOR_REAL = words(
  "(?:in|on|against) (?:the )?(?:prod\\w*|staging|real|live|browser)|end[- ]to[- ]end",
  "线上|生产|真实",
);
const MOCKED = words(String.raw`(?<!no |without )(?:mock\w*|stub\w*|fake\w*)`, "模拟");
const OF_THE_PAST = words(
  "before|previously|baseline|without the|then|now|expected|pre-?existing|unrelated",
  "之前|修复前|现在|预期",
);

/** A cell of a claim table, read as any summary is. */
export interface Cell {
  claims: Claim[];
  kinds: ClaimKind[];
}

/** What a row asserts. `isForReal`: it is about real services or a browser. */
export function readAssertion(text: string): Cell & { isForReal: boolean } {
  const { claims } = readClaims(`- ${text}`);
  const kinds = claims.length === 0 && WORKS.test(text) ? ["behavior" as const] : claims.map(({ kind }) => kind);
  return { claims, kinds, isForReal: FOR_REAL.test(text) };
}

/** What a row's author says was seen. `failure` is one that the cell does not put in the past. */
export function readObservation(text: string): Cell & { isMocked: boolean; failure?: Claim } {
  const { claims } = readClaims(`- ${text}`);
  const kinds: ClaimKind[] = claims.flatMap((claim) => (isCheckClaim(claim) || claim.kind === "vcs" ? claim.kind : []));
  if (NAMES_TESTS.test(text)) kinds.push("test");
  if (READ_THE_CODE.test(text)) kinds.push("source");
  const failure = OF_THE_PAST.test(text) ? undefined : claims.find((own) => isCheckClaim(own) && own.said === "failed");
  return { claims, kinds: USED_IT.test(text) ? [...kinds, "runtime"] : kinds, isMocked: MOCKED.test(text), failure };
}
