// The referee: settle a live showdown, and say why.
import { Cards } from "../../components/cards.js";
import { Check, Field } from "../../components/controls.js";
import { h, html } from "../../lib/ui.js";
import { Examples, useTool } from "./form.js";
import { cardsIn } from "../../components/picker.js";
import { useAsking } from "./spot.js";

/** @param {{form: import("./spot.js").Form}} props */
export function Referee({ form }) {
  const asking = useAsking("/api/study/referee", form, ({ seats, sidePots, pot, deadMoney, rules }) => ({
    hands: seats.map(({ hand, folded }) => (folded ? "fold" : hand)),
    paid: sidePots ? seats.map(({ paid = "" }) => paid) : undefined,
    pot: (sidePots ? deadMoney : pot).trim(),
    rules,
  }));
  const { spot, change } = form;
  const { seats, sidePots } = spot;

  /** @param {number} place @param {{folded?: boolean, paid?: string}} changes */
  const changeSeat = (place, changes) => change({ seats: seats.with(place, { ...seats[place], ...changes }) });
  /** @param {string} label @param {string} value @param {(value: string) => void} onChange */
  const amount = (label, value, onChange) =>
    h(
      Field,
      { label },
      html`<input inputmode="decimal" autocomplete="off" value=${value}
        onInput=${(/** @type {any} */ event) => onChange(event.target.value)} />`,
    );
  /** @param {number} place */
  function foldButton(place) {
    const { folded = false } = seats[place];
    return html`<button type="button" class="quiet small" aria-pressed=${folded} aria-label=${`Fold seat ${place + 1}`}
      onClick=${() => changeSeat(place, { folded: !folded })}>${folded ? "Folded" : "Fold"}</button>`;
  }

  return useTool({
    asking,
    seat: (place) => ({
      label: `Seat ${place + 1}${place ? "" : ", left of the button"}`,
      placeholder: seats[place]?.folded ? "Folded" : "Five cards",
      dim: seats[place]?.folded,
      buttons: seats[place] && foldButton(place),
    }),
    fields: [
      h(Check, { label: "Someone is all-in for less", value: sidePots, onChange: (sidePots) => change({ sidePots }) }),
      html`<div class="fields">
        ${
          sidePots
            ? [
                seats.map(({ paid = "" }, place) =>
                  amount(`Seat ${place + 1} put in`, paid, (paid) => changeSeat(place, { paid })),
                ),
                amount("Dead money (optional)", spot.deadMoney, (deadMoney) => change({ deadMoney })),
              ]
            : amount("Pot (optional)", spot.pot, (pot) => change({ pot }))
        }
      </div>`,
    ],
    action: "Who wins?",
    show: (ruling) => h(Ruling, ruling),
    welcome: html`<h2>Who wins this showdown?</h2>
      <p>Tap in the hands, in order from the button's left. With the size of the pot, it also counts out the chips.</p>
      ${h(Examples, {
        rules: spot.rules,
        examples: [
          ["An odd chip", { hands: ["8c5d3h2sAc", "KcKd7h4s2d"], pot: "85" }],
          ["A side pot", { hands: ["5c4d3h2sAc", "KcKd9h7s2d", "8c7d6h4s3c"], paid: ["20", "40", "40"] }],
        ],
      })}`,
  });
}

/** @param {import("server").Ruling} props */
function Ruling({ hands, verdict }) {
  return html`
    <h2>${verdict.summary}</h2>
    <ul class="shown">
      ${hands.map((hand, place) => html`<li>${h(Cards, { cards: cardsIn(hand), size: "small" })}<span>${verdict.hands[place]}</span></li>`)}
    </ul>
    ${verdict.returned.map((line) => html`<p>${line}</p>`)}
    ${verdict.pots.map(
      (pot) => html`<div>
        <h3>${pot.title}</h3>
        <ul class="policy">${pot.lines.map((line) => html`<li>${line}</li>`)}</ul>
      </div>`,
    )}
  `;
}
