// The baseline: read a file in chunks, and parse each line.
import { createReadStream } from "node:fs";

let rest = "";
for await (const chunk of createReadStream(process.argv[2], { encoding: "utf8", highWaterMark: 1 << 20 })) {
  const lines = (rest + chunk).split("\n");
  rest = lines.pop();
  for (const line of lines) if (line) JSON.parse(line);
}
