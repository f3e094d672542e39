// The table itself: chairs, cards, chips and the pot. It draws a scene and knows no rules.
import { loadStyles } from "../lib/styles.js";
import { chips, classes, h, html } from "../lib/ui.js";
import { Card, Cards, cardName } from "./cards.js";
import { places } from "./places.js";

await loadStyles("felt");

/** @import { Chair, Own, Scene, ShareReading, Verdict as Words } from "server" */
/** @import { Children } from "../lib/ui.js" */

const DENOMINATIONS = [500, 100, 25, 5, 1];
const TALLEST_PILE = 5;

/**
 * `own` is the viewer's hand, which goes at the bottom. `children` replace the pot.
 * @param {object} props
 * @param {Scene} props.scene
 * @param {Own | null} [props.own]
 * @param {number | null} [props.bottom] The chair to put at the bottom, with no `own`.
 * @param {number} [props.hand] A new number deals the cards anew.
 * @param {{cards: string[], toggle: (card: string) => void} | null} [props.picking]
 * @param {Children} [props.clock] Shown on the chair whose turn it is.
 * @param {(chair: number) => Children} [props.empty] What a free chair shows.
 * @param {Children} [props.children]
 */
export function Felt({ scene, own, bottom, hand = 0, picking, clock, empty, children }) {
  const { decimals } = scene;
  const count = scene.chairs.length;
  const first = own?.chair ?? bottom ?? 0;
  const spots = places(count);
  const at = (/** @type {number} */ chair) => spots[(chair - first + count) % count];
  return html`<div class="felt-frame">
    <section class="felt" aria-label="Table">
      <div class="cloth" />
      <div class="middle">${children || h(Middle, { scene })}</div>
      ${scene.chairs.map((chair, index) => {
        if (!chair) return html`<div key=${index} class="spot vacant" style=${at(index)}>${empty?.(index)}</div>`;
        const mine = own?.chair === index ? own : null;
        const props = {
          chair,
          own: mine,
          hand,
          picking,
          clock,
          decimals,
          isBottom: index === first,
          hasButton: index === scene.button,
        };
        return html`<div key=${index} class="place" style=${at(index)}>
          ${h(Seat, props)}
          ${chair.wager ? html`<div key=${chair.wager} class="wager">${h(Chips, { amount: chair.wager, decimals })}</div>` : null}
          ${chair.won?.length ? html`<div class="winnings" aria-hidden="true">${h(Pile, { amount: chair.won[0][1] })}</div>` : null}
        </div>`;
      })}
      ${
        scene.button != null &&
        html`<div key="button" class="spot dealer-button" style=${at(scene.button)} role="img"
        aria-label=${`Button: ${scene.chairs[scene.button]?.name ?? "an empty seat"}`}>D</div>`
      }
    </section>
  </div>`;
}

/**
 * @param {{chair: Chair, own: Own | null, hand: number, isBottom: boolean, hasButton: boolean, decimals?: number, clock?: Children,
 *   picking?: {cards: string[], toggle: (card: string) => void} | null}} props
 */
function Seat({ chair, own, hand, isBottom, hasButton, decimals, clock, picking }) {
  const cards = own?.cards ?? chair.cards ?? [];
  const faceUp = cards.some(Boolean);
  const out = chair.live === false || (chair.live === undefined && chair.status);
  const remark = chair.status ?? (chair.acting ? null : chair.said);
  const look = classes(
    "spot seat",
    isBottom && "bottom",
    hasButton && "has-button",
    out && "out",
    chair.acting && "acting",
    chair.won?.length && "winner",
  );
  /** @param {string | null} card @param {number} index */
  function held(card, index) {
    const key = `${hand} ${card ?? index}`;
    const style = { "--index": index };
    if (!own || !card || !picking) return html`<span key=${key} style=${style}>${h(Card, { card })}</span>`;
    return html`<span key=${key} style=${style}>
      <button aria-label=${`Throw the ${cardName(card)}`} aria-pressed=${picking.cards.includes(card)}
        aria-keyshortcuts=${index + 1} onClick=${() => picking.toggle(card)}>${h(Card, { card })}</button>
    </span>`;
  }
  return html`<div class=${look} role="group" aria-label=${chair.name + (chair.acting ? ", to act" : "")}>
    <div class=${classes("held", faceUp && "face-up", own && "own")} aria-hidden=${!faceUp}>${cards.map(held)}</div>
    <div class="plate">
      <bdi class="name" style=${{ "--letters": chair.name.length }} title=${chair.bot ? `${chair.name}, a bot (${chair.bot})` : chair.name}>
        ${chair.name}${chair.bot && html` <small>bot</small>`}
      </bdi>
      <span class="chips-behind"><span class="sr-only">Stack </span>${chair.live && !chair.stack && !chair.won ? "All-in" : chips(chair.stack, decimals)}</span>
      ${chair.draws && html`<span class="draws" title="Cards drawn"><span class="sr-only">Drew </span>${chair.draws}</span>`}
      ${chair.acting && clock}
    </div>
    <div class="remarks">
      ${chair.won?.map(([share, amount]) => html`<span class=${`tag share-${share}`}>${share} +${chips(amount, decimals)}</span>`)}
      ${remark && !chair.won?.length && html`<span key=${remark} class=${`tag said-${remark.split(" ")[0].toLowerCase()}`}>${remark}</span>`}
      ${!own && chair.readings && html`<span class="reading">${brief(chair.readings)}</span>`}
    </div>
  </div>`;
}

/** The ways that a hand qualifies. @param {ShareReading[]} readings */
function brief(readings) {
  const names = readings.filter((reading) => reading.qualifies).map((reading) => reading.name);
  return names.join(", ") || "no qualifier";
}

/** @param {{scene: Scene}} props */
function Middle({ scene }) {
  if (scene.verdict) return h(Verdict, { verdict: scene.verdict });
  if (!scene.stage) return null;
  const { pots = [], round = 0, decimals } = scene;
  return html`
    <div class="pot">
      ${pots.length > 0 && h(Pile, { amount: pots[0] })}<span>Pot <b>${chips(scene.pot ?? 0, decimals)}</b></span>
    </div>
    ${
      pots.length > 1 &&
      html`<div class="side-pots">${pots.map((amount, i) => html`<span>${i ? "Side" : "Main"} ${chips(amount, decimals)}</span>`)}</div>`
    }
    <div class="stage">
      <span class="pips" aria-hidden="true">
        ${[0, 1, 2].map((draw) => html`<i class=${classes(draw < round && "done", draw === round && scene.drawing && "now")}>${draw + 1}</i>`)}
      </span>
      <span>${scene.stage}</span>
      ${scene.bet && !scene.drawing && html`<span class="size">bets of ${chips(scene.bet, decimals)}</span>`}
    </div>
  `;
}

/** Who took which part of which pot, and why. @param {{verdict: Words}} props */
export function Verdict({ verdict }) {
  return html`<div class="verdict">
    <strong>${verdict.summary}</strong>
    ${
      verdict.hands.length > 0 &&
      verdict.pots.map(
        (pot) => html`<div>
        ${verdict.pots.length > 1 && html`<b>${pot.title}</b>`}
        ${pot.lines.map((line) => html`<p>${line}</p>`)}
      </div>`,
      )
    }
  </div>`;
}

/** The viewer's hand named each way, and the cards that they have thrown. @param {{own?: Own | null}} props */
export function OwnHand({ own }) {
  const thrown = own?.discards.filter((cards) => cards.length) ?? [];
  return html`<div class="own-hand">
    <div class="readings" role="group" aria-label="Your hand">
      ${own?.readings.map(
        ({ share, name, qualifies, needs }) => html`<span class=${classes(`share-${share}`, qualifies && "qualifies")}>
          <b>${share} <small>${qualifies ? "✓ qualifies" : `needs ${needs}${own.readings.length > 2 ? "" : " or better"}`}</small></b> <span>${name}</span>
        </span>`,
      )}
    </div>
    ${
      thrown.length > 0 &&
      html`<div class="thrown" role="group" aria-label="Your discards">
      <small>Thrown</small>${thrown.map((cards) => h(Cards, { cards, size: "tiny" }))}
    </div>`
    }
  </div>`;
}

/** @param {{amount: number, decimals?: number}} props */
function Chips({ amount, decimals }) {
  return html`${h(Pile, { amount })}<b>${chips(amount, decimals)}</b>`;
}

/** @param {{amount: number}} props */
function Pile({ amount }) {
  const pile = [];
  for (const value of DENOMINATIONS) {
    for (; amount >= value && pile.length < TALLEST_PILE; amount -= value) pile.push(value);
  }
  return html`<span class="pile">${pile.map((value, i) => html`<i class=${`chip-${value}`} style=${{ "--index": i }} />`)}</span>`;
}
