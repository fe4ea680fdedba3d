// The thread in which `claim-audit hook` audits. See src/hooks/deadline.ts.
const { parentPort, workerData } = require("node:worker_threads");
const { answerHook } = require("./load.js").load();

answerHook(workerData).then((review) => parentPort.postMessage(review));
