// Results and debts: of one night, and of a season.
import { api, useApi } from "../lib/api.js";
import { chips, day, h, html, signed, useState } from "../lib/ui.js";
import { Check, ErrorNote, Pending } from "./controls.js";

/** @param {{amount: number, decimals?: number}} props */
export const Net = ({ amount, decimals }) =>
  html`<b class=${amount > 0 ? "good" : amount < 0 ? "bad" : "muted"}>${signed(amount, decimals)}</b>`;

/** @param {{payments: import("server").Payment[], decimals: number}} props */
export function Payments({ payments, decimals }) {
  if (!payments.length) return html`<p>Everyone is even.</p>`;
  return html`<ul class="payments">
    ${payments.map(
      ({ payer, payee, amount }) =>
        html`<li><bdi>${payer}</bdi> ${payer === "You" ? "pay" : "pays"} <bdi>${payee === "You" ? "you" : payee}</bdi> <b>${chips(amount, decimals)}</b></li>`,
    )}
  </ul>`;
}

/** @param {string[]} heads */
export const heading = ([first, ...rest]) =>
  html`<thead><tr><th>${first}</th>${rest.map((head) => html`<th class="number">${head}</th>`)}</tr></thead>`;

/** The season of the table with this `id`. It is asked for again when `at` changes. @param {{id: string, at?: string}} props */
export function Season({ id, at = "" }) {
  const { data, error, reload } = useApi(`/api/tables/${id}/season?at=${at}`, undefined, { every: 5 });
  const [failure, setFailure] = useState("");
  if (!data) return h(Pending, { error });
  const { decimals, nights } = data;
  if (!nights.length) return html`<p>The season begins with its first hand.</p>`;
  /** @param {string} table @param {boolean} on */
  const settle = (table, on) =>
    api(`/api/tables/${table}/settled`, { on }).then(reload, ({ message }) => setFailure(message));
  /** @param {import("server").Night} night */
  function row({ id: table, name, played, ended, settled }) {
    return html`<tr key=${played}>
      <th>${table ? html`<a href=${`/t/${table}`}><bdi>${name}</bdi></a>` : html`<bdi>${name}</bdi>`} <small>${day(played)}${!ended && ", still open"}</small></th>
      <td class="number">
        ${table ? h(Check, { label: "Paid", value: settled, onChange: (on) => settle(table, on) }) : settled && "Paid"}
      </td>
    </tr>`;
  }
  return html`
    <p class="muted">
      <bdi>${data.name}</bdi>: ${nights.length} night${nights.length > 1 && "s"}${data.partial && " that you played in"}.
    </p>
    ${data.left_out.map((words) => html`<p class="note">${words}, so it is not counted.</p>`)}
    <table class="data">
      ${heading(["Player", "Nights", "Best", "Net"])}
      <tbody>
        ${data.standings.map(
          ({ name, is_bot, other_names, by_night, net }) => html`<tr>
            <th>
              <bdi>${name}</bdi> ${is_bot && html`<span class="badge">bot</span>`}
              ${other_names.length > 0 && html` <small>also <bdi>${other_names.join(", ")}</bdi></small>`}
            </th>
            <td class="number">${Object.keys(by_night).length}</td>
            <td class="number">${signed(Math.max(...Object.values(by_night)), decimals)}</td>
            <td class="number">${h(Net, { amount: net, decimals })}</td>
          </tr>`,
        )}
      </tbody>
    </table>
    <div>
      <h3>Who owes whom</h3>
      ${h(Payments, data)}
      <small>For all that is not marked as paid${data.partial && ", other nights of this group included"}.</small>
    </div>
    <details>
      <summary>Nights</summary>
      <table class="data nights"><tbody>${nights.toReversed().map(row)}</tbody></table>
    </details>
    ${h(ErrorNote, { error: failure })}
    <div class="row"><a class="button" download href=${`/api/tables/${id}/season.csv`}>Download CSV</a></div>
  `;
}
