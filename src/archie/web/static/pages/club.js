// For the host, the club and who is in it. For anyone else, what is theirs here.
import { Check, Confirm, Dialog, ErrorNote, Pending, TextField, submitting } from "../components/controls.js";
import { DeviceRequests, Invitation, PersonalLink } from "../components/sharing.js";
import { api, useApi } from "../lib/api.js";
import { day, h, html, useState } from "../lib/ui.js";

/** @import { PageProps } from "../lib/router.js" */

/** @param {PageProps} props */
export default function ClubPage({ me }) {
  return html`<h1>${me.host ? "Your club" : "You"}</h1>${me.host && h(Members, null)} ${h(Own, { me })}`;
}

function Members() {
  const { data, error, reload } = useApi("/api/club", undefined, { every: 3 });
  const [failure, setFailure] = useState("");
  const [isInviting, setInviting] = useState(false);
  if (!data) return h(Pending, { error });
  /** @param {string} url @param {object} [body] */
  const post = (url, body = {}) =>
    api(url, body)
      .then(
        () => setFailure(""),
        ({ message }) => setFailure(message),
      )
      .finally(reload);
  /** @param {import("server").ListedMember} member */
  const row = ({ name, joined }) => html`<tr key=${name}>
    <th><bdi>${name}</bdi> <small>since ${day(joined)}</small></th>
    <td class="number">
      ${h(Confirm, { label: "Remove", name: `Remove ${name}`, question: "Remove them?", onConfirm: () => post("/api/club/remove", { name }) })}
    </td>
  </tr>`;
  const words = "Anyone with this link can join the club. Members also use it to ask back in from a new device.";
  return html`
    ${!isInviting && h(DeviceRequests, null)} ${h(ErrorNote, { error: failure })}
    <section class="panel stack">
      <h2>Members</h2>
      <p class="muted">A member sits at the club’s tables, and has practice, hands, drills and study of their own. You see none of those.</p>
      ${data.members.length > 0 && html`<table class="data"><tbody>${data.members.map(row)}</tbody></table>`}
      <div class="row">
        <button class="primary" onClick=${() => setInviting(true)}>Invite to the club</button>
        ${h(Confirm, {
          label: "Replace the link",
          question: "End the old link?",
          onConfirm: () => post("/api/club/replace-invitation").then(() => setInviting(true)),
        })}
      </div>
      <small>Removing someone also replaces the link. Members stay in when it changes.</small>
      <div>
        ${h(Check, { label: "Members may open tables", value: data.members_host, onChange: (on) => post("/api/club/members-host", { on }) })}
        ${h(Check, { label: "Guests may study between hands", value: data.guests_study, onChange: (on) => post("/api/tables/guests-study", { on }) })}
      </div>
      ${
        data.missed_moves > 0 &&
        html`<small>Since the server started, it has been too busy for ${data.missed_moves} of master’s ${data.masters_moves} moves.</small>`
      }
    </section>
    ${
      isInviting &&
      html`<${Dialog} title="Invite to the club" onClose=${() => setInviting(false)}>
        ${h(DeviceRequests, null)} ${h(Invitation, { url: "/api/club/invitation", words, isHost: true })}
        ${data.members.length > 0 && html`<p role="status">In the club: ${data.members.map(({ name }) => name).join(", ")}</p>`}
      <//>`
    }
  `;
}

/** @param {{me: PageProps["me"]}} props */
function Own({ me }) {
  const [dialog, setDialog] = useState("");
  const [saved, setSaved] = useState(me.name);
  const [name, setName] = useState(me.name ?? "");
  const [error, setError] = useState("");
  const onClose = () => (setDialog(""), setError(""));
  const fail = (/** @type {Error} */ { message }) => setError(message);
  const rename = () => api("/api/me/name", { name }).then(() => (setSaved(name), setError("")), fail);
  function forget() {
    api("/api/me/forget", {}).then(() => {
      localStorage.clear();
      sessionStorage.clear();
      setDialog("forgotten");
    }, fail);
  }
  const download = html`<a class="button" download href="/api/hands.phhs">Download all my hands</a>`;
  return html`
    <section class="panel stack">
      ${me.host && html`<h2>You</h2>`}
      ${!me.member && html`<p class="muted">You are a guest at a table. To have all of Archie, ask the host for the club’s link.</p>`}
      ${
        me.name &&
        html`<form class="fields two" onSubmit=${submitting(rename)}>
          ${h(TextField, { label: "Your name", required: true, maxlength: 20, value: name, onChange: setName })}
          <button disabled=${name === saved}>Rename</button>
        </form>`
      }
      ${!dialog && h(ErrorNote, { error })}
      <button onClick=${() => setDialog("device")}>Use another device</button>
      ${download}
      ${!me.host && html`<button class="danger" onClick=${() => setDialog("forget")}>Delete my data</button>`}
      ${
        isSecureContext &&
        !matchMedia("(display-mode: standalone)").matches &&
        html`<small>To keep Archie as an app, choose Install or Add to Home Screen in your browser’s menu, or on an iPhone under Share.</small>`
      }
    </section>
    ${dialog === "device" && h(Dialog, { title: "Use another device", onClose }, h(PersonalLink, { isHost: me.host }))}
    ${
      dialog === "forget" &&
      html`<${Dialog} title="Delete my data" onClose=${onClose}>
        <p>
          This deletes your hands, reviews, drills and practice tables for good${me.member && ", and takes you out of the club"}.
          Your name and results stay in the ledgers and the hands of those you played with.
        </p>
        ${download} ${h(ErrorNote, { error })}
        <button class="danger" onClick=${forget}>Delete it all</button>
      <//>`
    }
    ${dialog === "forgotten" && h(Dialog, { title: "Deleted", onClose: () => location.reload() }, html`<p>Your data has been deleted.</p>`)}
  `;
}
