// Starts Python, then passes each request to answering.py. A worker named "snapshot" keeps its Python instead, and ends.

import runtime from "./built.js";
import { snapshotOf, startPyodide, whenWebAssemblyFails } from "./pyodide.js";
import { dropSnapshot, keepSnapshot, readPart } from "./snapshot.js";

const LONGEST_DOWNLOAD_MS = 60_000; // other calculators wait for it
const PYTHON_ITSELF = ["boot", "stdlib"];
const FIRST = [...PYTHON_ITSELF, "ahead", "code"];
const LATER = "later"; // what no calculator's example needs
const CONTENTS = Object.entries(runtime.contents).map((line) => line.flat().join(" "));
const EDITION = Object.fromEntries(Object.entries(runtime.files).map(([path, text]) => [`/edition/${path}`, text]));

const here = (path) => new URL(path, import.meta.url).href;
const pathOf = (archive) => `/archives/${archive}`;
const fail = (error) => postMessage({ type: "died", detail: String(error) });

const BEGIN = `
from on_demand import IMPORTER
attempt = IMPORTER.attempt
from widgets.web import starting
`;

class Unfetched extends Error {}

const downloads = new Map(); // by archive
const arrived = new Map(); // those that Python has yet to be given

async function fetchArchive(archive) {
  const signal = FIRST.includes(archive) ? null : AbortSignal.timeout(LONGEST_DOWNLOAD_MS);
  const response = await fetch(here(`${archive}.bin`), { signal });
  const bytes = new Uint8Array(await response.arrayBuffer());
  // Some hosts answer with their front page for a file that they lack.
  if (!response.ok || bytes[0] === "<".charCodeAt(0)) throw new Error(`The host lacks ${archive}.bin.`);
  arrived.set(archive, bytes);
}

/** Whether the archive has come. One that fails is fetched again when it is next asked for. */
function download(archive) {
  const failed = (error) => {
    console.warn(error);
    downloads.delete(archive);
    return false;
  };
  if (!downloads.has(archive))
    downloads.set(
      archive,
      fetchArchive(archive).then(() => true, failed),
    );
  return downloads.get(archive);
}

/** Calls Python. If that needs an archive which has not come, it is fetched and the call is made again. */
function caller({ globals, FS }) {
  const attempt = globals.get("attempt");
  return async (...call) => {
    for (let failed = ""; ; ) {
      for (const [archive, bytes] of arrived) FS.writeFile(pathOf(archive), bytes, { canOwn: true });
      arrived.clear();
      const outcome = attempt(failed, ...call);
      const [wanted, result] = outcome;
      outcome.destroy();
      if (!wanted) return result;
      postMessage({ type: "downloading" });
      // What the page did not foresee is likely to need more, and one wait is better than several.
      if (!downloads.has(wanted) && wanted !== LATER) Object.values(runtime.needs).flat().map(download);
      if (!(await download(wanted))) failed = wanted;
      postMessage({ type: "resumed" });
      if (failed && failed !== LATER) throw new Unfetched();
    }
  };
}

async function filesWith(archives) {
  if ((await Promise.all(archives.map(download))).includes(false)) throw new Unfetched();
  const files = [...arrived].map(([archive, bytes]) => [pathOf(archive), bytes]);
  const contents = new TextEncoder().encode(CONTENTS.join("\n")); // sooner than Pyodide would
  return { ...Object.fromEntries(files), [pathOf("contents")]: contents, ...EDITION };
}

async function startAfresh(archives, forSnapshot) {
  const files = filesWith(archives);
  files.catch(fail);
  const pyodide = await startPyodide({ files, forSnapshot });
  pyodide.runPython(BEGIN);
  return pyodide;
}

async function startFromSnapshot() {
  const [heap, heading] = [readPart("heap"), readPart("header").catch(() => null)];
  heap.catch(() => {}); // raised below, unless there is no snapshot at all
  const header = await heading;
  if (!header) return null;
  const files = filesWith(PYTHON_ITSELF);
  try {
    // Pyodide would go on without files that fail.
    const [pyodide] = await Promise.all([startPyodide({ files, header, heap }), files, heap]);
    return pyodide;
  } catch (error) {
    console.warn(error);
    await dropSnapshot();
    return null;
  }
}

/** This Python has seen nothing of the reader's, so neither has its snapshot. */
async function takeSnapshot() {
  const pyodide = await startAfresh([...FIRST, ...Object.keys(runtime.contents)], true);
  // The readers of files are left out, since they import large libraries.
  const ours = Object.values(runtime.contents)
    .flat()
    .filter((path) => /^(rulespkg|widgets)\//.test(path) && !path.includes("/formats/"));
  pyodide.runPython(`starting.import_everything("${ours.join(" ")}"); IMPORTER.forget()`);
  await keepSnapshot(snapshotOf(pyodide));
}

async function serve() {
  const restoring = startFromSnapshot();
  // The page names the calculators that it will want, so that their code comes while Python starts.
  self.addEventListener("message", async ({ data: { expected }, ports: [port] }) => {
    if (!expected) return;
    if (!(await restoring)) await Promise.all(expected.flatMap((id) => runtime.needs[id] ?? []).map(download));
    port.postMessage(null);
  });
  const restored = await restoring;
  const pyodide = restored ?? (await startAfresh(FIRST, false));
  const call = caller(pyodide);
  const reply = await call(pyodide.globals.get("starting").start, JSON.stringify(runtime.anchors), here("../../"));
  // For whoever measures the worker from outside.
  Object.assign(self, { pyodide, restored: Boolean(restored) });

  self.onmessage = async ({ data: { method, args } }) => {
    if (!method) return;
    postMessage({ type: "began" });
    try {
      postMessage({ type: "done", result: await call(reply, method, args) });
    } catch (error) {
      if (error instanceof pyodide.ffi.PythonError) postMessage({ type: "raised", detail: error.message });
      else if (error instanceof Unfetched) postMessage({ type: "unfetched" });
      else fail(error);
    }
  };
  postMessage({ type: "ready", result: self.restored });
}

whenWebAssemblyFails(fail);
if (self.name === "snapshot") takeSnapshot().catch(console.warn).finally(close);
else serve().catch((error) => dropSnapshot().finally(() => fail(error)));
