// The windows that any player may open over the table.
import { Check, ErrorNote, Pending, TextField, submitting } from "../../components/controls.js";
import { Net, Payments, Season, heading } from "../../components/ledger.js";
import { RuleSheet, Unusual } from "../../components/rule-sheet.js";
import { Invitation, PersonalLink } from "../../components/sharing.js";
import { useApi } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { chips, h, html, useEffect, useRef, useState } from "../../lib/ui.js";

/** @import { TableState } from "server" */

/**
 * @typedef {import("./connection.js").AtTable & {chair: number | null, open: (dialog: string) => void,
 *   close: () => void, refusal?: string}} Props
 */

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
export function Sit({ id, me, table, you, send, chair, open, close, refusal }) {
  const unusual = useApi(`/api/tables/${id}/rules`).data?.unusual;
  const [remembered, remember] = usePreference("name", "");
  const [name, type] = useState(you.name ?? me.name ?? remembered);
  const setName = (/** @type {string} */ text) => (type(text), remember(text));
  const [stack, setStack] = useState("");
  const [post, setPost] = useState(true);
  const [taken, setTaken] = useState("");
  useEffect(() => void (refusal?.includes("already called") && !you.name && !me.host && setTaken(name)), [refusal]);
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
    ${h(TextField, { label: "Your name", required: true, autofocus: !me.name, maxlength: 20, autocomplete: "nickname", value: name, onChange: setName })}
    ${hasRange(table) && h(BuyIn, { table, value: stack, onChange: setStack })}
    ${
      table.hand > 0 &&
      table.blinds &&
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
export function Claim({ me, you, send, close, refusal }) {
  const [name, setName] = usePreference("name", "");
  const [code] = you.requests.at(-1) ?? [];
  const hasAsked = useRef(false);
  hasAsked.current ||= Boolean(code);
  // Who this browser is has changed, if the host has allowed it.
  const now = useApi(hasAsked.current && !code ? "/api/me" : null).data;
  useEffect(() => void (now && now.member !== me.member ? location.reload() : you.name && now && close()), [now]);
  if (code)
    return html`<p role="status">Waiting for the host to allow request <b>${code}</b>. Tell them that number.</p>`;
  return html`<form class="stack" onSubmit=${submitting(() => send({ do: "claim", name }))}>
    <p class="muted">With the host’s leave, this device takes the place of your other one: your seats, results and hands.</p>
    ${h(TextField, { label: "The name that you sat under", required: true, autofocus: true, maxlength: 20, value: name, onChange: setName })}
    ${h(ErrorNote, { error: refusal ?? (now && now.member === me.member && !you.name ? "the host did not allow it" : null) })}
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

/** @param {Props} props */
export function Invite({ id, me }) {
  const words = "Anyone with this link can watch this table, or take a free seat.";
  return h(Invitation, { url: `/api/tables/${id}/invitation`, words, isHost: me.host });
}

/** @param {Props} props */
export const OtherDevice = ({ id, me }) => h(PersonalLink, { table: id, isHost: me.host });

/** Changes whenever the ledger does. @param {TableState} table */
const ledgerAt = ({ hand, playing, ended, bought, paid, nets, news }) =>
  [hand, playing, ended, bought, paid, news.length, ...Object.values(nets)].join("_");

/** @param {Props} props */
export function Ledger({ id, me, table, you, open }) {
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
      ${data.settled && html`<p class="good">This night is marked as paid.${data.payments.length > 0 && " Since then:"}</p>`}
      ${isDecided ? (!data.settled || data.payments.length > 0) && h(Payments, data) : html`<p>That is known when the tournament ends.</p>`}
      <small>${table.playing && isDecided && "The hand in progress is not counted. "}No money passes through Archie.</small>
    </div>
    <div class="row">
      ${!table.practice && (you.name || me.host || (me.member && table.club)) && html`<button onClick=${() => open("season")}>Season</button>`}
      <a class="button" download href=${`/api/tables/${id}/ledger.csv`}>Download CSV</a>
      ${you.last_hand && html`<a class="button" download href=${`/api/tables/${id}/hands.phhs`}>Download my hands</a>`}
    </div>
  `;
}

/** @param {Props} props */
export const TableSeason = ({ id, table }) =>
  h(Season, { id, at: [table.paid, ...Object.values(table.nets)].join("_") });

/** @param {Props} props */
export const HowToPlay = ({ id }) => h(RuleSheet, { url: `/api/tables/${id}/rules` });
