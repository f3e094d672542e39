// The referee: settle a live showdown, and say why.
import { Cards } from "../../components/cards.js";
import { Check, Field } from "../../components/controls.js";
import { h, html } from "../../lib/ui.js";
import { Examples, Tool } from "./form.js";
import { cardsIn } from "./picker.js";
import { useSpot } from "./spot.js";

/** @param {{query: URLSearchParams}} props */
export function Referee({ query }) {
  const asking = useSpot("referee", query, ["", ""], ({ hands, rules, paid, pot }) => ({
    hands,
    rules,
    paid: paid.length ? paid : null,
    pot: pot || null,
  }));
  const { spot, change } = asking;
  const sidePots = spot.paid.length > 0;

  /** @param {string} label @param {string} value @param {(value: string) => void} onChange @param {boolean} required */
  const amount = (label, value, onChange, required) =>
    h(
      Field,
      { label },
      html`<input type="number" inputmode="numeric" min="0" value=${value} required=${required}
      onInput=${(/** @type {any} */ event) => onChange(event.target.value)} />`,
    );
  /** @param {number} place */
  function foldButton(place) {
    const folded = spot.hands[place] === "fold";
    return html`<button type="button" class="quiet small" aria-pressed=${folded} aria-label=${`Fold seat ${place + 1}`}
      onClick=${() => change({ hands: spot.hands.with(place, folded ? "" : "fold") })}>${folded ? "Folded" : "Fold"}</button>`;
  }

  return h(Tool, {
    asking,
    seat: (place) => ({
      label: `Seat ${place + 1}${place ? "" : ", left of the button"}`,
      placeholder: "Five cards",
      buttons: foldButton(place),
    }),
    fields: [
      h(Check, {
        label: "Someone is all-in for less",
        value: sidePots,
        onChange: (wanted) => change({ paid: wanted ? spot.hands.map(() => "") : [], pot: "" }),
      }),
      html`<div class="fields">
        ${spot.paid.map((value, place) =>
          amount(`Seat ${place + 1} put in`, value, (chips) => change({ paid: spot.paid.with(place, chips) }), true),
        )}
        ${amount(sidePots ? "Dead money (optional)" : "Pot (optional)", spot.pot, (pot) => change({ pot }), false)}
      </div>`,
    ],
    action: "Who wins?",
    show: (ruling) => h(Ruling, ruling),
    welcome: html`<h2>Who wins this showdown?</h2>
      <p>Tap in the hands, in order from the button's left. With the size of the pot, it also counts out the chips.</p>
      ${h(Examples, {
        examples: [
          ["An odd chip", { hands: ["8c5d3h2sAc", "KcKd7h4s2d"], pot: "85" }],
          ["A side pot", { hands: ["5c4d3h2sAc", "KcKd9h7s2d", "8c7d6h4s3c"], paid: ["20", "40", "40"] }],
        ],
      })}`,
  });
}

/** @param {{hands: string[], verdict: any}} props */
function Ruling({ hands, verdict }) {
  return html`
    <h2>${verdict.summary}</h2>
    <ul class="shown">
      ${hands.map((hand, place) => html`<li>${h(Cards, { cards: cardsIn(hand), size: "small" })}<span>${verdict.hands[place]}</span></li>`)}
    </ul>
    ${verdict.returned.map((/** @type {string} */ line) => html`<p>${line}</p>`)}
    ${verdict.pots.map(
      (/** @type {any} */ pot) => html`<div>
        <h3>${pot.title}</h3>
        <ul class="policy">${pot.lines.map((/** @type {string} */ line) => html`<li>${line}</li>`)}</ul>
      </div>`,
    )}
  `;
}
