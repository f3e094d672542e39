// Name cards with two taps each, a rank and then a suit, or by typing them.
import { Card, cardName } from "../../components/cards.js";
import { useKeys } from "../../lib/keys.js";
import { classes, h, html, useState } from "../../lib/ui.js";

const RANKS = [..."A23456789TJQK"];
const SUITS = [..."shdc"];
const UNKNOWN = "??";

/**
 * Asks for `count` cards to go with those `held`.
 * @param {{held: string[], count: number, ruledOut: string[], onDone: (cards: string[]) => void}} props
 */
export function CardKeys({ held, count, ruledOut, onDone }) {
  const [cards, setCards] = useState(/** @type {string[]} */ ([]));
  const [rank, setRank] = useState("");
  const full = cards.length === count;
  const free = (/** @type {string} */ card) => !ruledOut.includes(card) && !cards.includes(card);

  /** @param {string} card */
  function add(card) {
    if (full || (card !== UNKNOWN && (!rank || !free(card)))) return;
    setCards([...cards, card]);
    setRank("");
    // A draw is a card or three, so Undo mends a slip as quickly as a look would prevent it.
    if (count < 5 && cards.length + 1 === count) onDone([...cards, card]);
  }
  const pickRank = (/** @type {string} */ picked) => full || setRank(picked);

  useKeys({
    ...Object.fromEntries(RANKS.map((key) => [key.toLowerCase(), () => pickRank(key)])),
    ...Object.fromEntries(SUITS.map((suit) => [suit, () => add(rank + suit)])),
    1: () => pickRank("T"),
    "?": () => add(UNKNOWN),
    backspace: () => (rank ? setRank("") : setCards(cards.slice(0, -1))),
    ...(full && { enter: () => onDone(cards) }),
  });

  const empty = Array.from({ length: count - cards.length }, (_, place) => (place ? "" : rank));
  return html`
    <div class="tray">
      ${held.map((card) => h(Card, { card, dim: true }))}
      ${cards.map(
        (card, place) => html`<button aria-label=${`Remove ${card === UNKNOWN ? "unknown card" : cardName(card)}`}
          onClick=${() => setCards(cards.filter((_, other) => other !== place))}>${h(Card, { card })}</button>`,
      )}
      ${empty.map((label, place) => html`<span class=${classes("slot", !place && "next")}>${label.replace("T", "10")}</span>`)}
    </div>
    <div class="ranks" role="group" aria-label="Rank">
      ${RANKS.map(
        (key) =>
          html`<button aria-pressed=${key === rank} disabled=${full} onClick=${() => pickRank(key)}>${key.replace("T", "10")}</button>`,
      )}
      <button aria-label="I don't remember" title="I don't remember" disabled=${full} onClick=${() => add(UNKNOWN)}>?</button>
    </div>
    ${
      full
        ? html`<button class="primary suits" onClick=${() => onDone(cards)}>Next</button>`
        : rank
          ? html`<div class="suits" role="group" aria-label="Suit">
            ${SUITS.map((suit) => rank + suit).map(
              (card) => html`<button disabled=${!free(card)} onClick=${() => add(card)}>${h(Card, { card })}</button>`,
            )}
          </div>`
          : html`<p class="suits muted">Pick a rank, then its suit.</p>`
    }
  `;
}
