// The one way to pick cards: a pack to tap, under a text box or under a tray of so many.
import { Card, cardName } from "./cards.js";
import { useKeys } from "../lib/keys.js";
import { classes, h, html, useId, useState } from "../lib/ui.js";

const RANKS = [..."A23456789TJQK"];
const UNKNOWN = "??";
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
 * @property {import("../lib/ui.js").Children} [children] Buttons beside the label.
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
    ${open && h(Pack, { label: `Cards for: ${label}`, held, isFree: (card) => !full && !gone.has(card), toggle })}
  </div>`;
}

/** @param {{label: string, held: string[], isFree: (card: string) => boolean, toggle: (card: string) => void}} props */
function Pack({ label, held, isFree, toggle }) {
  /** @param {string} card @param {string} symbol */
  const key = (
    card,
    symbol,
  ) => html`<button type="button" style=${{ "--ink": `var(--suit-${card[1]})` }} aria-label=${cardName(card)}
    aria-pressed=${held.includes(card)} disabled=${!held.includes(card) && !isFree(card)}
    onClick=${() => toggle(card)}><b>${card[0].replace("T", "10")}</b>${symbol}︎</button>`;
  return html`<div class="pack" role="group" aria-label=${label}>
    ${Object.entries(SUITS).map(([suit, symbol]) => RANKS.map((rank) => key(rank + suit, symbol)))}
  </div>`;
}

/**
 * Asks for `count` cards to go with those `held`. They may be typed, too.
 * @param {{held: string[], count: number, ruledOut: string[], onDone: (cards: string[]) => void}} props
 */
export function CardPicker({ held, count, ruledOut, onDone }) {
  const [cards, setCards] = useState(/** @type {string[]} */ ([]));
  const [rank, setRank] = useState("");
  const full = cards.length === count;
  const isFree = (/** @type {string} */ card) => !full && !ruledOut.includes(card);
  const remove = (/** @type {number} */ place) => setCards(cards.filter((_, other) => other !== place));

  /** @param {string} card */
  function toggle(card) {
    setRank("");
    if (card !== UNKNOWN && cards.includes(card)) return remove(cards.indexOf(card));
    if (!isFree(card)) return;
    setCards([...cards, card]);
    // A draw is a card or three, so going back mends a slip as quickly as a look would prevent it.
    if (count < 5 && cards.length + 1 === count) onDone([...cards, card]);
  }
  useKeys({
    ...Object.fromEntries(RANKS.map((key) => [key.toLowerCase(), () => setRank(key)])),
    ...Object.fromEntries(Object.keys(SUITS).map((suit) => [suit, () => rank && toggle(rank + suit)])),
    1: () => setRank("T"),
    "?": () => toggle(UNKNOWN),
    backspace: () => (rank ? setRank("") : remove(cards.length - 1)),
    ...(full && { enter: () => onDone(cards) }),
  });

  const empty = Array.from({ length: count - cards.length }, (_, place) => (place ? "" : rank));
  return html`
    <div class="tray">
      ${held.map((card) => h(Card, { card, dim: true }))}
      ${cards.map(
        (
          card,
          place,
        ) => html`<button type="button" aria-label=${`Remove ${card === UNKNOWN ? "unknown card" : cardName(card)}`}
          onClick=${() => remove(place)}>${h(Card, { card })}</button>`,
      )}
      ${empty.map((label, place) => html`<span class=${classes("slot", !place && "next")}>${label.replace("T", "10")}</span>`)}
      ${
        full
          ? html`<button type="button" class="primary" onClick=${() => onDone(cards)}>Next</button>`
          : html`<button type="button" aria-label="I don't remember" title="I don't remember" onClick=${() => toggle(UNKNOWN)}>?</button>`
      }
    </div>
    ${h(Pack, { label: "Cards", held: cards, isFree, toggle })}
  `;
}

/** @param {{held: string[], onDone: (cards: string[]) => void}} props */
export function DiscardPicker({ held, onDone }) {
  const [picked, setPicked] = useState(held.map(() => false));
  const thrown = held.filter((_, place) => picked[place]);
  return html`
    <div class="tray">
      ${held.map(
        (card, place) => html`<button type="button" aria-pressed=${picked[place]}
          onClick=${() => setPicked(picked.map((was, other) => was !== (other === place)))}>
          ${h(Card, { card, dim: picked[place] })}
        </button>`,
      )}
    </div>
    <button type="button" class="primary" onClick=${() => onDone(thrown)}>${thrown.length ? `Drew ${thrown.length}` : "Stood pat"}</button>
  `;
}
