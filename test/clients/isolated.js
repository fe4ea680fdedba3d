/** Runs inside fresh network, mount and process namespaces: serves the script on loopback, and runs the client. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedModel } from "./scripted-model.js";

const { command, cwd, port, steps, log, tmp, needed } = JSON.parse(readFileSync(0, "utf8"));

execFileSync("ip", ["link", "set", "lo", "up"]);

// Clients leave files in /tmp whatever TMPDIR says, so they get one of their own.
for (const folder of needed.filter((path) => path.startsWith("/tmp/"))) {
  const mountPoint = join(tmp, folder.slice("/tmp/".length));
  mkdirSync(mountPoint, { recursive: true });
  execFileSync("mount", ["--bind", folder, mountPoint]);
}
execFileSync("mount", ["--rbind", tmp, "/tmp"]);

await once(scriptedModel(steps, log).listen(port, "127.0.0.1"), "listening");
const [status] = await once(spawn(command[0], command.slice(1), { cwd, stdio: ["ignore", 1, 2] }), "exit");
process.exit(status ?? 1);
