// Text boxes for cards, with a pack to tap them from.
import { Card, cardName } from "../../components/cards.js";
import { classes, h, html, useId } from "../../lib/ui.js";

const RANKS = [..."A23456789TJQK"];
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const CARD = /[2-9TJQKA][cdhs]/gi;
const STYLE = /^\s*(pat|keep [^:]*):/i;

/** The cards in `text`, if it is only cards. Reading anything else is the server's job. @param {string} text */
export function cardsIn(text) {
  const rest = text.replace(STYLE, "").replaceAll("10", "T");
  const cards = rest.replace(CARD, "").trim() ? [] : (rest.match(CARD) ?? []);
  return cards.map((card) => card[0].toUpperCase() + card[1].toLowerCase());
}

/**
 * @typedef {object} CardFieldProps
 * @property {string} label
 * @property {string} value
 * @property {string} placeholder
 * @property {(value: string) => void} onChange
 * @property {boolean} open Whether its pack is showing.
 * @property {(open: boolean) => void} onOpen
 * @property {() => void} [onFull] A hand takes five cards; without this there is no limit.
 * @property {string[]} taken The text of every box.
 * @property {import("../../lib/ui.js").Children} [children] Buttons beside the label.
 */

/** @param {CardFieldProps} props */
export function CardField({ label, value, placeholder, onChange, open, onOpen, onFull, taken, children }) {
  const id = useId();
  const held = cardsIn(value);
  const gone = new Set(taken.flatMap(cardsIn));
  const full = Boolean(onFull) && held.length >= 5;

  /** @param {string} card */
  function toggle(card) {
    const next = held.includes(card) ? held.filter((other) => other !== card) : [...held, card];
    onChange((value.match(STYLE)?.[0] ?? "") + next.join(""));
    if (next.length === 5) onFull?.();
  }

  /** @param {string} card @param {string} symbol */
  const key = (card, symbol) => html`<button type="button" class=${`suit-${card[1]}`} aria-label=${cardName(card)}
    aria-pressed=${held.includes(card)} disabled=${!held.includes(card) && (full || gone.has(card))}
    onClick=${() => toggle(card)}><b>${card[0] === "T" ? "10" : card[0]}</b>${symbol}︎</button>`;

  return html`<div class="card-field">
    <div class="row"><label for=${id}>${label}</label>${children}</div>
    <div class="entry">
      <input id=${id} value=${value} placeholder=${placeholder} autocomplete="off" autocapitalize="off"
        spellcheck=${false} onInput=${(/** @type {any} */ event) => onChange(event.target.value)} />
      <button type="button" class=${classes("chosen", open && "open")} aria-expanded=${open}
        aria-label=${`Pick cards: ${label}`} onClick=${() => onOpen(!open)}>
        ${held.length ? html`<span class="cards tiny">${held.slice(-5).map((card) => h(Card, { card }))}</span>` : "Pick cards"}
      </button>
    </div>
    ${
      open &&
      html`<div class="pack" role="group" aria-label=${`Cards for: ${label}`}>
      ${Object.entries(SUITS).map(([suit, symbol]) => RANKS.map((rank) => key(rank + suit, symbol)))}
    </div>`
    }
  </div>`;
}
