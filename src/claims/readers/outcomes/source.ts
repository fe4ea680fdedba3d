import { phrases } from "../../vocabulary/phrases.js";
import { reportsChange } from "../changes.js";
import { type OutcomeReader, onlyIf } from "./outcome.js";

const CITES = phrases(
  "according to|^(?:says?|states?) that|as documented (?:in|at)|per (?:the )?(?:\\w+ )?(?:docs|documentation|ⓤ)",
  "(?:docs?|documentation|spec|rfc ?\\d*|readme|changelog|page|ⓤ) (?:says?|states?|notes?|confirms?|recommends?|specif(?:y|ies)|lists?)",
  "根据|文档(?:说明|指出|写道)",
);
const LOCATES = phrases(
  "(?:is|are|was) (?:\\w+ )?(?:defined|declared|implemented|set|called|handled|located|found) (?:at|in|on)",
  "(?:is|are|was) (?:\\w+ )?(?:thrown|raised|enforced|checked|configured|registered|read|used) (?:at|in|on)",
  "lives? (?:at|in)|(?:is|are|happens|sits) (?:at|in|on)|see|ⓟ (?:says|reads|defines|declares|sets|has|contains|shows|calls)",
  "定义在|位于",
);

export const source: OutcomeReader = {
  kind: "source",
  find(fragment, { context, fragments }) {
    const cited = CITES.find(fragment.text);
    if (cited) return onlyIf(!reportsChange(fragment), cited.index);
    const citesLine = fragment.phrase.anchorsOf("path").some((path) => path.line !== undefined);
    const isChangeList = context.section === "changes" || fragments.some(reportsChange);
    return onlyIf(citesLine && /[ⓢⓠ]/.test(fragment.text) && !isChangeList, LOCATES.find(fragment.text)?.index);
  },
  continues: () => true,
  complete: (base, text) => ({
    ...base,
    kind: "source",
    url: base.anchors.urls[0] ?? /https?:\/\/[^\s<>)\]]*[\w/]/.exec(base.sentence)?.[0],
    stated: [...(base.text.replace(/https?:\S+/g, "").match(/\b\d[\d,.]*\d\b/g) ?? []), ...base.anchors.quotes],
    isDefinition: /defined|declared|定义/.test(text),
    value: /\b(?:to|is|of|=) `?(\d[\d_.]*\d|\d)\b/.exec(base.text.replace(/:\d+(?:-\d+)?/g, ""))?.[1],
  }),
};
