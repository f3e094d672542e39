// Equity: each player's share of the pot once the draws are played out.
import { Cards } from "../../components/cards.js";
import { h, html } from "../../lib/ui.js";
import { Bar, Endings, Notes, Policy, Reading, Share, Spread } from "./figures.js";
import { Examples, RangeHelp, Tool } from "./form.js";
import { cardsIn } from "./picker.js";
import { useSpot } from "./spot.js";

/** @param {{query: URLSearchParams}} props */
export function Equity({ query }) {
  return h(Tool, {
    asking: useSpot("equity", query, ["", ""]),
    seat: (place) => ({ label: `Player ${place + 1}`, placeholder: place ? "99+, two pair" : "2h3h4c6s" }),
    draws: [3, 2, 1, 0],
    action: "Work out equity",
    show: (report) => h(Equities, { report }),
    welcome: html`<h2>Who is ahead?</h2>
      <p>Give each player a hand, the cards kept, or a range. Everyone draws well against the others.</p>
      ${h(Examples, {
        examples: [
          ["A low draw against nines", { hands: ["2h3h4c6s", "9c9d"] }],
          ["3456 against aces", { hands: ["3456", "AA"] }],
          ["A pat eight in a three-way pot", { hands: ["pat:Ac3d5h7s8c", "7 draw+", "trips, two pair"] }],
        ],
      })}
      <${RangeHelp} />`,
  });
}

/** @param {{report: any}} props */
function Equities({ report }) {
  /** @param {any} player */
  function name(player) {
    const cards = player.hand.includes(":") ? [] : cardsIn(player.hand);
    return cards.length ? h(Cards, { cards, size: "small" }) : html`<b>${player.hand}</b>`;
  }
  return html`
    <ul class="standings">
      ${report.players.map(
        (/** @type {any} */ player) =>
          html`<li><span>${name(player)}</span>${h(Bar, { part: player.equity })}${h(Share, { result: player })}</li>`,
      )}
    </ul>
    ${report.players.map(
      (/** @type {any} */ player) => html`<article class="stack">
        <div><h3>${player.hand}</h3>${h(Reading, { player })}</div>
        ${h(Endings, { result: player })} ${h(Spread, { result: player })} ${h(Policy, { policy: player.policy })}
      </article>`,
    )}
    ${h(Notes, { notes: report.notes })}
  `;
}
