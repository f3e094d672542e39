// What a move cost, what master does, and what the opponents' play says they hold.
import { Advice } from "../../components/advice.js";
import { Cards } from "../../components/cards.js";
import { classes, h, html, percent, useState } from "../../lib/ui.js";
import { capital, withError } from "./types.js";

/** @typedef {import("./types.js").Judgement} Judgement */
/** @typedef {import("./types.js").Option} Option */
/** @typedef {import("./types.js").Spot} Spot */

/** @type {import("server").Holding["made"][]} */
const MADE = ["both ways", "made low", "made high", "unmade"];
const LIKELIEST = 5;
const WORTH_SHOWING = 0.005;

/** If `secret`, it does not give the answer away. @param {{judgement: Judgement, secret?: boolean}} props */
export function Verdict({ judgement: { played, kind }, secret }) {
  return html`<div class=${`note graded grade-${played.grade}`} role="status">
    <p><b>${played.verdict}${secret ? ". Try again." : kind && `: ${kind.toLowerCase()}`}</b></p>
    <p>
      ${h(MoveName, { option: played })}
      ${played.cost > 0 && html` costs <b>${withError(played.cost, played.error)}</b> big bets.`}
    </p>
  </div>`;
}

/** @param {{option: Option}} props */
function MoveName({ option: { verb, keep } }) {
  return html`<span class="move-name">${verb}${keep.length > 0 && html` to ${h(Cards, { cards: keep, size: "tiny" })}`}</span>`;
}

/** @param {{judgement: Judgement}} props */
export function Options({ judgement: { options, played } }) {
  const [all, setAll] = useState(false);
  const shown = options.filter((option) => all || option.listed || option.label === played.label);
  return html`<div>
    <table class="data options">
      <thead><tr>
        <th>Move</th><th class="number">Master plays</th><th class="number">Cost in big bets</th>
      </tr></thead>
      <tbody>
        ${shown.map(
          (option) => html`<tr class=${classes(option.label === played.label && "played", `grade-${option.grade}`)}>
          <td>${h(MoveName, { option })}${option.label === played.label && html`<span class="sr-only"> (played)</span>`}</td>
          <td class="number">${option.frequency >= WORTH_SHOWING ? percent(option.frequency) : "–"}</td>
          <td class="number gap">${option.grade === "best" ? "Best" : option.cost ? withError(option.cost, option.error) : option.trick ? "None, if unnoticed" : "None"}</td>
        </tr>`,
        )}
      </tbody>
    </table>
    ${
      shown.length < options.length &&
      html`<button class="quiet small" onClick=${() => setAll(true)}>Show all ${options.length} moves</button>`
    }
  </div>`;
}

/** @param {{spot: Spot, judgement: Judgement}} props */
function Ranges({ spot, judgement: { ranges } }) {
  const tone = (/** @type {string} */ made) => `holds-${made.replaceAll(" ", "-")}`;
  return html`<details class="ranges">
    <summary>What their play says they hold</summary>
    ${ranges.map(({ seat, holdings, beats_high, beats_low }) => {
      const likely = holdings.slice(0, LIKELIEST).filter(({ chance }) => chance >= WORTH_SHOWING);
      const parts = MADE.map((made) => ({
        made,
        chance: holdings.reduce((sum, held) => sum + (held.made === made ? held.chance : 0), 0),
      })).filter(({ chance }) => chance >= WORTH_SHOWING);
      return html`<div class="range">
        <b>${spot.players[seat].name}</b>
        <div class="bar" aria-hidden="true">
          ${parts.map(({ made, chance }) => html`<i class=${tone(made)} style=${{ flexGrow: 100 * chance }} />`)}
        </div>
        <p>${parts.map(({ made, chance }) => html`<span><i class=${tone(made)} />${capital(made)} ${percent(chance)}</span>`)}</p>
        <small>
          Likeliest: ${likely.map(({ kind, chance }) => `${kind} ${percent(chance)}`).join(", ")}.
          As the hands stand, ${percent(beats_high)} beat yours for high and ${percent(beats_low)} for low.
        </small>
      </div>`;
    })}
  </details>`;
}

/** The whole answer, as a review, a drill or a retry shows it. @param {{spot: Spot, judgement: Judgement}} props */
export function Explanation({ spot, judgement }) {
  return html`${h(Advice, { advice: judgement.advice })}${h(Verdict, { judgement })}${h(Options, { judgement })}${h(Ranges, { spot, judgement })}`;
}
