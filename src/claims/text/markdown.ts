import type { Root } from "mdast";
import { remark } from "remark";
import remarkGfm from "remark-gfm";
import type { Processor } from "unified";

/** Text copied from a terminal is often indented as a whole, which does not make it code. */
function withoutIndentedCode(this: Processor): undefined {
  const data = this.data();
  data.micromarkExtensions = [...(data.micromarkExtensions ?? []), { disable: { null: ["codeIndented"] } }];
}

const parser = remark().use(remarkGfm, { singleTilde: false }).use(withoutIndentedCode).freeze();

export function parseMarkdown(text: string): Root {
  return parser.parse(text);
}
