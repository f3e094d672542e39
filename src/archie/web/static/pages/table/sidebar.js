// Beside the table: what game this is, the log, and everything that is not a move.
import { Confirm } from "../../components/controls.js";
import { navigate } from "../../lib/router.js";
import { chips, h, html, useLayoutEffect, useRef } from "../../lib/ui.js";
import { Net } from "./dialogs.js";

/** @import { AtTable } from "./connection.js" */
/** @import { Verdict } from "server" */

/** @param {AtTable & {open: (dialog: string) => void, sound: boolean, setSound: (on: boolean) => void}} props */
export function Sidebar({ table, you, send, open, sound, setSound }) {
  const mine = you.chair === null || table.ended ? null : table.scene.chairs[you.chair];
  /** @param {string} label @param {() => void} onClick */
  const tool = (label, onClick) => html`<button key=${label} class="small" onClick=${onClick}>${label}</button>`;
  function leave() {
    send({ do: "leave" });
    if (table.practice && you.host) {
      send({ do: "end" });
      navigate("/");
    }
  }
  return html`<aside class="panel">
    <header>
      <div class="title">
        <h1><bdi>${table.name}</bdi></h1>
        ${
          mine &&
          !you.alone &&
          html`<button class="small quiet" onClick=${() => setSound(!sound)}>Sound ${sound ? "on" : "off"}</button>`
        }
      </div>
      <p class="muted">${table.game}${table.watching > 0 && ` · ${table.watching}\u00a0watching`}</p>
      <div class="tools">
        ${tool("How to play", () => open("rules"))} ${tool("Ledger", () => open("ledger"))}
        ${!table.practice && !table.ended && tool("Invite", () => open("invite"))}
        ${you.host && !table.ended && tool("Manage", () => open("manage"))}
      </div>
    </header>
    ${h(Log, { table })}
    ${
      you.name &&
      html`<footer>
      <p>
        <span>Your result ${h(Net, { amount: table.nets[you.name] })}</span>
        ${you.last_hand && html`<a href=${`/review/${you.last_hand[1]}`} target="review">Review hand ${you.last_hand[0]}</a>`}
      </p>
      ${
        mine &&
        !you.leaving &&
        html`<div class="row">
        ${!you.out && !you.alone && tool("Sit out", () => send({ do: "sit_out" }))}
        ${
          you.rebuying
            ? html`<small>Topping up after this hand</small>`
            : mine.stack + (mine.wager ?? 0) < table.stack &&
              tool(`Top up to ${chips(table.stack)}`, () => send({ do: "rebuy" }))
        }
        ${
          you.alone
            ? tool("Leave", leave)
            : h(Confirm, {
                label: "Leave",
                question: table.playing && mine.live ? "Fold and cash out?" : "Cash out?",
                onConfirm: leave,
              })
        }
      </div>`
      }
    </footer>`
    }
  </aside>`;
}

/** @param {Verdict} verdict */
const reasons = ({ pots }) => pots.flatMap(({ title, lines }) => (pots.length > 1 ? [title, ...lines] : lines));

/** @param {{table: AtTable["table"]}} props */
function Log({ table }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => void box.current?.scrollTo(0, box.current.scrollHeight), [table.decision, table.news.length]);
  // The last hand stays, for whoever looked away as it ended.
  const shown = useRef(/** @type {AtTable["table"][]} */ ([]));
  shown.current = [...shown.current.filter(({ hand }) => hand === table.hand - 1), table];
  const line = (/** @type {string[]} */ [name, words]) => html`<p><bdi>${name}</bdi> ${words}</p>`;
  return html`<div ref=${box} class="log" role="log" aria-label="Action log" tabindex="0">
    ${shown.current.map(
      ({ hand, news, scene: { log = [], verdict } }) => html`<div key=${hand}>
        ${log.map(
          ({ title, lines }, index) => html`<section>
            <h2>${index ? title : `Hand ${hand}`}</h2>
            ${lines.map(line)}
          </section>`,
        )}
        ${verdict?.hands.length ? reasons(verdict).map((why) => html`<p class="why">${why}</p>`) : null}
        ${news.length > 0 && html`<div class="news">${news.map(line)}</div>`}
      </div>`,
    )}
  </div>`;
}
