// Calls to the server. A failure is an Error whose message is fit to show.
import { useEffect, useState } from "./ui.js";

/**
 * GET `url`, or with a `body` POST it: a File or Blob as it is, anything else as JSON.
 * @template {string} Url
 * @template [Body=undefined]
 * @param {Url} url
 * @param {Body} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<import("./routes.js").Reply<Url, Body>>}
 */
export async function api(url, body, options) {
  /** @type {RequestInit} */
  let request = {};
  if (body instanceof Blob) request = { method: "POST", body };
  else if (body !== undefined) {
    const headers = { "Content-Type": "application/json" };
    request = { method: "POST", headers, body: JSON.stringify(body) };
  }
  const response = await fetch(url, { ...request, ...options }).catch(() => {
    throw new Error("the Archie server cannot be reached");
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.detail ?? `the server failed (${response.status})`);
  return answer;
}

/**
 * Call `api` whenever `url` or `body` changes; a null `url` asks nothing.
 * The last answer stays in `data` while the next is `loading`.
 * It also asks again `every` so many seconds while the page is in sight, and ignores a failure then.
 * @template {string} Url
 * @template [Body=undefined]
 * @param {Url | null} url
 * @param {Body} [body]
 * @param {{every?: number}} [options]
 * @returns {{data: import("./routes.js").Reply<Url, Body> | null, error: string | null,
 *   loading: boolean, reload: () => void}}
 */
export function useApi(url, body, { every } = {}) {
  const [round, setRound] = useState(0);
  const question = JSON.stringify([url, body, round]);
  const [answer, setAnswer] = useState(
    /** @type {{question: string, data: import("./routes.js").Reply<Url, Body> | null, error: string | null}} */ ({
      question: "",
      data: null,
      error: null,
    }),
  );
  useEffect(() => {
    if (url === null) return;
    const stop = new AbortController();
    const ask = () =>
      api(url, body, { signal: stop.signal }).then(
        (data) => stop.signal.aborted || setAnswer({ question, data, error: null }),
      );
    ask().catch((error) => stop.signal.aborted || setAnswer({ question, data: null, error: error.message }));
    const askAgain = () => document.hidden || ask().catch(() => {});
    const timer = every && setInterval(askAgain, 1000 * every);
    if (every) document.addEventListener("visibilitychange", askAgain, stop);
    return () => {
      clearInterval(timer);
      stop.abort();
    };
  }, [question]);
  const current = answer.question === question;
  return {
    data: url === null ? null : answer.data,
    error: current ? answer.error : null,
    loading: url !== null && !current,
    reload: () => setRound((last) => last + 1),
  };
}
