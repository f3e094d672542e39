// Where the club's link leads.
import { ErrorNote, TextField, submitting } from "../components/controls.js";
import { api, useApi } from "../lib/api.js";
import { usePreference } from "../lib/preferences.js";
import { h, html, useEffect, useState } from "../lib/ui.js";

/** @param {import("../lib/router.js").PageProps} props */
export default function Join({ path: [invitation] }) {
  const [name, setName] = usePreference("name", "");
  const [isReturning, setReturning] = useState(false);
  const [hasAsked, setAsked] = useState(false);
  const [error, setError] = useState("");
  const { data: me, loading, reload } = useApi("/api/me", undefined, { every: 2 });
  useEffect(() => void (me?.member && location.replace("/")), [me]);
  function send() {
    setError("");
    api(isReturning ? "/api/club/return" : "/api/club/join", { invitation, name }).then(
      () => (setAsked(isReturning), reload()),
      ({ message }) => setError(message),
    );
  }
  function turn() {
    setReturning(!isReturning);
    setAsked(false);
    setError("");
  }
  const wasRefused = hasAsked && !loading && !me?.member;
  return html`<form class="panel stack" onSubmit=${submitting(send)}>
    <img src="/static/icon.svg" alt="" width="56" height="56" />
    <h1>${isReturning || me?.request ? "Welcome back" : "Join the club"}</h1>
    ${
      me?.request
        ? html`<p role="status">Waiting for the host to allow request <b>${me.request}</b>. Tell them that number.</p>`
        : html`
          <p class="muted">
            ${
              isReturning
                ? "If your other device is at hand, choose You, Use another device there. Otherwise the host can let this one take its place."
                : "Play Archie, the high-low draw poker game, with your friends, and practise between games. There is no password."
            }
          </p>
          ${h(TextField, { label: isReturning ? "Your name in the club" : "Your name", required: true, maxlength: 20, autocomplete: "nickname", value: name, onChange: setName })}
          ${h(ErrorNote, { error: error || (wasRefused ? "the host did not allow it" : "") })}
          <button class="primary">${isReturning ? "Ask the host" : "Join"}</button>
          <button type="button" class="quiet" onClick=${turn}>${isReturning ? "I am new here" : "I am already a member"}</button>
        `
    }
  </form>`;
}
