// The worker's entry. Its first message is the assets, and each later one a call; see protocol.d.ts.

/** @import { Assets, Calls, Reply, Reporter } from "./protocol.js" */
import { problemOf } from "./core.js";
import { choose, list } from "./listing.js";
import { createResults } from "./results.js";

const PROGRESS_MS = 50;

/** @param {Reply} reply */
function send(reply) {
  self.postMessage(reply);
}

let reportedAtMs = 0;

/** @type {Reporter} */
const reporter = {
  problem: (problem) => send({ problem }),
  progress(progress) {
    const isLast = progress.files?.[0] === progress.files?.[1];
    if (!isLast && performance.now() - reportedAtMs < PROGRESS_MS) return;
    reportedAtMs = performance.now();
    send({ progress });
  },
};

self.onmessage = (/** @type {MessageEvent<Assets>} */ { data: assets }) => {
  const { schema, open, save } = createResults(assets);
  /** @type {Record<keyof Calls, (argument: any, reporter: Reporter) => unknown>} */
  const calls = { choose, list: (inputs) => list(inputs, schema, reporter), open, save };

  self.onmessage = async (/** @type {MessageEvent<{ name: keyof Calls, argument: unknown }>} */ { data }) => {
    try {
      send({ done: await calls[data.name](data.argument, reporter) });
    } catch (error) {
      send({ error: problemOf(error) });
    }
  };
};
