// Playing cards. Their width is the CSS variable --card, which `size` sets.
import { classes, h, html } from "../lib/ui.js";

/** Each in a box 100 wide and high. @type {Record<string, string>} */
const SUIT_PATHS = {
  s: "M50 1C39 20 6 38 6 61c0 13 10 21 21 21 8 0 15-4 19-10-1 11-5 20-13 27h34c-8-7-12-16-13-27 4 6 11 10 19 10 11 0 21-8 21-21C94 38 61 20 50 1z",
  h: "M50 97C39 77 3 57 3 30 3 15 14 5 27 5c11 0 19 7 23 17 4-10 12-17 23-17 13 0 24 10 24 25 0 27-36 47-47 67z",
  d: "M50 0Q68 27 91 50 68 73 50 100 32 73 9 50 32 27 50 0z",
  c: "M50 2a22 22 0 0 0-16 37 22 22 0 1 0 12 30c-1 13-5 23-13 30h34c-8-7-12-17-13-30a22 22 0 1 0 12-30A22 22 0 0 0 50 2z",
};
/** @type {Record<string, string>} */
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

/** Such as "king of diamonds". @param {string} card */
export const cardName = (card) => `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

/** @type {Record<string, string>} */
const SUIT_SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };

/** A sentence with its cards as they look on the table: "Th" is "10♥". @param {string} text */
export const withSuits = (text) =>
  text.replace(/\b([2-9TJQKA])([shdc])\b/g, (_, rank, suit) => (rank === "T" ? "10" : rank) + SUIT_SIGNS[suit]);

/**
 * One card, such as "Kd". With null or "??" it is face down.
 * @param {{card: string | null, dim?: boolean}} props
 */
export function Card({ card, dim }) {
  if (!card || card === "??") {
    return html`<svg class=${classes("card back", dim && "dim")} viewBox="0 0 60 84" role="img" aria-label="face-down card">
      <rect class="paper" width="60" height="84" rx="6" />
      <rect class="pattern" x="4" y="4" width="52" height="76" rx="3.5" />
      <path class="emblem" d="M30 23l14 17H16zM30 61l14-17H16z" />
    </svg>`;
  }
  const [rank, suit] = card;
  const ten = rank === "T";
  return html`<svg class=${classes("card", `suit-${suit}`, dim && "dim")} viewBox="0 0 60 84" role="img"
    aria-label=${cardName(card)} data-card=${card}>
    <rect class="paper" width="60" height="84" rx="6" />
    <text x=${ten ? 3 : 6} y="30" letter-spacing=${ten ? -2.5 : 0}>${ten ? "10" : rank}</text>
    <path class="index" d=${SUIT_PATHS[suit]} transform="translate(7 35) scale(.15)" />
    <path class="pip" d=${SUIT_PATHS[suit]} transform="translate(22 45) scale(.33)" />
  </svg>`;
}

/**
 * A row of cards.
 * @param {{cards: (string | null)[], size?: "tiny" | "small" | "medium" | "large", dim?: boolean}} props
 */
export function Cards({ cards, size, dim }) {
  return html`<span class=${classes("cards", size)}>${cards.map((card) => h(Card, { card, dim }))}</span>`;
}
