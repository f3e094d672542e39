// The service worker. It stores nothing, so a page is never out of date.
const worker = /** @type {any} */ (self);

const UNREACHABLE = `<!doctype html>
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="5"><meta name="color-scheme" content="light dark"><title>Archie</title>
<p style="margin: 30vh 2em; font: 17px system-ui; text-align: center">Archie cannot be reached. Trying again…</p>`;

// An installed app has no reload button, so it must not be left on the browser's own error page.
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.destination !== "document" || event.request.url.includes("/api/")) return;
  const unreachable = () => new Response(UNREACHABLE, { status: 503, headers: { "Content-Type": "text/html" } });
  // A proxy answers 502 for a server that is down.
  event.respondWith(
    fetch(event.request).then((answer) => (answer.status === 502 ? unreachable() : answer), unreachable),
  );
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  const url = event.notification.data;
  event.notification.close();
  /** @param {{url: string, focus: () => void}[]} pages */
  const show = (pages) => pages.find((page) => page.url === url)?.focus() ?? worker.clients.openWindow(url);
  event.waitUntil(worker.clients.matchAll({ includeUncontrolled: true }).then(show));
});
