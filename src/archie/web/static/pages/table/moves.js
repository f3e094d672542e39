// The buttons under the table: the moves that the server offers, or whatever else comes next.
import { withSuits } from "../../components/cards.js";
import { Check, once } from "../../components/controls.js";
import { useTable } from "../../components/table-switch.js";
import { api } from "../../lib/api.js";
import { chips, h, html, useEffect, useRef, useState } from "../../lib/ui.js";
import { Warning } from "./clocks.js";
import { hasRange } from "./dialogs.js";

/** @import { AtTable } from "./connection.js" */
/** @import { Countdown, Turn } from "server" */

// The second click of a double click must not land on the next decision's button.
const SETTLE_MS = 350;
const LONG_WAIT_MS = 2500;

/** @param {AtTable} at */
export const maySit = ({ table, you }) =>
  you.chair === null &&
  !table.ended &&
  table.scene.chairs.includes(null) &&
  (!table.closed || (you.host && !(table.tournament && table.hand)));

/**
 * @param {AtTable & {picked: string[], pick: (cards: string[]) => void, open: (dialog: string) => void,
 *   warning: {deadline: number, countdown: Countdown, sound: () => void} | null}} props
 */
export function Moves(props) {
  const { table, you, send, picked, pick, warning } = props;
  const [settling, setSettling] = useState(false);
  /** @type {typeof send} */
  function sendOnce(command) {
    setSettling(true);
    setTimeout(() => setSettling(false), SETTLE_MS);
    send(command);
  }
  const turn = !table.paused && you.own?.turn;
  const act = (/** @type {unknown} */ move) => sendOnce({ do: "act", decision: table.decision, move });
  const checkOrFold = useCheckOrFold(props, turn, act);
  return html`<fieldset class="moves" disabled=${settling} aria-label="Your move">
    ${
      !turn
        ? h(Between, { ...props, send: sendOnce })
        : turn.drawing
          ? html`<p class="prompt">${picked.length ? "Tap a card again to keep it." : "Tap the cards to throw."}</p>
            ${button(picked.length ? `Draw ${picked.length}` : "Stand pat", "D", () => act(picked), "primary")}`
          : h(Bets, { key: table.decision, turn, act, decimals: table.scene.decimals ?? 0 })
    }
    ${turn && warning && h(Warning, { ...warning, picked: turn.drawing ? picked.length : 0, draw: () => act(picked) })}
    ${checkOrFold}
    ${
      !table.playing &&
      !you.alone &&
      you.showing === false &&
      html`<div class="ahead">
        <button class="small" onClick=${once(() => send({ do: "show", hand: table.hand }))}>Show my cards</button>
      </div>`
    }
    ${turn && you.alone && h(Hint, { key: table.decision, id: props.id, decision: table.decision, pick })}
  </fieldset>`;
}

/**
 * The box that makes one move in this round of betting, ahead of the turn.
 * @param {AtTable} at @param {Turn | false | null | undefined} turn @param {(move: unknown) => void} act
 */
function useCheckOrFold({ table, you }, turn, act) {
  const { chairs, drawing, round } = table.scene;
  const now = `${table.hand} ${round}`;
  const [tickedIn, setTickedIn] = useState("");
  const ticked = tickedIn === now && !drawing;
  useEffect(() => {
    if (!turn || !ticked) return;
    setTickedIn("");
    act(turn.call === 0 ? "call" : "fold");
  }, [table.decision, ticked, Boolean(turn)]);
  const mine = you.chair === null ? null : chairs[you.chair];
  const isWaiting = !turn && table.playing && !table.paused && !drawing && !you.leaving && !you.out;
  if (!isWaiting || !mine?.live || !mine.stack) return null;
  return html`<div class="ahead">
    ${h(Check, { label: "Check or fold on my turn", value: ticked, onChange: (on) => setTickedIn(on ? now : "") })}
  </div>`;
}

/** @param {string} label @param {string} key @param {(() => void) | null} onClick @param {string} [look] */
function button(label, key, onClick, look = "") {
  return html`<button key=${key || label} class=${`move ${look}`} aria-keyshortcuts=${key || undefined} disabled=${!onClick} onClick=${onClick}>
    ${label}${key && html`<kbd aria-hidden="true">${key}</kbd>`}
  </button>`;
}

/** @param {{turn: Turn, act: (move: unknown) => void, decimals: number}} props */
function Bets({ turn, act, decimals }) {
  const [least, most] = turn.raise ?? [0, 0];
  const scale = 10 ** decimals;
  const text = (/** @type {number} */ amount) => chips(amount, decimals);
  const typeable = (/** @type {number} */ amount) => (amount / scale).toFixed(decimals);
  const [typed, setTyped] = useState(typeable(least));
  const amount = Math.round(scale * Number(typed));
  const isAllowed = least <= amount && amount <= most;
  const verb = amount === turn.all_in ? "All-in" : turn.opening ? "Bet" : "Raise to";
  const raise = turn.raise && isAllowed ? () => act(amount) : null;
  /** @typedef {{target: HTMLInputElement}} Input */
  return html`
    ${
      most > least &&
      html`<div class="sizing">
      ${turn.sizes.map(([name, size]) => html`<button class="small" onClick=${() => setTyped(typeable(size))}>${name}</button>`)}
      <input type="range" aria-label="Bet size" min=${least} max=${most} value=${amount}
        onInput=${(/** @type {Input} */ event) => setTyped(typeable(event.target.valueAsNumber))} />
      <input type="number" aria-label="Amount" inputmode=${decimals ? "decimal" : "numeric"} value=${typed}
        min=${least / scale} max=${most / scale} step=${1 / scale} aria-invalid=${!isAllowed}
        onInput=${(/** @type {Input} */ event) => setTyped(event.target.value)}
        onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && raise?.()} />
    </div>`
    }
    ${!isAllowed && html`<p class="warning" role="alert">${turn.opening ? "Bet" : "Raise to"} between ${text(least)} and ${text(most)}.</p>`}
    ${button("Fold", "F", turn.call === 0 ? null : () => act("fold"), "fold")}
    ${button(turn.call === 0 ? "Check" : `Call ${turn.call ? text(turn.call) : ""}`, "C", turn.call === null ? null : () => act("call"), "primary")}
    ${button(raise ? `${verb} ${text(amount)}` : turn.opening ? "Bet" : "Raise", "R", raise, "raise")}
  `;
}

/** @param {{id: string, decision: string, pick: (cards: string[]) => void}} props */
function Hint({ id, decision, pick }) {
  const [hint, setHint] = useState(/** @type {Partial<import("server").Hint> | null} */ (null));
  const [table] = useTable();
  const words = useRef(/** @type {HTMLElement | null} */ (null));
  function ask() {
    setHint({ detail: "Thinking…" });
    const slow = setTimeout(
      () => setHint({ detail: "Thinking… The very first hint compiles for a while." }),
      LONG_WAIT_MS,
    );
    api(`/api/tables/${id}/hint`, { decision, table })
      .then(setHint, (error) => setHint({ detail: error.message }))
      .finally(() => clearTimeout(slow));
  }
  useEffect(() => {
    const cards = hint?.options?.[0]?.discard;
    if (cards) pick(cards);
    words.current?.scrollIntoView({ block: "nearest" });
  }, [hint]);
  if (!hint) return html`<button class="small hint" aria-keyshortcuts="H" onClick=${ask}>Hint</button>`;
  return html`<p ref=${words} class="advice" role="status"><b>${hint.text && `${withSuits(hint.text)}.`}</b> ${withSuits(hint.detail ?? "")} <small>${hint.notice}</small></p>`;
}

/** @param {AtTable & {open: (dialog: string) => void}} props */
function Between(props) {
  const { me, table, you, send, open } = props;
  const [post, setPost] = useState(true);
  const say = (/** @type {string} */ text) => html`<p class="prompt">${text}</p>`;
  const { chairs } = table.scene;
  const mine = you.chair === null ? null : chairs[you.chair];
  const review =
    you.last_hand?.[0] === table.hand &&
    html`<a class="button move" href=${`/review/${you.last_hand[1]}`} target=${you.alone ? undefined : "review"} aria-keyshortcuts="V">
      Review<kbd aria-hidden="true">V</kbd>
    </a>`;

  const claim = !you.name && !me.host && button("I have played here", "", () => open("claim"));
  if (table.ended) {
    const result = you.place ? `You finish in ${you.place}.` : "This game is over.";
    return [say(result), claim, button("See the ledger", "", () => open("ledger"), "primary")];
  }
  const mayReturn = mine && you.out && !you.leaving && !you.place;
  const back = (look = "") => button("I’m back", "B", () => send({ do: "come_back", post }), look);
  if (table.paused && you.host) {
    const start = table.hand || chairs.filter(Boolean).length > 1 ? () => send({ do: "paused", on: false }) : null;
    return [
      say(table.hand ? "The game is paused." : "Invite your friends, or fill seats with bots."),
      maySit(props)
        ? button("Take a seat", "", () => open("sit"))
        : mayReturn
          ? back()
          : !table.hand && button("Invite", "", () => open("invite")),
      button(table.hand ? "Resume" : "Start the game", "S", start, "primary"),
    ];
  }
  if (maySit(props)) return [say("You are watching."), button("Take a seat", "S", () => open("sit"), "primary")];
  if (!mine) return [say(you.place ? `You finish in ${you.place}.` : `You are watching: ${table.closed}.`), claim];
  if (you.rebuying && !mine.stack && !(table.playing && mine.live !== undefined))
    return say("Waiting for the host to approve your chips.");
  if (table.paused && table.hand) return [say("The host has paused the game."), mayReturn && back("primary")];
  if (table.paused && mine.stack) {
    return [
      say("Waiting for the host to start."),
      button("How to play", "", () => open("rules")),
      mayReturn && back("primary"),
    ];
  }
  if (you.place) return [say(`You finish in ${you.place}.`), review];
  if (you.leaving) return say("You leave after this hand.");
  const inHand = table.playing && mine.live !== undefined;
  if (you.out && (mine.stack || inHand || !table.tournament)) {
    const out = inHand ? "You sit out from the next hand." : "You are sitting out.";
    return [
      say(
        table.tournament
          ? "You are away, so each new hand is posted and folded for you."
          : you.away
            ? "You are marked as away, and will not be dealt in."
            : out,
      ),
      !inHand &&
        !table.tournament &&
        table.blinds &&
        h(Check, { label: "Wait for the big blind", value: !post, onChange: (wait) => setPost(!wait) }),
      back("primary"),
    ];
  }
  if (!mine.stack && !inHand) {
    return [
      say(
        table.tournament
          ? `You are out of chips. A rebuy costs ${chips(table.tournament.entry, 2)}.`
          : "You are out of chips.",
      ),
      review,
      hasRange(table)
        ? button("Rebuy", "B", () => open("buy"), "primary")
        : button(`Rebuy ${chips(table.stack, table.scene.decimals)}`, "B", () => send({ do: "rebuy" }), "primary"),
    ];
  }
  if (you.may_hurry) {
    const next = () => send({ do: "next", hand: table.hand });
    return [review, button(table.playing ? "Skip to the next hand" : "Next hand", "N", next, "primary")];
  }
  const actor = chairs.find((chair) => chair?.acting);
  const dealtIn = `You will be dealt in ${table.blinds ? "when the blinds allow" : "next hand"}.`;
  if (actor) return say(inHand ? `Waiting for ${actor.name}…` : dealtIn);
  const isAway = (/** @type {string} */ status) => !table.tournament && ["Away", "Sitting out"].includes(status);
  const ready = chairs.filter((chair) => chair?.stack && !isAway(chair.status ?? ""));
  const waiting = table.tournament
    ? "Waiting for a rebuy, or for the time for rebuys to end."
    : "Waiting for another player.";
  return [say(ready.length > 1 ? "The next hand is coming." : waiting), review];
}
