// Links for other people and devices, and the requests that come of them.
import { api, useApi } from "../lib/api.js";
import { h, html, useEffect, useRef, useState } from "../lib/ui.js";
import { ErrorNote, Pending, once, submitting } from "./controls.js";

/** The address of the host's tunnel. A new one is made each time, so only this tab remembers it. */
const tunnel = () => sessionStorage.getItem("archie.tunnel") ?? "";

/** @param {{label: string, link: import("server").SharedLink}} props */
function Shared({ label, link }) {
  const [copied, setCopied] = useState("");
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  function copy() {
    input.current?.select();
    // The newer clipboard API is missing on a home network's plain HTTP.
    if (document.execCommand("copy")) setCopied(link.link);
  }
  return html`
    ${
      link.local_only &&
      html`<p class="note">
      This link works only on this computer. For your network, stop Archie and run${" "}
      <code>archie serve --host 0.0.0.0</code> or <code>python run.py serve --host 0.0.0.0</code>. Nothing is lost by that.
    </p>`
    }
    <img class="qr" src=${link.qr} alt="The link as a QR code" />
    <div class="row link">
      <input ref=${input} readonly aria-label=${label} value=${link.link} />
      ${"share" in navigator && html`<button onClick=${() => navigator.share({ url: link.link }).catch(() => {})}>Share</button>`}
      <button class="primary" onClick=${copy}>${copied === link.link ? "Copied" : "Copy"}</button>
    </div>
  `;
}

/** @param {{url: "/api/club/invitation" | `/api/tables/${string}/invitation`, words: string, isHost: boolean}} props */
export function Invitation({ url, words, isHost }) {
  const [address, setAddress] = useState(tunnel);
  const [typed, setTyped] = useState(address);
  const { data, error, loading } = useApi(`${url}?address=${encodeURIComponent(address)}`);
  useEffect(() => void (data && !loading && sessionStorage.setItem("archie.tunnel", address)), [data]);
  return html`
    <p class="muted">${words}</p>
    ${data ? h(Shared, { label: "Invitation link", link: data }) : h(Pending, { error })}
    ${
      isHost &&
      location.protocol === "http:" &&
      html`<details>
        <summary>Over the internet</summary>
        <form class="stack" onSubmit=${submitting(() => setAddress(typed))}>
          <p>Run <code>cloudflared tunnel --url ${location.origin}</code>, or another tunnel, and paste the address that it prints.</p>
          <div class="row link">
            <input aria-label="The tunnel’s address" placeholder="https://…" value=${typed}
              onInput=${(/** @type {{target: HTMLInputElement}} */ event) => setTyped(event.target.value)} />
            <button>Use it</button>
          </div>
        </form>
      </details>`
    }
  `;
}

/** It leads to the `table`, if there is one. @param {{table?: string, isHost: boolean}} props */
export function PersonalLink({ table = "", isHost }) {
  const { data, error } = useApi("/api/me/link", { address: tunnel(), table });
  if (!data) return h(Pending, { error });
  return html`
    <p class="muted">
      Open this on your other device within ${data.minutes} minutes. <b>Keep it to yourself:</b> whoever opens it
      sees your cards and plays your chips${isHost && ", and is the host"}.
    </p>
    ${h(Shared, { label: "Your personal link", link: data })}
  `;
}

/**
 * The oldest of the requests that wait for the host.
 * @param {{requests: [string, string][], onAnswer: (answer: {code: string, yes: boolean}) => void}} props
 */
export function Request({ requests, onAnswer }) {
  if (!requests.length) return null;
  const [code, words] = requests[0];
  const answer = (/** @type {boolean} */ yes) => once(() => onAnswer({ code, yes }));
  return html`<div class="note request" role="alert">
    <span>${words} <small>Request ${code}</small></span>
    <button class="small primary" onClick=${answer(true)}>Allow</button>
    <button class="small" onClick=${answer(false)}>Refuse</button>
  </div>`;
}

/** For the host: a device that asks to be a member's. */
export function DeviceRequests() {
  const { data, reload } = useApi("/api/club", undefined, { every: 3 });
  const [error, setError] = useState("");
  /** @param {object} answer */
  const onAnswer = (answer) =>
    api("/api/club/answer", answer)
      .then(
        () => setError(""),
        ({ message }) => setError(message),
      )
      .finally(reload);
  return data?.requests.length ? [h(Request, { requests: data.requests, onAnswer }), h(ErrorNote, { error })] : null;
}
