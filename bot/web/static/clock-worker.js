// The clock's service worker. With no network it answers from what real-clock.js has kept.

const clockWorker = /** @type {any} */ (self);
const PATIENCE_MILLISECONDS = 2000;

clockWorker.addEventListener("install", () => clockWorker.skipWaiting());

clockWorker.addEventListener("fetch", (/** @type {any} */ event) => {
  // What a script asks for must be true now, so only the page and its files come from the cache.
  if (event.request.method === "GET" && event.request.destination)
    event.respondWith(freshOrKept(event.request));
});

/** @param {Request} request */
async function freshOrKept(request) {
  const fresh = fetch(request);
  const kept = await caches.match(request, { ignoreVary: true });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  const answer = fresh.then((each) => (each.status < 500 ? each : kept)).catch(() => kept);
  return Promise.race([answer, late]);
}
