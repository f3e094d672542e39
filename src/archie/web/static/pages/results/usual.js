// How often I enter, raise, reach the showdown, scoop and miss, beside master.
import { html, percent } from "../../lib/ui.js";
import { several } from "./numbers.js";

/** @param {import("server").Estimate | null} share */
const cell = (share) =>
  html`<td class="number">${share ? html`${percent(share.value)} <small>± ${Math.max(Math.round(100 * share.ci95), 1)}</small>` : "–"}</td>`;

/** @param {{usual: import("server").Figures}} props */
export function UsualFigures({ usual: { players, hands, figures } }) {
  const measured = figures.some(({ masters }) => masters);
  return html`<section class="panel usual">
    <h2>How I play</h2>
    <table class="data">
      <thead><tr><th>How often I</th><th class="number">Me</th>${measured && html`<th class="number">Master</th>`}</tr></thead>
      <tbody>
        ${figures.map(
          ({ name, meaning, mine, masters }) =>
            html`<tr><th scope="row">${name} <small>${meaning}</small></th>${cell(mine)}${measured && cell(masters)}</tr>`,
        )}
      </tbody>
    </table>
    <small>
      From my ${several(hands, "hand")} with ${players} players; the filter picks another size.${" "}
      ${
        measured
          ? "Master's are against copies of itself, under the WSOP rules in fixed limit, and would differ in another game."
          : "Master's have not been measured for this size."
      }
    </small>
  </section>`;
}
