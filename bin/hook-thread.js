// The thread in which `claim-audit hook` audits. See src/hooks/deadline.ts.
const { parentPort, workerData } = require("node:worker_threads");
const { load, tune } = require("./load.js");

const { answerHook } = load();
tune();
answerHook(workerData).then((review) => parentPort.postMessage(review));
