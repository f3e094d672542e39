// The windows that any player may open over the table.
import { Check, ErrorNote, Pending, TextField } from "../../components/controls.js";
import { Net, Payments, Season, heading } from "../../components/ledger.js";
import { RuleSheet, Unusual } from "../../components/rule-sheet.js";
import { useApi } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { chips, h, html, useEffect, useRef, useState } from "../../lib/ui.js";

/** @import { SharedLink, TableState } from "server" */

/**
 * @typedef {import("./connection.js").AtTable & {chair: number | null, open: (dialog: string) => void,
 *   close: () => void, refusal?: string}} Props
 */

/** @param {() => void} work */
export const submitting = (work) => (/** @type {Event} */ event) => {
  event.preventDefault();
  work();
};

/** Whether a player chooses how much to buy. @param {TableState} table */
export const hasRange = ({ buy_ins: [least, most] }) => least < most;

/** @param {{table: TableState, value: string, onChange: (text: string) => void}} props */
function BuyIn({ table, value, onChange }) {
  const [least, most, usual] = [...table.buy_ins, table.stack].map((amount) => chips(amount, table.scene.decimals));
  return h(TextField, {
    label: `Chips, ${least} to ${most}`,
    inputmode: "decimal",
    placeholder: usual,
    value,
    onChange,
  });
}

/** @param {Props} props */
export function Sit({ id, table, you, send, chair, open, close, refusal }) {
  const unusual = useApi(`/api/tables/${id}/rules`).data?.unusual;
  const [name, setName] = usePreference("name", "");
  const [stack, setStack] = useState("");
  const [post, setPost] = useState(true);
  const [taken, setTaken] = useState("");
  useEffect(() => void (refusal?.includes("already called") && !you.name && setTaken(name)), [refusal]);
  useEffect(() => void (you.chair !== null && close()), [you.chair]);
  function claim() {
    send({ do: "claim", name });
    open("claim");
  }
  const terms = [
    table.tournament && `A tournament, with an entry of ${chips(table.tournament.entry, 2)}.`,
    !hasRange(table) && `You get ${chips(table.stack, table.scene.decimals)} in chips.`,
    table.approving && !you.host && "The host approves each buy.",
    table.clock && `You have ${table.clock} seconds a move.`,
  ];
  return html`<form class="stack" onSubmit=${submitting(() => send({ do: "sit", name, chair, post, stack: stack || null }))}>
    <p class="muted"><bdi>${table.name}</bdi>: ${table.game}. ${terms.filter(Boolean).join(" ")}</p>
    ${h(Unusual, { lines: unusual })}
    ${h(TextField, { label: "Your name", required: true, autofocus: true, maxlength: 20, autocomplete: "nickname", value: name, onChange: setName })}
    ${hasRange(table) && h(BuyIn, { table, value: stack, onChange: setStack })}
    ${
      table.hand > 0 &&
      h(Check, {
        label: "Wait for the big blind, instead of posting one",
        value: !post,
        onChange: (wait) => setPost(!wait),
      })
    }
    ${h(ErrorNote, { error: refusal })}
    ${taken && taken === name && html`<button type="button" onClick=${claim}>That is me, on another device</button>`}
    <div class="row">
      <button class="primary">Sit down</button>
      <button type="button" class="quiet" onClick=${close}>Just watch</button>
    </div>
  </form>`;
}

/** @param {Props} props */
export function Claim({ you, send, close, refusal }) {
  const [name, setName] = usePreference("name", "");
  const [code] = you.host ? [] : (you.requests[0] ?? []);
  const hasAsked = useRef(false);
  hasAsked.current ||= Boolean(code);
  useEffect(() => void (you.name && close()), [you.name]);
  if (code)
    return html`<p role="status">Waiting for the host to allow request <b>${code}</b>. Tell them that number.</p>`;
  return html`<form class="stack" onSubmit=${submitting(() => (send({ do: "claim", name }), you.host && close()))}>
    <p class="muted">With the host’s leave, this device takes over your seat, chips, ledger line and hands.</p>
    ${h(TextField, { label: "The name that you sat under", required: true, autofocus: true, maxlength: 20, value: name, onChange: setName })}
    ${h(ErrorNote, { error: refusal ?? (hasAsked.current && !you.name ? "the host did not allow it" : null) })}
    <div class="row"><button class="primary">Ask the host</button></div>
  </form>`;
}

/** @param {Props} props */
export function TopUp({ table, send, close }) {
  const [stack, setStack] = useState("");
  function buy() {
    send({ do: "rebuy", stack: stack || null });
    close();
  }
  return html`<form class="stack" onSubmit=${submitting(buy)}>
    <p class="muted">Your stack is made up to this, after any hand that you are in.</p>
    ${h(BuyIn, { table, value: stack, onChange: setStack })}
    <div class="row"><button class="primary">Top up</button></div>
  </form>`;
}

/** The address of the host's tunnel. A new one is made each time, so only this tab remembers it. */
const tunnel = () => sessionStorage.getItem("archie.tunnel") ?? "";

/** @param {{label: string, link: SharedLink}} props */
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
      <code>archie serve --host 0.0.0.0</code> or <code>python run.py serve --host 0.0.0.0</code>. This table will still be here.
    </p>`
    }
    <div class="row link">
      <input ref=${input} readonly aria-label=${label} value=${link.link} />
      <button class="primary" onClick=${copy}>${copied === link.link ? "Copied" : "Copy"}</button>
    </div>
    <img class="qr" src=${link.qr} alt="The link as a QR code" />
  `;
}

/** @param {Props} props */
export function Invite({ id, you }) {
  const [address, setAddress] = useState(tunnel);
  const [typed, setTyped] = useState(address);
  const { data, error, loading } = useApi(`/api/tables/${id}/invitation?address=${encodeURIComponent(address)}`);
  useEffect(() => void (data && !loading && sessionStorage.setItem("archie.tunnel", address)), [data]);
  return html`
    ${data ? h(Shared, { label: "Invitation link", link: data }) : h(Pending, { error })}
    <p class="muted">Anyone with this link can watch this table, or take a free seat.</p>
    ${
      you.host &&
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

/** @param {Props} props */
export function OtherDevice({ id, you }) {
  const { data, error } = useApi(`/api/tables/${id}/personal-link`, { address: tunnel() });
  if (!data) return h(Pending, { error });
  return html`
    ${h(Shared, { label: "Your personal link", link: data })}
    <p class="muted">
      Open this on your other device within ${data.minutes} minutes. <b>Keep it to yourself:</b> whoever opens it
      sees your cards and plays your chips${you.host && ", and is the host"}.
    </p>
  `;
}

/** @param {Props} props */
export function EarlierHands({ id }) {
  const { data, error } = useApi(`/api/tables/${id}/earlier-hands`, {});
  if (!data) return h(Pending, { error });
  return html`<p role="status">
    Someone of your name played at <bdi>${data}</bdi>, on another device or address. The host has been asked to move
    their hands to this one, and the log will tell you the answer.
  </p>`;
}

/** Changes whenever the ledger does. @param {TableState} table */
const ledgerAt = ({ hand, playing, ended, bought, nets, news }) =>
  [hand, playing, ended, bought, news.length, ...Object.values(nets)].join("_");

/** @param {Props} props */
export function Ledger({ id, table, you, open }) {
  const { data, error } = useApi(`/api/tables/${id}/ledger?at=${ledgerAt(table)}`);
  if (!data) return h(Pending, { error });
  const { decimals } = data;
  const isDecided = !table.tournament || table.ended;
  return html`
    <table class="data">
      ${heading(table.tournament ? ["Player", "Paid", "Prize", "Net"] : ["Player", "Bought", "Chips", "Net"])}
      <tbody>
        ${data.lines.map(
          (line) => html`<tr>
            <th>${line.place && `${line.place}. `}<bdi>${line.name}</bdi> ${line.is_bot && html`<span class="badge">bot</span>`}</th>
            <td class="number">${chips(line.bought, decimals)}</td>
            <td class="number">${isDecided && chips(line.chips, decimals)}</td>
            <td class="number">${isDecided && h(Net, { amount: line.net, decimals })}</td>
          </tr>`,
        )}
      </tbody>
    </table>
    ${data.corrections.length > 0 && html`<div><h3>Corrections</h3><ul>${data.corrections.map((words) => html`<li>${words}</li>`)}</ul></div>`}
    <div>
      <h3>Who pays whom</h3>
      ${isDecided ? h(Payments, data) : html`<p>That is known when the tournament ends.</p>`}
      <small>${table.playing && isDecided && "The hand in progress is not counted. "}No money passes through Archie.</small>
    </div>
    <div class="row">
      ${!table.practice && (you.name || you.host) && html`<button onClick=${() => open("season")}>Season</button>`}
      <a class="button" download href=${`/api/tables/${id}/ledger.csv`}>Download CSV</a>
      ${you.last_hand && html`<a class="button" download href=${`/api/tables/${id}/hands.phhs`}>Download my hands</a>`}
    </div>
  `;
}

/** @param {Props} props */
export const TableSeason = ({ id, table }) => h(Season, { id, at: Object.values(table.nets).join("_") });

/** @param {Props} props */
export const HowToPlay = ({ id }) => h(RuleSheet, { url: `/api/tables/${id}/rules` });
