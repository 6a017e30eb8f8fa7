// Serves the book from the browser's cache. The build puts FILES, each file's SHA-256 by its path, above this line.
// A new copy takes over only once all of it has arrived and matches its hashes, so old and new files never mix.

const ROOT = self.registration.scope;
const CACHE = `rulebook ${ROOT}`;
const AT_ONCE = 4;

// With the hash in the key, a republished book downloads only what changed, and a broken download resumes.
const keyOf = (path) => new URL(`${path}?${encodeURIComponent(FILES[path])}`, ROOT).href;

async function fetchInto(cache, path) {
  const response = await fetch(new URL(path, ROOT), { cache: "no-cache", integrity: `sha256-${FILES[path]}` });
  // A copy, since a browser refuses a redirected response for a page.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await cache.put(keyOf(path), new Response(await response.blob(), { headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(FILES).filter((path) => !held.has(keyOf(path)));
  const lane = async () => {
    while (missing.length) await fetchInto(cache, missing.pop());
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  await self.skipWaiting();
}

async function activate() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(FILES).map(keyOf));
  const old = (await cache.keys()).filter((request) => !wanted.has(request.url));
  await Promise.all(old.map((request) => cache.delete(request)));
  await self.clients.claim();
}

async function respond(request, path) {
  return (await caches.match(keyOf(path), { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT)) return;
  const asked = url.slice(ROOT.length).replace(/[?#].*/, "");
  const path = [asked, `${asked}index.html`, `${asked}.html`].find((each) => Object.hasOwn(FILES, each));
  if (path) event.respondWith(respond(event.request, path));
});
