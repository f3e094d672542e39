// A live table.
import { cardName } from "../components/cards.js";
import { Dialog, ErrorNote, Loading } from "../components/controls.js";
import { Felt, OwnHand, Verdict } from "../components/felt.js";
import { Request } from "../components/sharing.js";
import { usePreference } from "../lib/preferences.js";
import { navigate } from "../lib/router.js";
import { h, html, useEffect, useLayoutEffect, useState } from "../lib/ui.js";
import { useTurnAlert, useWakeLock } from "./table/attention.js";
import { LatestRemark } from "./table/chat.js";
import { chime, wakeSound } from "./table/chime.js";
import { Clock, Level } from "./table/clocks.js";
import { useTable } from "./table/connection.js";
import { Claim, HowToPlay, Invite, Ledger, OtherDevice, Sit, TableSeason, TopUp } from "./table/dialogs.js";
import { pressShortcut } from "./table/keys.js";
import { AddBot, Change, Correct, Manage } from "./table/manage.js";
import { Moves, maySit } from "./table/moves.js";
import { Sidebar } from "./table/sidebar.js";

/** @import { AtTable } from "./table/connection.js" */
/** @import { Update } from "server" */

/** @type {Record<string, [string, (props: import("./table/dialogs.js").Props) => any]>} */
const DIALOGS = {
  sit: ["Take a seat", Sit],
  claim: ["Get my seat back", Claim],
  buy: ["Top up", TopUp],
  invite: ["Invite players", Invite],
  device: ["Play on another device", OtherDevice],
  ledger: ["Ledger", Ledger],
  season: ["Season", TableSeason],
  rules: ["How to play", HowToPlay],
  bot: ["Add a bot", AddBot],
  manage: ["Manage the table", Manage],
  change: ["Change stakes or rules", Change],
  correct: ["Correct a stack", Correct],
};
const HURRY_NOTE = 990;

/** @param {import("../lib/router.js").PageProps} props */
export default function TablePage({ path: [id], query, me }) {
  const { update, online, refusal, send, retry } = useTable(id);
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", pressShortcut, listening);
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, wakeSound, listening);
    return () => listening.abort();
  }, []);
  if (refusal?.final) {
    return html`<div class="stack stopped">${h(ErrorNote, { error: refusal.text })}<button onClick=${retry}>Try again here</button></div>`;
  }
  if (!update) return html`<${Loading} label="Setting the table… The very first start compiles for a while." />`;
  const at = { id, me, send, table: update.table, you: update.you };
  return html`
    ${h(Seated, { key: id, refusal: refusal?.text, wantsSeat: query.has("sit"), ...update, ...at })}
    <div class="toasts">
      ${!online && html`<p class="note" role="alert">Reconnecting… The hand is safe.</p>`}
      ${h(ErrorNote, { error: refusal?.text })} ${request(at)} ${h(LatestRemark, at)}
    </div>
  `;
}

/** @param {AtTable} at */
const request = ({ you, send }) =>
  you.host && h(Request, { requests: you.requests, onAnswer: (answer) => send({ do: "answer", ...answer }) });

/** @param {AtTable & Update & {received: number, refusal?: string, wantsSeat: boolean}} props */
function Seated({ seconds_left, countdown, received, refusal, wantsSeat, ...at }) {
  const { me, table, you } = at;
  const { scene } = table;
  const { own } = you;
  const knownAs = me.name ?? you.name;
  const isNew = maySit(at) && !you.requests.length && (wantsSeat ? !knownAs : !you.name);
  const [dialog, setDialog] = useState({ name: isNew ? "sit" : "", chair: /** @type {number | null} */ (null) });
  const open = (/** @type {string} */ name, /** @type {number | null} */ chair = null) => setDialog({ name, chair });
  const close = () => open("");

  // Sit down, on the front page, is all that a member has to tap.
  useEffect(() => {
    if (!wantsSeat) return;
    navigate(location.pathname, { replace: true });
    if (knownAs && maySit(at)) at.send({ do: "sit", name: knownAs });
  }, []);
  useWakeLock(you.chair !== null && !table.ended);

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
  useTurnAlert(isTurn && !you.alone, table.name);

  /** @param {number} chair */
  const empty = (chair) => html`
    ${maySit(at) && html`<button aria-label=${`Sit in seat ${chair + 1}`} onClick=${() => open("sit", chair)}>Sit</button>`}
    ${
      you.host &&
      !table.ended &&
      !(table.tournament && table.hand) &&
      html`<button aria-label=${`Add a bot to seat ${chair + 1}`} onClick=${() => open("bot", chair)}>+ Bot</button>`
    }
  `;
  const timing = countdown && seconds_left !== null ? { countdown, deadline: received + 1000 * seconds_left } : null;
  const clock = timing && h(Clock, { ...timing, isMine: isTurn });
  const warning = timing && { ...timing, sound: () => void (sound && chime(HURRY_NOTE)) };
  const banner =
    (table.paused || !table.hand) && html`<div class="banner"><bdi>${table.hand ? "Paused" : table.name}</bdi></div>`;
  const [title, Content] = DIALOGS[dialog.name] ?? [];
  return html`
    ${isTurn && !you.alone && html`<div key=${table.decision} class="my-turn" />`}
    <div key="play" class="play">
      ${h(Felt, { scene, own, bottom: you.chair, hand: table.hand, picking, clock, empty }, banner)}
      ${h(OwnHand, { own })} ${h(Moves, { ...at, picked, pick, open, warning })}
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
      ${table.tournament && h(Level, { event: table.tournament, received, ended: table.ended })}
      ${table.notices.map((notice) => html`<p key=${notice} class="note" role="status">${notice}</p>`)}
      ${h(Sidebar, { ...at, open, sound, setSound })}
    </div>
    ${Content && h(Dialog, { key: dialog.name, title, onClose: close }, request(at), you.host && you.requests.length > 0 && h(ErrorNote, { error: refusal }), h(Content, { ...at, chair: dialog.chair, open, close, refusal }))}
  `;
}
