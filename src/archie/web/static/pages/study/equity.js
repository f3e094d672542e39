// Equity: each player's share of the pot once the draws are played out.
import { Cards } from "../../components/cards.js";
import { h, html } from "../../lib/ui.js";
import { Bar, Endings, Notes, Policy, Reading, Share, Spread } from "./figures.js";
import { Examples, RangeHelp, useTool } from "./form.js";
import { cardsIn } from "../../components/picker.js";
import { useAsking } from "./spot.js";

/** @param {{form: import("./spot.js").Form}} props */
export function Equity({ form }) {
  return useTool({
    asking: useAsking("/api/study/equity", form, ({ seats, dead, draws, rules }) => ({
      hands: seats.map(({ hand }) => hand),
      dead,
      draws,
      rules,
    })),
    seat: (place) => ({ label: `Player ${place + 1}`, placeholder: place ? "99+, two pair" : "2h3h4c6s" }),
    draws: [3, 2, 1, 0],
    action: "Work out equity",
    show: (report) => h(Equities, { report }),
    welcome: html`<h2>Who is ahead?</h2>
      <p>Give each player a hand, the cards kept, or a range. A range is known to all. A single hand is hidden: the others see only how many cards it draws.</p>
      ${h(Examples, {
        rules: form.spot.rules,
        examples: [
          ["A low draw against nines", { hands: ["2h3h4c6s", "9c9d"] }],
          ["3456 against aces", { hands: ["3456", "AA"] }],
          ["A pat eight in a three-way pot", { hands: ["pat:Ac3d5h7s8c", "7 draw+", "trips, two pair"] }],
        ],
      })}
      <${RangeHelp} />`,
  });
}

/** @param {{report: import("server").Equities}} props */
function Equities({ report }) {
  /** @param {import("server").PlayerEquity} player */
  function name(player) {
    const cards = player.hand.includes(":") ? [] : cardsIn(player.hand);
    return cards.length ? h(Cards, { cards, size: "small" }) : html`<b>${player.hand}</b>`;
  }
  return html`
    <ul class="standings">
      ${report.players.map(
        (player) =>
          html`<li><span>${name(player)}</span>${h(Bar, { part: player.equity })}${h(Share, { result: player })}</li>`,
      )}
    </ul>
    ${report.players.map(
      (player) => html`<article class="stack">
        <div><h3>${player.hand}</h3>${h(Reading, { player })}</div>
        ${h(Endings, { result: player })} ${h(Spread, { result: player })} ${h(Policy, { player })}
      </article>`,
    )}
    ${h(Notes, { notes: report.notes })}
  `;
}
