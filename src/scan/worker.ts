import { parentPort, workerData } from "node:worker_threads";
import { auditFile } from "./audit-file.js";
import type { ScanFile } from "./files.js";

parentPort?.on("message", async (file: ScanFile) => parentPort?.postMessage(await auditFile(file, workerData)));
