// Each of the hero's moves, with how often to make it and what it is worth.
import { Cards, withSuits } from "../../components/cards.js";
import { h, html, useState } from "../../lib/ui.js";
import { Amount, share, shareWithError, twoPlaces } from "./figures.js";

/** @import { MyMoves, Option, Ply } from "server" */
/** @import { Unit } from "./figures.js" */

/** @type {Record<Option["grade"], string>} */
const GRADES = {
  best: "Best",
  good: "As good",
  close: "Too close",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
};

/** `bigBet` is at face value. @param {{mine: MyMoves, unit: Unit, bigBet: number, play: (ply: Partial<Ply>) => void}} props */
export function Mine({ mine: { gain, equity, moves }, unit, bigBet, play }) {
  const [all, setAll] = useState(false);
  const shown = moves.filter((move) => all || move.listed);
  const perBigBet = { ...unit, size: unit.size / bigBet };
  /** @param {Option} move */
  function row({ label, verb, keep, bet, discard, frequency, value, value_error, cost, error, grade, trick }) {
    return html`<tr key=${label} class=${`grade-${grade}`}>
      <th scope="row"><button class="link" onClick=${() => play({ bet, discard })}>
        ${verb}${keep.length > 0 && html`<span class="sr-only">, keeping </span>${h(Cards, { cards: keep, size: "tiny" })}`}
      </button></th>
      <td><span class="often" style=${{ "--part": frequency }}>${frequency ? share(frequency) : "–"}</span></td>
      <td class="number">${h(Amount, { figure: { value, ci95: value_error }, unit: perBigBet })}</td>
      <td class="number grade">
        <b>${trick ? "Only if unnoticed" : GRADES[grade]}</b>
        ${cost > 0 && html` <small>−${twoPlaces(cost / perBigBet.size)} ±${twoPlaces(error / perBigBet.size)}</small>`}
      </td>
    </tr>`;
  }
  const gains = gain && gain.usual !== moves[0].label && gain.amount.value > gain.amount.ci95;
  return html`
    <table class="data candidates">
      <thead><tr><th>Move</th><th>How often</th><th class="number">Value</th><th class="number">Against the best</th></tr></thead>
      <tbody>${shown.map(row)}</tbody>
    </table>
    ${shown.length < moves.length && html`<button class="small quiet" onClick=${() => setAll(true)}>All ${moves.length} draws</button>`}
    ${
      gain &&
      html`<p class="note gain">
        ${
          gains
            ? html`Against these players, this play gains ${h(Amount, { figure: gain.amount, unit: perBigBet })} ${unit.name} over the usual play (${withSuits(gain.usual)}).`
            : html`Against these players, nothing clearly beats the usual play (${withSuits(gain.usual)}).`
        }
      </p>`
    }
    <p><small>If nobody folds, you win ${shareWithError(equity)} of the pot.</small></p>
  `;
}
