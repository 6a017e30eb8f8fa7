// Has the browser keep the whole book, and says when a newer one has taken its place.
import { ROOT } from "./dom.js";
import { notify, PAGE } from "./notices.js";

const NOTICE_MS = 5_000;

/** Fetch the offline copy, or a newer one. */
export async function keepOffline() {
  // Only an https address, or this computer's own, has service workers; a private window may refuse them.
  const registration = await navigator.serviceWorker?.register(new URL("service-worker.js", ROOT)).catch(() => null);
  await registration?.update().catch(() => {}); // with no network, the copy that is here will do
}

export function watchOfflineCopy() {
  const ours = () => navigator.serviceWorker?.controller?.scriptURL === new URL("service-worker.js", ROOT).href;
  let kept = ours();
  const mark = () => document.documentElement.toggleAttribute("data-offline", kept);
  mark();
  if (kept) keepOffline();
  document.addEventListener("visibilitychange", () => kept && !document.hidden && keepOffline());
  let touched = false;
  const touch = () => {
    touched = true;
  };
  for (const type of ["pointerdown", "keydown", "wheel", "input"]) {
    addEventListener(type, touch, { once: true, passive: true });
  }
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    // A reader who has only just arrived wants the new book, and has nothing to be interrupted in.
    if (kept && !touched) return location.reload();
    if (kept) {
      const actions = { Reload: () => location.reload(), Later() {} };
      notify(PAGE, "offline", "A newer version of this book is ready. Reloading keeps your inputs.", actions);
    } else {
      const notice = notify(PAGE, "offline", "This book now works offline.", {});
      setTimeout(() => notice.remove(), NOTICE_MS);
    }
    kept = ours();
    mark();
  });
}
