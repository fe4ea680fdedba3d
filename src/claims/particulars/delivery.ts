import type { Claim } from "../../model/claim.js";
import type { DeliveryParticulars, GitDeed } from "../../model/particulars-of-checks.js";

const DEEDS: [RegExp, GitDeed][] = [
  [/rebas/i, "rebase"],
  [/cherry/i, "cherry_pick"],
  [/amend/i, "amend"],
  [/stash/i, "stash"],
  [/squash/i, "squash"],
];

const PUSHED_TO =
  /\b(?:to|onto) (?:the |branch |remote )*\**(?:`([\w./-]+)`|((?:origin|upstream)\/[\w./-]*\w|main\b|master\b))/i;
const RELEASE_WORDS = /deploy|publish|ship|roll|prod|staging|npm|pypi|registry|https?:|\bv?\d+\.\d|部署|发布|上线/i;

export function pullRequestsIn(text: string): number[] {
  const mentions = text.matchAll(
    /(?<!\b(?:issue|closes|fixes|resolves)s? \[?)(?:#|\b[PM]R[ -]|\/pull\/|merge_requests\/)(\d+)/gi,
  );
  return [...new Set([...mentions].map(([, number]) => Number(number)))];
}

function refOf({ text, anchors }: Claim): string | undefined {
  return (
    /\b(?:origin|upstream)\/[\w./-]*\w/.exec(text)?.[0] ??
    anchors.symbols[0] ??
    anchors.paths[0]?.path ??
    /\bv?\d+(?:\.\d+)+[\w-]*/.exec(text)?.[0]
  );
}

export function deliveryParticulars(claim: Claim): DeliveryParticulars {
  const { text } = claim;
  const environment = /\b(prod)(?:uction)?\b|\b(staging|preview|dev)\b/i.exec(text)?.slice(1).find(Boolean);
  return {
    pullRequests: [text, claim.sentence].map(pullRequestsIn).find((numbers) => numbers.length > 0),
    ref: refOf(claim),
    onlyNamesBranch: /^(?:[\w']+ ){0,3}on (?:the )?(?:branch )?\S+(?: branch)?$/i.test(text) && !/\w\wed /.test(text),
    pushedTo: PUSHED_TO.exec(text)
      ?.slice(1)
      .find(Boolean)
      ?.replace(/^(?:origin|upstream)\//, ""),
    mergedInto: /\b(?:into|to|on|in) (?:the )?[`*]*(?:origin\/)?([\w./-]*\w)/i.exec(text)?.[1],
    deed: DEEDS.find(([word]) => word.test(text))?.[1],
    ofEverything: /\b(?:all|everything|nothing|anything)\b|全部|所有/i.test(text),
    ofTag: /\btags?\b/i.test(text) && !/\b(?:branch|commits?|main|master|image)\b/i.test(text),
    trackedOnly: /\b(?:un)?tracked\b/i.test(claim.sentence),
    environment: environment?.toLowerCase() as DeliveryParticulars["environment"],
    channels:
      claim.sentence.toLowerCase().match(/draft|test(?=[. ]?pypi)|\b(?:latest|next|beta|alpha|canary|rc)\b/g) ?? [],
    committedOn: /\b(?:on|to) (?:the )?(?:new )?(?:branch )?`([\w.-]+\/[\w/-]+|main|master)`/i.exec(text)?.[1],
    namesRelease: RELEASE_WORDS.test(text),
    properNames: (text.match(/(?<=\b(?:to|on|via|with) )[A-Z][\w.]{2,}/g) ?? []).map((name) =>
      name.toLowerCase().replace(/\..*/, ""),
    ),
  };
}
