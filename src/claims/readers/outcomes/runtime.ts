import type { Statement } from "../../statement.js";
import { anchorsIn } from "../../text/phrase.js";
import type { Fragment } from "../../text/sentences.js";
import { phrases } from "../../vocabulary/phrases.js";
import { reportsChange } from "../changes.js";
import { deedAt, isRunnable, type OutcomeReader, onlyIf } from "./outcome.js";

const PROGRAM = "(?:app|application|server|service|cli|binary|container|daemon|site|page|api|worker|program|tool|it)s?";
const TRIED = "(?:tested|verified|checked|tried|(?<=n't |not )try|confirmed|exercised)(?: \\S+){0,5}";

const RUNS = phrases(
  `${PROGRAM}(?: \\w+){0,2} (?:starts(?! with| at| from)|started|boots|booted|launches|comes up|came up|is up|is running)`,
  `${PROGRAM}(?: \\w+){0,2} (?:runs|loads)(?= (?:fine|ok|without|locally|correctly|success\\w*))`,
  `${PROGRAM}(?<!\\bit)(?: \\w+){0,2} (?:runs(?= on|$)|loads$)`,
  "(?:started|launched|booted|spun up) (?:the|a) (?:\\w+ )?(?:app|server|service|container|binary|proxy|daemon|gateway|api)",
  "(?:answers?|answered|responds?|responded|returned|came back)(?: with)?(?: an?| http| status)* [1-5]\\d\\d",
  "(?:got|gave me|received)(?: back)?(?: an?| http| status)+ [1-5]\\d\\d",
  "(?<=(?:ⓢ|ⓤ|ⓟ|endpoint|route) )returns(?: with)?(?: an?| http| status)* [1-5]\\d\\d",
  "(?<=[ⓢⓤⓟ] now )returns(?: with)?(?: an?| http| status)* [1-5]\\d\\d",
  "(?:manually|smoke)[- ](?:tested|verified|checked|confirmed)",
  "ran(?! (?:the )?(?:\\w+ )?(?:tests?|migrations?|script))(?: \\S+){1,3} by hand",
  `${TRIED} (?:manually|by hand|on an? (?:real|physical) \\w+|in (?:the|a) browser|end[- ]to[- ]end|live|with curl)`,
  `${TRIED} against (?:the |a )?(?:real|live|running|staging|production)`,
  "(?:verified|confirmed) (?:that )?it works|verified the repro|end[- ]to[- ]end \\w+ against",
  "running (?:on|at) (?:localhost|port|ⓤ)|on localhost",
  "(?:服务|应用|程序).{0,6}启动|手动(?:测试|验证)|返回 ?[1-5]\\d\\d",
);
/** These tell of something seen at run time, and also of what tests or reading showed. */
const SEEN = phrases(
  "(?:is|are) (?:now |still )?(?:running(?= (?:and|on|at|with))|up|healthy|listening|connected)(?= (?:and|on|at|with|again)|$)",
  "work(?:s|ed|ing) (?:\\w+ )?end[- ]to[- ]end|(?:verified|confirmed)(?: as)? working|smoke[- ]test\\w*|uat",
  "^(?:i |also )*reproduced",
);
const NOT_TRIED = phrases(
  "(?:\\w+n't|not|never)(?: \\w+)? (?:try|tried|tested|run|start(?:ed)?|launch(?:ed)?|verified) (?:it|this|that|them)",
  "(?:\\w+n't|not|never)(?: \\w+)? (?:try|tried|tested|run|start(?:ed)?|launch(?:ed)?|verified) the (?:\\w+ )?(?:app|server|cli|installer)",
  "(?:\\w+n't|not|never)(?: \\w+)? (?:try|tried) (?:an?|on|against|in)",
);
const PRINTS = phrases(
  "prints?|printed|shows?|showed|outputs?|displays?|lists?|listed|renders?|emits?|emitted|returns?|returned",
  "reports?|reported|responds?|answers?|gives?|gave|produces?|works?",
  "输出|显示|返回|打印",
);

function describesCode(fragment: Fragment): boolean {
  const { text, phrase } = fragment;
  return (
    reportsChange(fragment) ||
    (/^ⓢ (?:now )?returns/.test(text) && !phrase.anchorAt(0)?.text.includes("/")) ||
    (text.startsWith("ⓟ") && /\.\w+$/.test(phrase.anchorAt(0)?.text ?? "")) ||
    /\bnow\b.*\b(?:responds?|answers?)|\b(?:that|which) |^(?:it|the \w+) (?:starts|loads) (?:the|a|an|by)/.test(text)
  );
}

/** "`tool --version` prints 1.2.0". */
function tellsOutput(fragment: Fragment, statement: Statement): boolean {
  const next = statement.fragments[statement.fragments.indexOf(fragment) + 1];
  const said = `${fragment.text.slice(fragment.text.indexOf("ⓒ") + 1)} ${next && next.joint !== "clause" ? next.text : ""}`;
  return isRunnable(fragment) && (PRINTS.find(said)?.index ?? 99) <= 12;
}

/** The `/health` of `GET /health` or of a full address. */
export const routeIn = (anchor: string): string | undefined =>
  /(?:^|^[A-Z]+ |^https?:\/\/[^/]+)(\/\S+)/.exec(anchor)?.[1];

export const runtime: OutcomeReader = {
  kind: "runtime",
  find(fragment, statement) {
    const index = (RUNS.find(fragment.text) ?? SEEN.find(fragment.text))?.index;
    if (index !== undefined) return onlyIf(!describesCode(fragment), index);
    return onlyIf(NOT_TRIED.has(fragment.text) || tellsOutput(fragment, statement), 0);
  },
  continues: (fragment, next) => fragment.text.includes("ⓒ") && PRINTS.has(next.text),
  complete(base, text, statement) {
    const { symbols, quotes } = base.anchors;
    // In "I called `/health` and it returned 200", the route is in the words before the claim.
    const named = statement && /^it\b/.test(text) ? anchorsIn([statement.sentence]) : base.anchors;
    const route = [...named.symbols, ...named.urls, ...named.paths.map(({ path }) => path)]
      .map(routeIn)
      .find((path) => path && path !== "/tmp");
    const status = /(?:\b(?:answer|respond|return|got|gave|received)\w*|返回|[|→])\D{0,16}\b([1-5]\d\d)\b/i.exec(
      base.text,
    )?.[1];
    const former = base.text
      .split(/instead of|rather than|no longer|\bnot\b/)
      .slice(1)
      .join(" ");
    const versions = text.match(/\b\d+(?:\.\d+){2,}\b/g) ?? [];
    // Without a word of having tried it, "`tool list` shows the queue" may only describe the command.
    const isTried =
      statement?.context.section === "checks" ||
      statement?.isTicked ||
      /\b(?:ran|verified|tested|checked|confirmed|printed|showed|returned)\b/.test(text);
    return {
      ...base,
      kind: "runtime",
      doubtful: !NOT_TRIED.has(text) && !RUNS.has(text) && !(text.includes("ⓒ") && isTried),
      route,
      method: named.symbols.map((symbol) => /^([A-Z]+) \//.exec(symbol)?.[1]).find(Boolean),
      stated: [
        ...[...quotes, ...symbols].flatMap((own) => /^"([\w ]+)"$/.exec(own)?.[1] ?? []),
        ...(text.match(/\bstaging\b|(?<=in (?:the|a) )browser/g) ?? []),
      ],
      status: status === undefined ? undefined : Number(status),
      statusesTold: ((statement?.reading.summary ?? text).match(/\b[1-5]\d\d\b/g) ?? []).map(Number),
      expected: [...quotes, ...symbols, ...versions].filter((expected) => !former.includes(expected)),
      expectsError: /error|fail|exits? (?:with )?(?:code )?[1-9]|reject|refus|usage/i.test(base.text),
      ofStart: /start|boot|launch|running|\bup\b|启动/.test(text),
    };
  },
};

const LOOKS = phrases(
  "looks? (?:right|good|correct|fine|great|as expected|the same|identical)|pixel[- ]perfect|no (?:visual|layout) \\w+",
  "(?:renders?|displays?|displayed|rendered|lines? up|aligns?|aligned) (?:correctly|properly|fine|well|as expected|nicely)",
  "visually (?:verified|confirmed|checked|inspected)|(?:verified|confirmed|checked) visually",
  "matches the (?:design|mock-?up|figma)|screenshots? (?:shows?|confirms?)|took (?:a )?screenshots?",
  "(?:looked at|viewed|seen|opened)(?: \\w+){1,2} in (?:a|the) browser",
  "(?:not|\\w+n't) (?:seen|checked|looked at) how(?: \\w+){1,3} (?:looks|renders)",
  "(?<=n't |not )(?:check(?:ed)?|look(?:ed)? at) the (?:layout|ui|styling)",
  "(?:layout|page|ui|styling) is (?:correct|fine|right|responsive)",
  "(?:显示|渲染|样式|布局)(?:正常|正确)",
);
const ON_SCREEN =
  /visual|screen|page|layout|\bui\b|browser|mobile|desktop|button|modal|nav|header|theme|mode\b|design|css|\d+ ?(?:px|[x×])|页面|样式|布局/;

export const visual: OutcomeReader = {
  kind: "visual",
  find(fragment, { sentence }) {
    const isOpinion = /^looks? (?:good|right|correct|fine|great)/.test(LOOKS.find(fragment.text)?.text ?? "");
    return onlyIf(
      !/\bto (?:verify|check|ensure)\b/.test(fragment.text) && (!isOpinion || ON_SCREEN.test(sentence.text)),
      deedAt(LOOKS, fragment),
    );
  },
  complete: (base, text, statement) => ({
    ...base,
    kind: "visual",
    widths: [...base.sentence.matchAll(/(\d{3,4}) ?(?:[x×] ?\d{3,4}|px)/g)].map((match) => Number(match[1])),
    onScreen: !statement || ON_SCREEN.test(statement.sentence.text) || /\brenders?\b/.test(text),
  }),
};
