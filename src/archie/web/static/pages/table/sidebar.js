// Beside the table: what game this is, the log, and everything that is not a move.
import { Check, Confirm, once } from "../../components/controls.js";
import { Net } from "../../components/ledger.js";
import { navigate } from "../../lib/router.js";
import { chips, h, html, useEffect, useLayoutEffect, useRef, useState } from "../../lib/ui.js";
import { mayNotify } from "./attention.js";
import { Chat } from "./chat.js";
import { hasRange } from "./dialogs.js";

/** @import { AtTable } from "./connection.js" */
/** @import { Chair, Verdict } from "server" */

/** @typedef {AtTable & {open: (dialog: string) => void}} Props */

/** @param {string} label @param {(() => void) | false} onClick */
const tool = (label, onClick) =>
  html`<button class="small" disabled=${!onClick} onClick=${onClick && once(onClick)}>${label}</button>`;

/** @param {Props & {sound: boolean, setSound: (on: boolean) => void}} props */
export function Sidebar(props) {
  const { table, you, open, sound, setSound } = props;
  const mine = you.chair === null || table.ended ? null : table.scene.chairs[you.chair];
  const decimals = table.tournament ? 2 : table.scene.decimals;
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
    ${h(Log, props)} ${(!table.practice || table.chat.length > 0) && h(Chat, props)}
    ${
      you.name &&
      html`<footer>
      <p>
        <span>${(!table.tournament || table.ended) && html`Your result ${h(Net, { amount: table.nets[you.name], decimals })}`}</span>
        ${you.last_hand && html`<a href=${`/review/${you.last_hand[1]}`} target="review">Review hand ${you.last_hand[0]}</a>`}
      </p>
      ${mine && h(SeatTools, { ...props, mine })}
      <details>
        <summary>More</summary>
        ${mine && h(Habits, props)} <div class="row">
          ${tool("Play on another device", () => open("device"))}
          ${mine && !you.alone && mayNotify && h(Notify, null)}
        </div>
      </details>
    </footer>`
    }
  </aside>`;
}

function Notify() {
  const [permission, setPermission] = useState(Notification.permission);
  const ask = () => Notification.requestPermission().then(setPermission);
  return permission === "default" ? tool("Notify me of my turn", ask) : null;
}

/** Each button keeps its place, so that a second click cannot land on another. @param {Props & {mine: Chair}} props */
function SeatTools({ table, you, send, open, mine }) {
  function leave() {
    send({ do: "leave" });
    if (table.practice && you.host) {
      send({ do: "end" });
      navigate("/");
    }
  }
  const mayBuy = !you.rebuying && !you.leaving && mine.stack + (mine.wager ?? 0) < table.buy_ins[1];
  const buy = () => (hasRange(table) ? open("buy") : send({ do: "rebuy" }));
  const target = hasRange(table) ? "" : ` to ${chips(table.stack, table.scene.decimals)}`;
  const question = you.leave_question ?? "";
  return html`<div class="seat-tools">
    ${tool("Sit out", !you.out && !you.alone && !you.leaving && !you.place && (() => send({ do: "sit_out" })))}
    ${!table.tournament && tool(you.rebuying ? "Topping up…" : `Top up${target}`, mayBuy && buy)}
    ${table.practice && you.alone ? tool("Leave", leave) : h(Confirm, { label: "Leave", question, disabled: you.leaving, onConfirm: leave })}
  </div>`;
}

/** @param {Props} props */
function Habits({ table, you, send }) {
  return html`
    ${
      table.straddles &&
      h(Check, {
        label: "Straddle when I can",
        value: Boolean(you.straddles),
        onChange: (on) => send({ do: "straddle", on }),
      })
    }
    ${
      table.playing &&
      !you.alone &&
      typeof you.showing === "boolean" &&
      h(Check, {
        label: "Show my cards after this hand",
        value: you.showing,
        onChange: (on) => send({ do: "show", hand: table.hand, on }),
      })
    }
  `;
}

/** @param {Verdict} verdict */
const reasons = ({ pots }) => pots.flatMap(({ title, lines }) => (pots.length > 1 ? [title, ...lines] : lines));

/** @param {AtTable} props */
function Log({ id, table }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(
    () => void box.current?.scrollTo(0, box.current.scrollHeight),
    [table.decision, table.scene.log?.at(-1)?.lines.length, table.news.length, table.notices.length, table.chat.length],
  );
  // The last hand stays, for whoever looked away as it ended, and through a reload.
  const [before] = useState(() => JSON.parse(sessionStorage.getItem("archie.log") ?? "{}")[id] ?? []);
  const shown = useRef(/** @type {AtTable["table"][]} */ (before));
  shown.current = [...shown.current.filter(({ hand }) => hand === table.hand - 1), table];
  useEffect(() => sessionStorage.setItem("archie.log", JSON.stringify({ [id]: shown.current })), [table]);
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
