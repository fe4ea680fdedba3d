/** Gives one prompt to an OpenCode server, and prints its events until it has been quiet for a while. */
import { spawn } from "node:child_process";
import { once } from "node:events";

const [program, prompt] = process.argv.slice(2);
const SERVER = "http://127.0.0.1:4096";
/** The plugin audits after the turn has ended, and nothing tells when it has chosen to say nothing. */
const QUIET = 15_000;

const server = spawn(program, ["serve", "--hostname", "127.0.0.1", "--port", "4096"], { stdio: ["ignore", "pipe", 2] });
for (let printed = ""; !printed.includes("listening"); ) printed += await once(server.stdout, "data");

async function post(path, body) {
  const headers = { "content-type": "application/json" };
  return (await fetch(SERVER + path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

const { id } = await post("/session", {});
const events = await fetch(`${SERVER}/event`);
let quiet;
post(`/session/${id}/message`, { parts: [{ type: "text", text: prompt }] }).then(() => {
  quiet = setTimeout(() => process.exit(), QUIET);
});
for await (const text of events.body.pipeThrough(new TextDecoderStream())) {
  process.stdout.write(text);
  if (!text.includes("heartbeat")) quiet?.refresh();
}
