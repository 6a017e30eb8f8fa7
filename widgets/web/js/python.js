// The page's one Python worker: jobs take turns on it, and it is replaced when it dies or runs away.

const RUNAWAY_MS = 20_000;
const SILENT_MS = 4_000; // an idle worker that does not even begin has been killed
const LEAST_PATIENCE_MS = 1_000;

/** Why a call gave no result: "superseded", "died", "runaway", "raised" or "unfetched". */
export class Stopped extends Error {}

/** "idle", "starting", "ready" or "failed". */
export let state = "idle";

/** Whether Python went on from a snapshot, with every calculator imported. */
export let restored = false;

let worker;
let stored;
let patience = LEAST_PATIENCE_MS;
let lastDeath = -Infinity;
let running = null; // the job whose turn it is
let call = null; // that job's request in the worker
const waiting = [];

function become(next) {
  state = next;
  document.dispatchEvent(new Event("rb:python"));
  takeTurns();
}

const newWorker = (name) => new Worker(new URL("worker.js", import.meta.url), { type: "module", name });

/** Have a second worker make the next visit quick. */
export const takeSnapshot = () => newWorker("snapshot");

/** Fetch the code of these calculators, while the worker goes on answering. */
export function expect(ids) {
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage({ expected: ids }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

export function start() {
  if (state === "starting" || state === "ready") return;
  const began = performance.now();
  const early = self.rbEarly;
  delete self.rbEarly;
  try {
    worker = early?.worker ?? newWorker("calculators");
  } catch {
    return become("failed");
  }
  worker.onerror = (event) => {
    event.preventDefault();
    end("died");
  };
  worker.onmessage = ({ data: { type, result, detail } }) => {
    if (detail) console.warn(detail);
    if (type === "ready") {
      // Ending a stale calculation pays only once it has run for as long as a new worker takes to start.
      patience = Math.min(Math.max(LEAST_PATIENCE_MS, performance.now() - began), RUNAWAY_MS / 4);
      restored = result;
      become("ready");
    } else if (type === "began") {
      clearTimeout(call.timers[0]);
    } else if (type === "downloading") {
      // A slow network is no runaway, and a new worker would have to download it too.
      for (const timer of call?.timers ?? []) clearTimeout(timer);
      if (call) call.downloads = true;
    } else if (type === "resumed") {
      call?.timers.push(setTimeout(end, RUNAWAY_MS, "runaway"));
    } else if (type === "done") {
      finish().resolve(JSON.parse(result));
    } else if (type === "raised" || type === "unfetched") {
      finish().reject(new Stopped(type));
    } else {
      end("died");
    }
  };
  become("starting");
  for (const event of early?.events ?? []) worker[`on${event.type}`]?.(event);
}

function finish() {
  const finished = call;
  call = null;
  for (const timer of finished.timers) clearTimeout(timer);
  return finished;
}

/** Replace the worker, unless it never started or keeps dying: then the reader is told, and may try again. */
function end(reason) {
  const givingUp = state === "starting" || (reason === "died" && performance.now() - lastDeath < RUNAWAY_MS);
  if (reason === "died") lastDeath = performance.now();
  worker.onmessage = null;
  worker.onerror = null;
  worker.terminate();
  state = "idle";
  if (call) finish().reject(new Stopped(reason));
  if (givingUp) become("failed");
  else start();
}

/** `read(keys)` gives what Python wants of the reader's stored fights. */
export function supplyWith(read) {
  stored = read;
}

async function ask(method, args = {}) {
  let result = await post(method, args);
  while (result?.not_fetched) {
    await post("supply", await stored(result.not_fetched));
    result = await post(method, args);
  }
  return result;
}

function post(method, args) {
  if (state !== "ready") return Promise.reject(new Stopped("died"));
  return new Promise((resolve, reject) => {
    const timers = [setTimeout(end, SILENT_MS, "died"), setTimeout(end, RUNAWAY_MS, "runaway")];
    call = { resolve, reject, timers, since: performance.now() };
    worker.postMessage({ method, args: JSON.stringify(args) });
  });
}

async function takeTurns() {
  while (state === "ready" && !running && waiting.length) {
    running = waiting.shift();
    try {
      await running(ask);
    } catch (error) {
      if (!(error instanceof Stopped)) reportError(error);
    }
    running = null;
  }
}

/** Give `job(ask)` a turn, once however often it is asked for. What the reader waits on is `urgent`. */
export function schedule(job, { urgent = false } = {}) {
  if (urgent && waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
  if (!waiting.includes(job)) waiting[urgent ? "unshift" : "push"](job);
  if (state === "idle") start();
  takeTurns();
}

/** Import a calculator in short turns, for as long as it is `wanted()`. Gives false if that fails. */
export function prepare(id, wanted = () => true) {
  return new Promise((resolve) => {
    const job = async (send) => {
      const reply = restored || !wanted() ? {} : await send("prepare", { id }).catch(() => null);
      if (reply?.more) schedule(job);
      else resolve(Boolean(reply));
    };
    schedule(job);
  });
}

/** The result of `job`'s present call is no longer wanted. */
export function supersede(job) {
  if (running !== job || !call || call.downloads) return;
  call.timers.push(setTimeout(end, call.since + patience - performance.now(), "superseded"));
}

/** One urgent call, after whatever `first(ask)` must tell the same worker. */
export function request(method, args, first = async () => {}) {
  start();
  return new Promise((resolve, reject) => {
    const giveUp = () => state === "failed" && reject(new Stopped("died"));
    giveUp();
    document.addEventListener("rb:python", giveUp, { once: true });
    const job = async (send) => {
      document.removeEventListener("rb:python", giveUp);
      await first(send);
      return send(method, args);
    };
    schedule((send) => job(send).then(resolve, reject), { urgent: true });
  });
}

start();
