// A live table.
import { cardName } from "../components/cards.js";
import { Dialog, ErrorNote, Loading } from "../components/controls.js";
import { Felt, OwnHand, Verdict } from "../components/felt.js";
import { usePreference } from "../lib/preferences.js";
import { h, html, useEffect, useLayoutEffect, useState } from "../lib/ui.js";
import { chime } from "./table/chime.js";
import { useTable } from "./table/connection.js";
import { AddBot, HowToPlay, Invite, Ledger, Manage, Sit } from "./table/dialogs.js";
import { pressShortcut } from "./table/keys.js";
import { Moves } from "./table/moves.js";
import { Sidebar } from "./table/sidebar.js";

/** @import { AtTable } from "./table/connection.js" */

/** @type {Record<string, [string, (props: import("./table/dialogs.js").Props) => any]>} */
const DIALOGS = {
  sit: ["Take a seat", Sit],
  invite: ["Invite players", Invite],
  ledger: ["Ledger", Ledger],
  rules: ["How to play", HowToPlay],
  bot: ["Add a bot", AddBot],
  manage: ["Manage the table", Manage],
};

/** @param {import("../lib/router.js").PageProps} props */
export default function TablePage({ path: [id] }) {
  const { update, online, refusal, send } = useTable(id);
  useLayoutEffect(() => {
    addEventListener("keydown", pressShortcut);
    return () => removeEventListener("keydown", pressShortcut);
  }, []);
  if (refusal?.final) return h(ErrorNote, { error: refusal.text });
  if (!update) return html`<${Loading} label="Setting the table… The very first start compiles for a while." />`;
  return html`
    ${h(Seated, { key: id, id, send, refusal: refusal?.text, ...update })}
    <div class="toasts">
      ${!online && html`<p class="note" role="alert">Reconnecting… The hand is safe.</p>`}
      ${h(ErrorNote, { error: refusal?.text })}
    </div>
  `;
}

/** @param {AtTable & {deadline: number | null, refusal?: string}} props */
function Seated({ deadline, refusal, ...at }) {
  const { table, you } = at;
  const { scene } = table;
  const { own } = you;
  const maySit = you.chair === null && !table.ended && (you.host || !table.locked);
  const isNew = maySit && !you.name && scene.chairs.includes(null);
  const [dialog, setDialog] = useState({ name: isNew ? "sit" : "", chair: /** @type {number | null} */ (null) });
  const open = (/** @type {string} */ name, /** @type {number | null} */ chair = null) => setDialog({ name, chair });
  const close = () => open("");

  // Cards can be picked ahead of the turn. A choice lasts until that draw is made.
  const draw = `${table.hand} ${own?.discards.length}`;
  const [choice, setChoice] = useState({ draw, cards: /** @type {string[]} */ ([]) });
  const picked = choice.draw === draw ? choice.cards : [];
  const pick = (/** @type {string[]} */ cards) => setChoice({ draw, cards });
  const toggle = (/** @type {string} */ card) =>
    pick(picked.includes(card) ? picked.filter((other) => other !== card) : [...picked, card]);
  const picking = own?.may_pick ? { cards: picked, toggle } : null;

  const isTurn = Boolean(own?.turn) && !table.paused;
  useEffect(() => void (document.title = `${isTurn ? "● Your turn" : table.name} · Archie`), [isTurn]);
  const [sound, setSound] = usePreference("sound", true);
  useEffect(() => void (isTurn && sound && !you.alone && chime()), [isTurn]);

  /** @param {number} chair */
  const empty = (chair) => html`
    ${maySit && html`<button aria-label=${`Sit in seat ${chair + 1}`} onClick=${() => open("sit", chair)}>Sit</button>`}
    ${
      you.host &&
      !table.ended &&
      html`<button aria-label=${`Add a bot to seat ${chair + 1}`} onClick=${() => open("bot", chair)}>+ Bot</button>`
    }
  `;
  const clock = deadline !== null && h(Clock, { deadline, seconds: table.clock ?? 5, isMine: isTurn });
  const banner =
    (table.paused || !table.hand) && html`<div class="banner"><bdi>${table.hand ? "Paused" : table.name}</bdi></div>`;
  const notices = [...table.notices, ...(table.ending && !table.ended ? ["This is the last hand."] : [])];
  const [title, Content] = DIALOGS[dialog.name] ?? [];
  return html`
    <div class="play">
      ${h(Felt, { scene, own, bottom: you.chair, hand: table.hand, picking, clock, empty }, banner)}
      ${h(OwnHand, { own })} ${h(Moves, { ...at, picked, pick, open })}
      ${
        scene.verdict?.hands.length
          ? html`<div class="panel result">
        ${h(Verdict, { verdict: scene.verdict })}${scene.verdict.hands.map((line) => html`<small>${line}</small>`)}
      </div>`
          : null
      }
      <p class="sr-only" role="status">
        ${
          isTurn && own
            ? `Your turn to ${own.turn?.drawing ? "draw" : "bet"}, ${scene.stage}. You hold ${own.cards.map((card) => card && cardName(card)).join(", ")}.`
            : scene.verdict?.summary
        }
      </p>
    </div>
    <div class="side">
      ${notices.map((notice) => html`<p key=${notice} class="note" role="status">${notice}</p>`)}
      ${h(Sidebar, { ...at, open, sound, setSound })}
    </div>
    ${Content && h(Dialog, { key: dialog.name, title, onClose: close }, h(Content, { ...at, chair: dialog.chair, close, refusal }))}
  `;
}

/** @param {{deadline: number, seconds: number, isMine: boolean}} props */
function Clock({ deadline, seconds, isMine }) {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(deadline - performance.now(), 0) / 1000;
  return html`<i class=${left < 8 ? "clock short" : "clock"} style=${{ scale: `${left / seconds} 1` }} />
    <span class="seconds" role="timer" aria-label=${isMine ? "Your seconds left" : "Seconds left"}>${Math.ceil(left)}s</span>`;
}
