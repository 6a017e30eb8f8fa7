// Follows links inside the book by swapping the page's content, so that Python starts once a visit.
import { ROOT } from "./dom.js";
import { isLink } from "./links.js";

// Some hosts take ".html" off links and addresses.
const pathOf = (url) => url.pathname.replace(/\.html$/, "").replace(/\/index$/, "/");
const codeOf = (page, address) => new URL(page.getElementById("rb-live")?.getAttribute("src"), address).href;

const SLOW_MS = 200;
const CODE = codeOf(document, location.href);
const scrolled = new Map(); // by address
let shown = pathOf(location);
let latest = 0;
let slow;

export const samePage = (url) => pathOf(url) === shown;

/** The page at `url`, or null unless it was built with the code that is running here. */
async function fetchPage(url) {
  try {
    const response = await fetch(url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return response.ok && codeOf(page, url) === CODE ? page : null;
  } catch {
    return null;
  }
}

/** Only a slow turn changes the cursor, since that restyles the whole page. */
function showTurning(turning) {
  const mark = (on) => document.documentElement.toggleAttribute("data-turning", on);
  clearTimeout(slow);
  if (turning) slow = setTimeout(mark, SLOW_MS, true);
  else mark(false);
}

/** `returning` is for back and forward, where the address has already changed. */
export async function go(url, { replace = false, returning = false } = {}) {
  const turn = ++latest;
  showTurning(true);
  const page = await fetchPage(url);
  if (turn !== latest) return;
  showTurning(false);
  if (!page) return returning ? location.reload() : location[replace ? "replace" : "assign"](url);

  if (!returning) history[replace ? "replaceState" : "pushState"](null, "", url);
  shown = pathOf(url);
  document.title = page.title;
  document.getElementById("rb-page").replaceWith(page.getElementById("rb-page"));
  // A parsed page's <noscript> is live markup.
  for (const note of document.querySelectorAll("#rb-page noscript")) note.remove();
  const top = returning ? scrolled.get(url.href) : undefined;
  // Python is set to work first, and goes on while the page is laid out.
  document.dispatchEvent(new Event("rb:swapped"));
  await new Promise(requestAnimationFrame);
  settle(url, top);
  document.dispatchEvent(new Event("rb:page"));
}

function settle(url, top) {
  const section = !isLink(url.hash) && document.getElementById(url.hash.slice(1));
  const start = section || document.getElementById("rb-main");
  start.tabIndex = -1;
  start.focus({ preventScroll: true });
  if (section && top === undefined) section.scrollIntoView({ behavior: "instant" });
  else scrollTo({ top: top ?? 0, behavior: "instant" });
}

export function followLinks() {
  // These would otherwise be looked up afresh from each new address.
  for (const link of document.querySelectorAll("link[rel=manifest], link[rel*=icon]")) {
    link.setAttribute("href", link.href);
  }

  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const elsewhere = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!link || elsewhere || event.defaultPrevented || link.matches("[target], [download]")) return;
    const url = new URL(link.getAttribute("href"), location.href);
    if (!url.href.startsWith(ROOT.href) || /\.\w+$/.test(pathOf(url))) return;
    scrolled.set(location.href, scrollY);
    if (url.pathname === location.pathname && url.hash) return;
    event.preventDefault();
    go(url, { replace: url.href === location.href });
  });

  addEventListener("popstate", () => {
    if (!samePage(location)) return go(new URL(location.href), { returning: true });
    latest += 1;
    showTurning(false);
  });
  addEventListener("scroll", () => samePage(location) && scrolled.set(location.href, scrollY), { passive: true });
}
