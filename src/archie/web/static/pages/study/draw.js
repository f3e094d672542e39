// What to keep: every way to play five cards, best first.
import { Card, withSuits } from "../../components/cards.js";
import { classes, h, html, useState } from "../../lib/ui.js";
import { Bar, Endings, Notes, percent, Policy, Reading, Share, Spread } from "./figures.js";
import { Examples, RangeHelp, useTool } from "./form.js";
import { cardsIn } from "../../components/picker.js";
import { useAsking } from "./spot.js";

/** @import { Advice as Ranked, Keep } from "server" */

const SHOWN = 6;

/** @param {{form: import("./spot.js").Form}} props */
export function Draw({ form }) {
  return useTool({
    asking: useAsking("/api/study/draw", form, ({ seats, dead, draws, rules }) => ({
      hands: seats.map(({ hand }) => hand),
      dead,
      draws: draws || 1,
      rules,
    })),
    seat: (place) =>
      place
        ? { label: `Opponent ${place}`, placeholder: "typical", optional: true }
        : { label: "Your five cards", placeholder: "2h3h4c6s8c" },
    draws: [3, 2, 1],
    action: "Rank my options",
    show: (advice) => h(Advice, { advice, key: JSON.stringify(advice.options[0]) }),
    welcome: html`<h2>What do I keep?</h2>
      <p>Pick five cards to rank all 32 ways to play them, by share of the pot with the draws played out.</p>
      ${h(Examples, {
        rules: form.spot.rules,
        examples: [
          ["Break a dealt eight, or stand pat?", { hands: ["3h4h5c6s8c", ""] }],
          ["A pair of kings, or four to a flush?", { hands: ["KhKs9h6h2h", ""] }],
          ["The last draw against a made seven", { hands: ["Ac2d4h5s8c", "pat:made 7"], draws: 1 }],
        ],
      })}
      <${RangeHelp} />`,
  });
}

/** @param {{advice: Ranked}} props */
function Advice({ advice }) {
  const [chosen, setChosen] = useState(0);
  const [all, setAll] = useState(false);
  const hand = cardsIn(advice.hand);
  const [best] = advice.options;

  /** @param {Keep} option @param {number} place */
  const row = (option, place) => html`<li class=${classes(place === chosen && "open")}>
    <button type="button" class="option" aria-expanded=${place === chosen}
      aria-label=${`Keep ${option.keep || "nothing"}: ${percent(option.equity)}`}
      onClick=${() => setChosen(place === chosen ? -1 : place)}>
      <span class="cards small">${hand.map((card) => h(Card, { card, dim: !option.keep.includes(card) }))}</span>
      <span class="action">${option.action}</span>
      ${h(Bar, { part: option.equity })} ${h(Share, { result: option })}
      <span class="cost">
        ${place ? `${(100 * option.cost).toFixed(1)} points less` : "best"}
        ${option.too_close && html` <span class="badge">too close to call</span>`}
      </span>
    </button>
    ${
      place === chosen &&
      html`<div class="stack detail">
      ${h(Endings, { result: option })}
      <p class="muted">
        Wins or ties the high ${percent(option.high)} and the low ${percent(option.low)};
        ${" "}qualifies for nothing ${percent(option.miss)}.
      </p>
      ${h(Spread, { result: option })}
    </div>`
    }
  </li>`;

  return html`
    <h2 class="sentence">${best.action}${best.discard && `, throwing ${withSuits(cardsIn(best.discard).join(" "))}`}</h2>
    <small>Your average share of the pot, if nobody folds:</small>
    <ol class="options">${advice.options.slice(0, all ? undefined : SHOWN).map(row)}</ol>
    ${!all && html`<button type="button" class="small add" onClick=${() => setAll(true)}>Show all 32</button>`}
    <div><h3>How the best option plays on</h3>${h(Policy, { player: advice })}</div>
    ${advice.opponents.map(
      (player) => html`<div>
        <h3>Against ${player.hand}</h3>${h(Reading, { player })}${h(Policy, { player })}
      </div>`,
    )}
    ${h(Notes, { notes: advice.notes })}
  `;
}
