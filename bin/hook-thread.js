// The thread in which `claim-audit hook` audits. See src/hooks/deadline.ts.
const { parentPort, workerData } = require("node:worker_threads");
const { load } = require("./load.js");
const { tune } = require("./tune.js");

const { answerHook } = load();
tune();
answerHook(workerData).then((review) => parentPort.postMessage(review));
