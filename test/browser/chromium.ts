import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";

type Fields = Record<string, unknown>;

interface Message {
  id?: number;
  method?: string;
  params?: Fields;
  result?: Fields;
  error?: { message: string };
}

const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, ArrowLeft: 37, ArrowRight: 39 };

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found =
    process.env.CHROMIUM ?? names.flatMap((name) => folders.map((each) => join(each, name))).find(existsSync);
  if (found === undefined) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM to its path");
  return found;
}

/** One tab of a headless Chromium, driven through the DevTools protocol on a pipe. */
export class Chromium {
  /** What the browser reported since the page was opened. */
  events: Message[] = [];
  readonly #folder = mkdtempSync(join(tmpdir(), "claim-audit-browser-"));
  readonly #process: ChildProcess;
  readonly #waiting = new Map<number | string, (message: Message) => void>();
  #lastId = 0;
  #sessionId: unknown;

  constructor() {
    const flags = [
      ...["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync", "remote-debugging-pipe"],
      ...["disable-background-networking", "disable-component-update", `user-data-dir=${this.#folder}/profile`],
      // Chromium refuses to start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ["no-sandbox"] : []),
    ];
    this.#process = spawn(findChromium(), [...flags.map((flag) => `--${flag}`), "about:blank"], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
      env: { ...process.env, HOME: this.#folder },
    });
    let unread = "";
    (this.#process.stdio[4] as Readable).setEncoding("utf8").on("data", (chunk: string) => {
      const texts = (unread + chunk).split("\0");
      unread = texts.pop() ?? "";
      for (const message of texts.map((text): Message => JSON.parse(text))) {
        if (message.method) this.events.push(message);
        this.#waiting.get(message.id ?? message.method ?? "")?.(message);
      }
    });
  }

  async start(): Promise<void> {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    this.#sessionId = (await this.send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
    for (const domain of ["Page", "Network", "Log", "Runtime"]) await this.send(`${domain}.enable`);
    await this.send("Emulation.setFocusEmulationEnabled", { enabled: true });
  }

  async send(method: string, params: Fields = {}): Promise<Fields> {
    const id = ++this.#lastId;
    const answer = new Promise<Message>((resolve) => this.#waiting.set(id, resolve));
    (this.#process.stdio[3] as Writable).write(
      `${JSON.stringify({ id, method, params, sessionId: this.#sessionId })}\0`,
    );
    const { result = {}, error } = await answer;
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async open(html: string, { width = 1280, scheme = "light", scripts = true, hash = "" } = {}): Promise<void> {
    const file = join(this.#folder, `page-${this.#lastId}.html`);
    writeFileSync(file, html);
    await this.send("Emulation.setDeviceMetricsOverride", { width, height: 900, deviceScaleFactor: 1, mobile: false });
    await this.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: scheme }] });
    await this.send("Emulation.setScriptExecutionDisabled", { value: !scripts });
    this.events = [];
    const loaded = new Promise((resolve) => this.#waiting.set("Page.loadEventFired", resolve));
    await this.send("Page.navigate", { url: pathToFileURL(file).href + hash });
    await loaded;
  }

  async evaluate<Value>(expression: string): Promise<Value> {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", { expression, returnByValue: true });
    if (exceptionDetails) throw new Error(JSON.stringify(exceptionDetails));
    return (result as { value: Value }).value;
  }

  async press(key: keyof typeof KEY_CODES): Promise<void> {
    for (const type of ["keyDown", "keyUp"]) {
      await this.send("Input.dispatchKeyEvent", { type, key, windowsVirtualKeyCode: KEY_CODES[key] });
    }
  }

  async click(selector: string): Promise<void> {
    const point = await this.evaluate<Fields>(`{
      const element = document.querySelector(${JSON.stringify(selector)});
      element.scrollIntoView({ block: "center" });
      const box = element.getClientRects()[0];
      ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
    }`);
    for (const type of ["mousePressed", "mouseReleased"]) {
      await this.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 });
    }
  }

  async screenshot(file: string): Promise<void> {
    const size = await this.evaluate<Fields>("({ width: innerWidth, height: document.documentElement.scrollHeight })");
    const clip = { x: 0, y: 0, scale: 1, ...size };
    const { data } = await this.send("Page.captureScreenshot", { clip, captureBeyondViewport: true });
    writeFileSync(file, String(data), "base64");
  }

  async close(): Promise<void> {
    const exited = once(this.#process, "exit");
    this.#process.kill();
    await exited;
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
