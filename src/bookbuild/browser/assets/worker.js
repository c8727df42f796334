// Runs Python away from the page, so that a long program freezes nothing and can be stopped.
// In: {program, files}. Out: {progress} while loading, {running}, {printed} text, then {result} or {failure}.

import { loadPyodide } from "./pyodide.mjs";

const here = (path) => new URL(path, import.meta.url).href;

/** Report every download that follows as a share of `total` bytes. */
function watchDownloads(total) {
  const download = fetch;
  let arrived = 0;
  const write = (chunk) => postMessage({ progress: Math.min(1, (arrived += chunk.length) / total) });
  self.fetch = async (...request) => {
    // Pyodide waits forever for a file that does not come, so a failure is reported from here.
    const response = await download(...request).catch(fail);
    if (response.ok) response.clone().body.pipeTo(new WritableStream({ write })).catch(fail);
    else fail(`${response.url} answered ${response.status}`);
    return response;
  };
}

async function start() {
  const { wheels, bytes } = await (await fetch(here("manifest.json"))).json();
  watchDownloads(bytes);
  const python = await loadPyodide({ packages: wheels.map(here), stdout() {} });
  python.unpackArchive(await (await fetch(here("runner.zip"))).arrayBuffer(), "zip", { extractDir: "/runner" });
  python.runPython("import os, sys; sys.path.append('/runner'); os.mkdir('/files'); os.chdir('/files')");
  python.setStdin({ error: true });
  return { python, run: python.pyimport("bookbuild.browser.runner").run };
}

function fail(error) {
  postMessage({ failure: String(error) });
}

const started = start();

onmessage = async ({ data: { program, files } }) => {
  try {
    const { python, run } = await started;
    for (const file of files) python.FS.writeFile(`/files/${file.name}`, new Uint8Array(await file.arrayBuffer()));
    postMessage({ running: true });
    postMessage({ result: JSON.parse(run.callKwargs({ ...program, tell: (printed) => postMessage({ printed }) })) });
  } catch (error) {
    fail(error);
  }
};
