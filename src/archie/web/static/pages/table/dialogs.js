// The windows that open over the table.
import { Check, Choice, Confirm, ErrorNote, Field, Pending, Select } from "../../components/controls.js";
import { RuleSheet, Unusual } from "../../components/rule-sheet.js";
import { CLOCKS, levelOptions } from "../../components/table-options.js";
import { useApi } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { chips, h, html, signed, useEffect, useRef, useState } from "../../lib/ui.js";

/** @typedef {import("./connection.js").AtTable & {chair: number | null, close: () => void, refusal?: string}} Props */

/** @param {Props} props */
export function Sit({ id, table, you, send, chair, close, refusal }) {
  const unusual = useApi(`/api/tables/${id}/rules`).data?.unusual;
  const [name, setName] = usePreference("name", "");
  const [post, setPost] = useState(true);
  /** @param {Event} event */
  function sit(event) {
    event.preventDefault();
    send({ do: "sit", name, chair, post });
  }
  useEffect(() => void (you.chair !== null && close()), [you.chair]);
  return html`<form class="stack" onSubmit=${sit}>
    <p class="muted">
      <bdi>${table.name}</bdi>: ${table.game}. You get ${chips(table.stack)} chips${table.clock && `, and ${table.clock} seconds a move`}.
    </p>
    ${h(Unusual, { lines: unusual })}
    <${Field} label="Your name">
      <input required autofocus maxlength="20" autocomplete="nickname" value=${name}
        onInput=${(/** @type {any} */ event) => setName(event.target.value)} />
    <//>
    ${
      table.hand > 0 &&
      h(Check, {
        label: "Wait for the big blind, instead of posting one",
        value: !post,
        onChange: (wait) => setPost(!wait),
      })
    }
    ${h(ErrorNote, { error: refusal })}
    <div class="row">
      <button class="primary">Sit down</button>
      <button type="button" class="quiet" onClick=${close}>Just watch</button>
    </div>
  </form>`;
}

/** @param {Props} props */
export function Invite({ id }) {
  const { data, error } = useApi(`/api/tables/${id}/invitation`);
  const [copied, setCopied] = useState(false);
  const link = useRef(/** @type {HTMLInputElement | null} */ (null));
  if (!data) return h(Pending, { error });
  function copy() {
    link.current?.select();
    // The newer clipboard API is missing on a home network's plain HTTP.
    setCopied(document.execCommand("copy"));
  }
  return html`
    ${
      data.local_only &&
      html`<p class="note">
      This link works only on this computer. For friends on your network, stop Archie and run${" "}
      <code>archie serve --host 0.0.0.0</code> or <code>make ARGS="--host 0.0.0.0"</code>. This table will still be here.
    </p>`
    }
    <div class="row link">
      <input ref=${link} readonly aria-label="Invitation link" value=${data.link} />
      <button class="primary" onClick=${copy}>${copied ? "Copied" : "Copy"}</button>
    </div>
    <img class="qr" src=${data.qr} alt="The link as a QR code" />
    <p class="muted">Anyone with this link can watch this table, or take a free seat.</p>
  `;
}

/** @param {Props} props */
export function Ledger({ id, table, you }) {
  const { data, error } = useApi(`/api/tables/${id}/ledger?at=${table.hand}-${table.playing}`);
  if (!data) return h(Pending, { error });
  return html`
    <table class="data">
      <thead>
        <tr><th>Player</th>${["Bought", "Chips", "Net"].map((head) => html`<th class="number">${head}</th>`)}</tr>
      </thead>
      <tbody>
        ${data.lines.map(
          (/** @type {any} */ line) => html`<tr>
            <th><bdi>${line.name}</bdi> ${line.is_bot && html`<span class="badge">bot</span>`}</th>
            <td class="number">${chips(line.bought)}</td>
            <td class="number">${chips(line.chips)}</td>
            <td class="number">${h(Net, { amount: line.net })}</td>
          </tr>`,
        )}
      </tbody>
    </table>
    <div>
      <h3>Who pays whom</h3>
      ${data.payments.length === 0 && html`<p>Everyone is even.</p>`}
      <ul class="payments">
        ${data.payments.map(
          (/** @type {any} */ { payer, payee, amount }) =>
            html`<li><bdi>${payer}</bdi> pays <bdi>${payee}</bdi> <b>${chips(amount)}</b></li>`,
        )}
      </ul>
      <small>In chips${table.playing && ", not counting the hand in progress"}. No money passes through Archie.</small>
    </div>
    <div class="row">
      <a class="button" download href=${`/api/tables/${id}/ledger.csv`}>Download CSV</a>
      ${you.last_hand && html`<a class="button" download href=${`/api/tables/${id}/hands.phhs`}>Download my hands</a>`}
    </div>
  `;
}

/** @param {{amount: number}} props */
export const Net = ({ amount }) =>
  html`<b class=${amount > 0 ? "good" : amount < 0 ? "bad" : "muted"}>${signed(amount)}</b>`;

/** @param {Props} props */
export const HowToPlay = ({ id }) => h(RuleSheet, { url: `/api/tables/${id}/rules` });

/** @param {Props} props */
export function AddBot({ send, chair, close }) {
  const levels = useApi("/api/tables").data?.levels ?? ["expert"];
  const [level, setLevel] = usePreference("level", "expert");
  const chosen = levels.includes(level) ? level : levels[0];
  /** @param {number | null} where */
  function add(where) {
    send({ do: "add_bots", level: chosen, chair: where });
    close();
  }
  return html`
    ${h(Select, { label: "Bot", value: chosen, options: levelOptions(levels), onChange: setLevel })}
    <div class="row">
      ${chair !== null && html`<button class="primary" onClick=${() => add(chair)}>Add to this seat</button>`}
      <button onClick=${() => add(null)}>Fill every free seat</button>
    </div>
  `;
}

/** @param {Props} props */
export function Manage({ table, send, close }) {
  const [sure, setSure] = useState(false);
  /** @param {"paused" | "locked" | "quick"} name @param {string} label */
  const toggle = (name, label) => h(Check, { label, value: table[name], onChange: (on) => send({ do: name, on }) });
  function end() {
    send({ do: "end" });
    close();
  }
  return html`
    <div>
      ${toggle("paused", "Pause the game")} ${toggle("locked", "Close the table to new players")}
      ${toggle("quick", "Quick bots and short pauses")}
    </div>
    ${
      !table.practice &&
      h(Choice, {
        label: "Clock",
        value: table.clock,
        options: CLOCKS,
        onChange: (seconds) => send({ do: "clock", seconds }),
      })
    }
    <table class="data">
      <tbody>
        ${table.scene.chairs.map(
          (chair) =>
            chair &&
            html`<tr key=${chair.name}>
            <th><bdi>${chair.name}</bdi> <small>${chair.status ?? chair.bot}</small></th>
            <td class="number">
              ${
                !chair.bot &&
                chair.status !== "Away" &&
                chair.status !== "Leaving" &&
                html`<button class="small" aria-label=${`Mark ${chair.name} as away`}
                onClick=${() => send({ do: "mark_away", name: chair.name })}>Mark away</button>`
              }${" "}
              ${
                chair.status !== "Leaving" &&
                h(Confirm, {
                  label: "Remove",
                  name: `Remove ${chair.name}`,
                  question: "Cash them out?",
                  onConfirm: () => send({ do: "remove", name: chair.name }),
                })
              }
            </td>
          </tr>`,
        )}
      </tbody>
    </table>
    <div class="row">
      <button class="danger" disabled=${sure || table.ending} onClick=${() => setSure(true)}>End the game</button>
      ${sure && html`<button class="primary" onClick=${end}>Yes, end it${table.playing && " after this hand"}</button>`}
    </div>
  `;
}
