// The page's side of the worker. One call runs at a time, and cancelling it ends the worker.

/** @import { Assets, Calls, Reply } from "./protocol.js" */
/** @import { Task } from "../shell/types.js" */

/** @param {string} script the core and the worker's entry @param {Assets} assets */
export function createEngine(script, assets) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

  function start() {
    const started = new Worker(address);
    started.postMessage(assets);
    return started;
  }

  let worker = start();

  /**
   * @template {keyof Calls} Name
   * @param {Name} name @param {Parameters<Calls[Name]>[0]} argument @param {Task} task
   * @returns {Promise<ReturnType<Calls[Name]>>}
   */
  return async function call(name, argument, task) {
    task.signal.throwIfAborted();
    const finished = new AbortController();
    const { signal } = finished;
    try {
      return await new Promise((resolve, reject) => {
        /** @param {unknown} reason */
        function restart(reason) {
          finished.abort();
          worker.terminate();
          worker = start();
          reject(reason);
        }

        task.signal.addEventListener("abort", () => restart(task.signal.reason), { signal });
        worker.addEventListener("error", ({ message }) => restart(new Error(message)), { signal });
        worker.addEventListener("message", (/** @type {MessageEvent<Reply>} */ { data }) => {
          if ("progress" in data) task.progress(data.progress);
          else if ("problem" in data) task.problem(data.problem);
          else if ("error" in data) reject(data.error);
          else resolve(/** @type {any} */ (data.done));
        }, { signal });
        worker.postMessage({ name, argument });
      });
    } finally {
      finished.abort();
    }
  };
}
