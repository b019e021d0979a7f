// Lets the counting page open with no network. The page fills the cache itself (inventory/counting/offline.ts).
const CACHE = { cacheName: "tagstock-counting", ignoreVary: true };
/** With a weak signal a request may neither fail nor end. */
const NETWORK_TIMEOUT_MS = 3000;

/** @param {Request} request @returns {Promise<Response>} */
async function countingPage(request) {
  const kept = await caches.match("/", CACHE);
  if (!kept) return fetch(request);
  const fresh = await fetch(request.url, { signal: AbortSignal.timeout(NETWORK_TIMEOUT_MS) }).catch(() => undefined);
  return fresh?.ok ? fresh : kept;
}

/** @typedef {Event & { request: Request, respondWith(answer: Promise<Response>): void }} FetchEvent */

addEventListener("fetch", (event) => {
  const fetching = /** @type {FetchEvent} */ (event);
  const { request } = fetching;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.mode === "navigate" && pathname === "/inventory/count") fetching.respondWith(countingPage(request));
  else if (pathname.startsWith("/static/"))
    fetching.respondWith(caches.match(request, CACHE).then((kept) => kept ?? fetch(request)));
});
