// Results as bars and pictures.
import { html } from "../../lib/ui.js";

/** @import { Echo, Keep, PlayerEquity } from "server" */
/** @typedef {Keep | PlayerEquity} Chances */

const ENDINGS = /** @type {const} */ ([
  ["scoop", "Scoop"],
  ["high_only", "High only"],
  ["low_only", "Low only"],
  ["badugi_only", "Badugi only"],
  ["split", "Other split"],
  ["quartered", "Quartered"],
  ["nothing", "Nothing"],
]);

/** @param {number} chance */
export const percent = (chance) => (chance > 0 && chance < 0.0005 ? "<0.1%" : `${(100 * chance).toFixed(1)}%`);

/** An equity with its 95% interval. @param {{result: Chances}} props */
export function Share({ result }) {
  const half = 196 * result.stderr;
  return html`<span class="share"><b>${percent(result.equity)}</b>${" "}
    <small>${result.exact ? "exact" : `±${half.toFixed(half < 0.095 ? 2 : 1)}`}</small></span>`;
}

/** @param {{part: number}} props */
export function Bar({ part }) {
  return html`<span class="bar" aria-hidden="true"><i style=${{ width: `${100 * part}%` }}></i></span>`;
}

/** How the showdown goes, as one bar in parts. @param {{result: Chances}} props */
export function Endings({ result }) {
  const seen = ENDINGS.filter(([name]) => result[name] > 0);
  return html`<div class="endings">
    <span class="bar" aria-hidden="true">
      ${seen.map(([name]) => html`<i class=${name} style=${{ width: `${100 * result[name]}%` }}></i>`)}
    </span>
    <ul>${seen.map(([name, words]) => html`<li><i class=${name}></i>${words} <b>${percent(result[name])}</b></li>`)}</ul>
  </div>`;
}

/** The final hands, each way that they are read. @param {{result: Chances}} props */
export function Spread({ result }) {
  return html`<div class="spread">
    ${Object.entries(result.final_hands).map(
      ([share, kinds]) => html`<table class=${share}>
        <caption>Final ${share}</caption>
        <tbody>
          ${Object.entries(kinds)
            .reverse()
            .filter(([, chance]) => chance >= 0.0005)
            .map(
              ([kind, chance]) => html`<tr class=${kind.startsWith("no ") ? "none" : ""}>
              <th scope="row">${kind}</th>
              <td><${Bar} part=${chance} /></td>
              <td class="number">${percent(chance)}</td>
            </tr>`,
            )}
        </tbody>
      </table>`,
    )}
  </div>`;
}

/** How a range was read. @param {{player: Echo}} props */
export function Reading({ player }) {
  const count = player.combinations;
  return html`<p class="muted">
    Read as ${player.reading} (${count.toLocaleString("en-US")} ${count === 1 ? "combination" : "combinations"}).
  </p>`;
}

/** @param {{player: {knows: string, policy: string[]}}} props */
export function Policy({ player: { knows, policy } }) {
  return html`<ul class="policy">${[knows, ...policy].filter(Boolean).map((sentence) => html`<li>${sentence}</li>`)}</ul>`;
}

/** @param {{notes: string[]}} props */
export function Notes({ notes }) {
  return html`<p><small>${notes.join(" ")}</small></p>`;
}
