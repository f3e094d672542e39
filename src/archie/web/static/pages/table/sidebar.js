// Beside the table: what game this is, the log, and everything that is not a move.
import { chips, h, html, useLayoutEffect, useRef } from "../../lib/ui.js";
import { Net } from "./dialogs.js";

/** @import { AtTable } from "./connection.js" */

/** @param {AtTable & {open: (dialog: string) => void}} props */
export function Sidebar({ table, you, send, open }) {
  const mine = you.chair === null || table.ended ? null : table.scene.chairs[you.chair];
  /** @param {string} label @param {() => void} onClick */
  const tool = (label, onClick) => html`<button key=${label} class="small" onClick=${onClick}>${label}</button>`;
  return html`<aside class="panel">
    <header>
      <h1><bdi>${table.name}</bdi></h1>
      <p class="muted">${table.game}${table.watching > 0 && ` · ${table.watching} watching`}</p>
      <div class="row">
        ${tool("How to play", () => open("rules"))} ${tool("Ledger", () => open("ledger"))}
        ${!table.practice && !table.ended && tool("Invite", () => open("invite"))}
        ${you.host && !table.ended && tool("Manage", () => open("manage"))}
      </div>
    </header>
    ${h(Log, { table })}
    ${you.name &&
    html`<footer>
      <p>
        <span>Your result ${h(Net, { amount: table.nets[you.name] })}</span>
        ${you.last_hand && html`<a href=${`/review/${you.last_hand[1]}`} target="_blank">Review hand ${you.last_hand[0]}</a>`}
      </p>
      ${mine && !you.leaving &&
      html`<div class="row">
        ${!you.out && !you.alone && tool("Sit out", () => send({ do: "sit_out" }))}
        ${you.rebuying
          ? html`<small>Topping up after this hand</small>`
          : mine.stack + (mine.wager ?? 0) < table.stack && tool(`Top up to ${chips(table.stack)}`, () => send({ do: "rebuy" }))}
        ${tool("Leave", () => send({ do: "leave" }))}
      </div>`}
    </footer>`}
  </aside>`;
}

/** @param {{table: AtTable["table"]}} props */
function Log({ table }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => void box.current?.scrollTo(0, box.current.scrollHeight), [table.decision]);
  const { log = [], verdict } = table.scene;
  return html`<div ref=${box} class="log" role="log" aria-label="Action log" tabindex="0">
    ${log.map(
      ({ title, lines }, index) => html`<section key=${`${table.hand} ${title}`}>
        <h2>${index ? title : `Hand ${table.hand}`}</h2>
        ${lines.map(([name, words]) => html`<p><bdi>${name}</bdi> ${words}</p>`)}
      </section>`,
    )}
    ${verdict?.hands.length ? html`<section><h2>Hands shown</h2>${verdict.hands.map((line) => html`<p>${line}</p>`)}</section>` : null}
  </div>`;
}
