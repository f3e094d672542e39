// The buttons that make the next move, in the explorer and when playing on.
import { useKeys } from "../../lib/keys.js";
import { chips, classes, html, useState } from "../../lib/ui.js";
import { colour, share } from "./figures.js";

/** @import { Drawn, Offer, Ply } from "server" */

/** @type {Record<string, string>} */
const KEYS = { fold: "F", call: "C", raise: "R" };

/** Which of the viewer's cards are to be thrown. It starts again with each `decision`. @param {string} decision */
export function usePicked(decision) {
  const [picked, setPicked] = useState({ decision, cards: /** @type {string[]} */ ([]) });
  const cards = picked.decision === decision ? picked.cards : [];
  /** @param {string} card */
  const toggle = (card) =>
    setPicked({ decision, cards: cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card] });
  return { cards, toggle };
}

/**
 * With `picking`, a draw is of the cards picked on the table. `mix` is how often each offer is taken.
 * @param {{drawn: Drawn, offers: Offer[], sizes: [number, number] | null, mix?: number[] | null,
 *   picking: ReturnType<typeof usePicked> | null, play: (ply: Partial<Ply>) => void}} props
 */
export function Offers({ drawn, offers, sizes, mix, picking, play }) {
  /** @param {Offer} offer @param {number} index */
  const keyOf = ({ tone, ply }, index) =>
    tone === "draw" ? String(ply.cards) : offers[index - 1]?.tone === tone ? "" : KEYS[tone];
  const draw = () => play({ discard: picking?.cards });
  const held = drawn.own?.cards ?? [];
  useKeys(
    picking
      ? { d: draw, ...Object.fromEntries(held.map((card, index) => [index + 1, () => card && picking.toggle(card)])) }
      : Object.fromEntries(offers.map((offer, index) => [keyOf(offer, index).toLowerCase(), () => play(offer.ply)])),
  );
  if (picking) {
    return html`<div class="offers" role="group" aria-label="Next move">
      <p class="muted">Tap the cards to throw.</p>
      <button class="offer primary" aria-keyshortcuts="D" onClick=${draw}>
        ${picking.cards.length ? `Draw ${picking.cards.length}` : "Stand pat"}
      </button>
    </div>`;
  }
  return html`<div class=${classes("offers", offers.length > 3 && "many")} role="group" aria-label="Next move">
    ${offers.map(
      (offer, index) => html`<button key=${index} class=${`offer ${colour(offers, index)}`}
        aria-keyshortcuts=${keyOf(offer, index) || undefined} onClick=${() => play(offer.ply)}>
        <span>${offer.label}</span>${mix !== undefined && html`<small>${mix ? share(mix[index]) : "…"}</small>`}
      </button>`,
    )}
    ${sizes && sizes[0] < sizes[1] && html`<${OtherSize} sizes=${sizes} decimals=${drawn.scene.decimals ?? 0} play=${play} />`}
  </div>`;
}

/** @param {{sizes: [number, number], decimals: number, play: (ply: Partial<Ply>) => void}} props */
function OtherSize({ sizes: [least, most], decimals, play }) {
  const [typed, setTyped] = useState("");
  const chip = 10 ** -decimals;
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    play({ bet: Math.round(Number(typed) / chip) });
    setTyped("");
  }
  return html`<form class="other-size" onSubmit=${submit}>
    <input type="number" aria-label="Another amount" required step=${chip} value=${typed}
      min=${(least * chip).toFixed(decimals)} max=${(most * chip).toFixed(decimals)}
      placeholder=${`${chips(least, decimals)} to ${chips(most, decimals)}`}
      onInput=${(/** @type {{target: HTMLInputElement}} */ event) => setTyped(event.target.value)} />
    <button>Make it</button>
  </form>`;
}
