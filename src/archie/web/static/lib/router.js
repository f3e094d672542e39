// Moving between pages without reloading.

/**
 * What every page is given. At /hands/7?step=2, `path` is ["7"].
 * @typedef {{path: string[], query: URLSearchParams, me: import("server").Me}} PageProps
 */

/**
 * Go to `url`. With `replace`, the Back button skips the address that was left.
 * @param {string} url
 * @param {{replace?: boolean}} [options]
 */
export function navigate(url, { replace = false } = {}) {
  const before = location.pathname;
  history[replace ? "replaceState" : "pushState"](null, "", url);
  if (location.pathname !== before) scrollTo(0, 0);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Follow a plain click on a link to another page. @param {MouseEvent} event */
export function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return;
  if (link.origin !== location.origin || link.target || link.hasAttribute("download")) return;
  if (link.pathname.startsWith("/api/") || link.hash) return;
  event.preventDefault();
  navigate(link.href);
}
