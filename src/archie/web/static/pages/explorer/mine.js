// Each of the hero's moves, with how often to make it and what it is worth.
import { Cards, withSuits } from "../../components/cards.js";
import { classes, h, html, useState } from "../../lib/ui.js";
import { Amount, share, shareWithError, twoPlaces } from "./figures.js";

/** @import { Candidate, MyMoves, Ply } from "server" */
/** @import { Unit } from "./figures.js" */

const FIRST_FEW = 5;

/** @type {Record<Candidate["grade"], string>} */
export const GRADES = {
  best: "Best",
  good: "As good",
  close: "Too close",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
};

/** `chosen` is always listed. @param {{mine: MyMoves, unit: Unit, chosen?: Candidate, play?: (ply: Ply) => void}} props */
export function Candidates({ mine, unit, chosen, play }) {
  const [all, setAll] = useState(false);
  const shown = mine.moves.filter(
    (move, place) => all || place < FIRST_FEW || move.chance || move === chosen || move.tone !== "draw",
  );
  /** @param {Candidate} move */
  function row(move) {
    const name = html`${move.verb}${move.keep.length > 0 && html`<span class="sr-only">, keeping </span>${h(Cards, { cards: move.keep, size: "tiny" })}`}`;
    return html`<tr key=${move.label} class=${classes(`grade-${move.grade}`, move === chosen && "chosen")}>
      <th scope="row">${play ? html`<button class="link" onClick=${() => play(move.ply)}>${name}</button>` : html`<span class="link">${name}</span>`}</th>
      <td><span class="often" style=${{ "--part": move.chance }}>${move.chance ? share(move.chance) : "–"}</span></td>
      <td class="number">${h(Amount, { figure: move.value, unit })}</td>
      <td class="number grade">
        <b>${GRADES[move.grade]}</b>
        ${move.grade !== "best" && html` <small>−${twoPlaces(move.behind.value / unit.size)} ±${twoPlaces(move.behind.ci95 / unit.size)}</small>`}
      </td>
    </tr>`;
  }
  return html`
    <table class="data candidates">
      <thead><tr><th>Move</th><th>How often</th><th class="number">Value</th><th class="number">Against the best</th></tr></thead>
      <tbody>${shown.map(row)}</tbody>
    </table>
    ${shown.length < mine.moves.length && html`<button class="small quiet" onClick=${() => setAll(true)}>All ${mine.moves.length} draws</button>`}
  `;
}

/** @param {{mine: MyMoves, unit: Unit, play: (ply: Ply) => void}} props */
export function Mine({ mine, unit, play }) {
  const { gain, equity, moves } = mine;
  const gains = gain && gain.amount.value > Math.max(gain.amount.ci95, 0.005 * unit.size);
  return html`
    ${
      gain &&
      html`<p class="note gain">
        ${
          gains
            ? html`As marked, <b>${withSuits(moves[0].label)}</b> gains ${h(Amount, { figure: gain.amount, unit })} ${unit.name} over the usual play (${withSuits(gain.usual)}).`
            : html`As marked, nothing clearly beats the usual play (${withSuits(gain.usual)}).`
        }
      </p>`
    }
    ${h(Candidates, { mine, unit, play })}
    <p><small>If nobody folds, you win ${shareWithError(equity)} of the pot.</small></p>
  `;
}
