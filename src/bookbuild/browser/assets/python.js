// The page's side of the worker. One program runs at a time.

/** The reader's own files, which every program finds in its folder. They go nowhere else. */
export const files = [];

let worker = null;
let finish = null;

/** `program` holds the arguments of runner.py's `run`.
 *  Resolves to {result}, {failure} or {stopped}. Until then, `report` hears of the progress. */
export function run(program, report) {
  stop();
  if (!worker) report({ progress: 0 });
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve) => {
    finish = (outcome) => {
      if (!outcome.result) dropWorker();
      finish = null;
      resolve(outcome);
    };
    worker.onmessage = ({ data }) => (data.result || data.failure ? finish?.(data) : report(data));
    worker.onerror = ({ message }) => finish?.({ failure: message ?? "its files did not load" });
    worker.postMessage({ program, files });
  });
}

/** Let the next program have a new Python, unless one is running now. */
export function restart() {
  if (worker && !finish) dropWorker();
}

function dropWorker() {
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  worker = null;
}

/** End the program that is running, if there is one. */
export function stop() {
  finish?.({ stopped: true });
}
