// Starts Python, then passes each request to answering.py.
import book from "./book.js";
import runtime from "./runtime.js";

const here = (path) => new URL(path, import.meta.url).href;
const fail = (error) => postMessage({ type: "died", detail: String(error) });

// Pyodide waits for ever if its WebAssembly does not arrive whole, or if the host gives it the wrong type.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (coming, imports) => {
  try {
    const response = await coming;
    const headers = { "Content-Type": "application/wasm" };
    const typed = response.headers.get("Content-Type") === headers["Content-Type"];
    return await instantiate(typed ? response : new Response(response.body, { headers }), imports);
  } catch (error) {
    fail(error);
    throw error;
  }
};

const START = `
import gc, sys
gc.disable()
sys.path[:0] = ["/edition", "/code.zip"]
from widgets.editions import bundle
bundle.restore()
import json
from widgets.web.answering import Answerer
gc.freeze()
gc.enable()
Answerer(json.loads(anchors), root).reply
`;

async function start() {
  const code = fetch(here("code.zip")).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(here(`${runtime.pyodide}pyodide.mjs`)),
    import(here(`${runtime.pyodide}pyodide.asm.mjs`)),
  ]);
  const pyodide = await loadPyodide({
    indexURL: here(runtime.pyodide),
    stdLibURL: here("stdlib.zip"),
    lockFileContents: runtime.lock,
    createPyodideModule,
  });
  pyodide.FS.writeFile("/code.zip", new Uint8Array(await code));
  for (const [path, text] of Object.entries(runtime.files)) {
    pyodide.FS.mkdirTree(`/edition/${path}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`/edition/${path}`, text);
  }
  const globals = pyodide.toPy({ anchors: JSON.stringify(book.anchors), root: here("../../") });
  const reply = pyodide.runPython(START, { globals });
  // For whoever measures the worker from outside.
  self.pyodide = pyodide;

  self.onmessage = ({ data: { method, args } }) => {
    postMessage({ type: "began" });
    try {
      postMessage({ type: "done", result: reply(method, args) });
    } catch (error) {
      if (error instanceof pyodide.ffi.PythonError) postMessage({ type: "raised", detail: error.message });
      else fail(error);
    }
  };
  postMessage({ type: "ready" });
}

start().catch(fail);
