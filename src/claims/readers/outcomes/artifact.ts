import { phrases } from "../../vocabulary/phrases.js";
import { reportsChange } from "../changes.js";
import { countsIn, isDescription, type OutcomeReader, onlyIf } from "./outcome.js";

const OUTPUT_TYPE =
  /\.(?:png|jpe?g|gif|svg|webp|pdf|zip|gz|tgz|tar|whl|jar|csv|tsv|xlsx|docx|pptx|parquet|log|lcov|info|mp4|webm|wasm)$/;
const DOCUMENT = /\.(?:mdx?|rst|adoc)$/;
const OUTPUT_FOLDER = /^(?:\.\/)?(?:dist|out|build|target|reports?|exports?|artifacts?|output|coverage)\/|^\/tmp\//;
const SOURCE_TYPE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|cs|php|c|h|cpp|sql|sh)$/;

const PRODUCED = phrases(
  "generated|exported|produced|saved|written|wrote|rendered|captured|built|packaged|dumped|recorded|created",
  "生成|导出|保存",
);
const PRODUCT = phrases(
  "reports?|screenshots?|images?|exports?|archives?|tarballs?|packages?|wheels?|binar(?:y|ies)|bundles?|pdfs?",
  "charts?|plots?|dumps?|artifacts?|output|results",
  "报告|截图|安装包",
);

export const isOutputPath = (path: string): boolean => OUTPUT_TYPE.test(path) || OUTPUT_FOLDER.test(path);

export const artifact: OutcomeReader = {
  kind: "artifact",
  find(fragment, statement) {
    const { text } = fragment;
    const paths = statement.withDetails(fragment).flatMap((part) => part.phrase.anchorsOf("path"));
    if (paths.length === 0) return undefined;
    const isOutput = paths.some((path) => isOutputPath(path.text));
    const verb = PRODUCED.find(text);
    if (!verb) return onlyIf(isOutput && PRODUCT.has(text), /\b(?:is|are|report) (?:at|in|under)\b/.exec(text)?.index);
    const isSource =
      !isOutput &&
      paths.every((path) => SOURCE_TYPE.test(path.text) || (DOCUMENT.test(path.text) && !PRODUCT.has(text)));
    if (isSource || isDescription(text, verb.index) || (reportsChange(fragment) && verb.index > 12)) return undefined;
    const isReported =
      /^(?:[✓ ]|i |we |also |i've |have |已经?|我)*$/.test(text.slice(0, verb.index)) ||
      /^(?:$| (?:to|at|as|in|under|with)\b)/.test(text.slice(verb.end));
    // These verbs are also said of source files.
    const isOfCode =
      /^(?:wrote|written|created|built|exported|rendered|recorded)$/.test(verb.text) &&
      !/^ⓟ written|\b(?:report|screenshot|results)\b/.test(text);
    return onlyIf(isReported && (isOutput || !isOfCode), verb.index);
  },
  complete(base, text) {
    // In "generated `a.pdf` from `a.md`" only the first is the product.
    const leads = [...text.matchAll(/ⓟ/g)].map(({ index }) => text.slice(0, index));
    const isProduct = (lead = ""): boolean =>
      !/\b(?:from|with|using|via|by|for)\b[^|]*$/.test(lead) || /\b(?:to|at|in|as) $/.test(lead);
    const products = base.anchors.paths.filter((_path, index) => isProduct(leads[index])).map(({ path }) => path);
    return { ...base, kind: "artifact", products, stated: countsIn(text) };
  },
};
