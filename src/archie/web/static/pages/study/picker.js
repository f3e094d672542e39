// Text boxes for cards, with a pack to tap them from.
import { Card, cardName } from "../../components/cards.js";
import { classes, h, html, useId } from "../../lib/ui.js";

const RANKS = [..."A23456789TJQK"];
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
/** @type {Record<string, string>} */
const LETTERS = { "♠": "s", "♤": "s", "♥": "h", "♡": "h", "❤": "h", "♦": "d", "♢": "d", "♣": "c", "♧": "c" };
const CARD = /(10|[2-9TJQKA]) ?([cdhs♠♤♥♡❤♦♢♣♧])[\ufe0e\ufe0f]?/gi;
const FILLER = /^[\s,;'"()[\]{}x-]*$/i;
// Cards, each as #, and then bare ranks.
const SUITS_FIRST = /^[#\s-]*(?:10|[2-9TJQKA\sx-])*$/i;
const STYLES = /^(?:\s*(?:pat|face.?up|keep [^:]*):)*/i;

/** @param {RegExpMatchArray} match */
const cardOf = ([, rank, suit]) => (rank === "10" ? "T" : rank.toUpperCase()) + (LETTERS[suit] ?? suit.toLowerCase());

/** The cards in `text`, if it is only cards. Reading anything else is the server's job. @param {string} text */
export function cardsIn(text) {
  const rest = text.replace(STYLES, "");
  const listed = rest.split(/[,;]/).filter((term) => [...term.matchAll(CARD)].length > 1).length > 1;
  return FILLER.test(rest.replace(CARD, "")) && !listed ? [...rest.matchAll(CARD)].map(cardOf) : [];
}

/**
 * The part of `text` that a tap adds to, and what comes before it. After a range, a tap starts a new term.
 * @param {string} text
 * @param {boolean} isRange Whether the box can hold more than a heap of cards.
 */
function split(text, isRange) {
  const style = text.match(STYLES)?.[0] ?? "";
  const terms = text.slice(style.length).split(/(?<=[,;])/);
  const oneCardEach = terms.every((term) => cardsIn(term).length === 1 || FILLER.test(term));
  if (!isRange || oneCardEach) return [style, terms.join("")];
  const last = terms[terms.length - 1];
  if (/[,;]$/.test(last)) return [`${text} `, ""];
  const isCards = cardsIn(last).length > 0 || SUITS_FIRST.test(last.replace(CARD, "#"));
  return isCards ? [text.slice(0, -last.length), last] : [`${text.trimEnd()}, `, ""];
}

/** `text` without `card` if it has it, and otherwise with it. @param {string} text @param {string} card */
function toggled(text, card) {
  const found = [...text.matchAll(CARD)];
  const same = found.find((match) => cardOf(match) === card);
  if (same)
    return (text.slice(0, same.index) + text.slice(same.index + same[0].length).replace(/^[\s,;-]+/, "")).replace(
      /[\s,;-]+$/,
      "",
    );
  // It goes after the last card with a suit, spaced as those are, and takes the place of an x.
  const ends = found.map((match) => match.index + match[0].length);
  const end = ends.at(-1) ?? text.match(/^\s*/)?.[0].length;
  const gap = found.length > 1 ? text.slice(ends[0], found[1].index) : "";
  return text.slice(0, end) + gap + card + text.slice(end).replace(/[\s,-]*x/i, "");
}

/**
 * @typedef {object} CardFieldProps
 * @property {string} label
 * @property {string} value
 * @property {string} placeholder
 * @property {(value: string) => void} onChange
 * @property {boolean} [dim] For a folded hand.
 * @property {boolean} open Whether its pack is showing.
 * @property {(open: boolean) => void} onOpen
 * @property {() => void} [onFull] A hand takes five cards; without this there is no limit.
 * @property {string[]} taken The text of every box.
 * @property {import("../../lib/ui.js").Children} [children] Buttons beside the label.
 */

/** @param {CardFieldProps} props */
export function CardField({ label, value, placeholder, onChange, open, onOpen, onFull, dim, taken, children }) {
  const id = useId();
  const [before, cards] = split(value, Boolean(onFull));
  const held = [...cards.matchAll(CARD)].map(cardOf);
  const gone = new Set(taken.flatMap(cardsIn));
  const full = Boolean(onFull) && held.length >= 5;

  /** @param {string} card */
  function toggle(card) {
    onChange(before + toggled(cards, card));
    if (held.length === 4 && !held.includes(card)) onFull?.();
  }

  /** @param {string} card @param {string} symbol */
  const key = (card, symbol) => html`<button type="button" class=${`suit-${card[1]}`} aria-label=${cardName(card)}
    aria-pressed=${held.includes(card)} disabled=${!held.includes(card) && (full || gone.has(card))}
    onClick=${() => toggle(card)}><b>${card[0] === "T" ? "10" : card[0]}</b>${symbol}︎</button>`;

  return html`<div class="card-field">
    <div class="row"><label for=${id}>${label}</label>${children}</div>
    <div class=${classes("entry", dim && "dim")}>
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
