// Winnings over time and by position, the usual figures, and what mistakes cost.
import { Choice, Loading } from "../components/controls.js";
import { useApi } from "../lib/api.js";
import { usePreference } from "../lib/preferences.js";
import { chips, h, html, signed, useEffect } from "../lib/ui.js";
import { Filters, filtersIn } from "./hands/filters.js";
import { Failure } from "./hands/retry.js";
import { Graph } from "./results/graph.js";
import { Mistakes } from "./results/mistakes.js";
import { margin, money, several, tenths, tone } from "./results/numbers.js";
import { UsualFigures } from "./results/usual.js";

const REFRESH_MS = 4000;
const UNITS = [
  ["big_bets", "Big bets"],
  ["chips", "Chips"],
];

/** @param {import("../lib/router.js").PageProps} props */
export default function Results({ query, me }) {
  const filters = filtersIn(query);
  const { data, error, reload } = useApi(`/api/results?${filters}`);
  const [unit, setUnit] = usePreference("results-unit", /** @type {"big_bets" | "chips"} */ ("big_bets"));
  useEffect(() => {
    if (!data || data.reviews_paused || data.reviewed === data.total.hands) return;
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [data]);
  if (!data) return error ? h(Failure, { error, onRetry: reload }) : h(Loading, null);

  const { total, against_bots: bots } = data;
  const filtered = String(filters) !== "";
  const top = html`<h1>Results</h1>${(total.hands > 0 || filtered) && h(Filters, { filters, choices: data.choices })}`;
  if (!total.hands) {
    return html`<div class="stack">
      ${top}
      <div class="panel empty">
        <h2>${filtered ? "No finished hand fits these filters" : "No results yet"}</h2>
        ${!filtered && html`<p class="muted">Finish a hand${me.member && ", or enter one from a live game"}, and your winnings are charted here.</p>`}
        ${!filtered && me.member && html`<a class="button primary" href="/">Play a hand</a>`}
      </div>
    </div>`;
  }
  return html`<div class="stack">
    ${top}
    <dl class="figures">
      ${figure("Hands", chips(total.hands), "")}
      ${figure("Chips", money(total.chips), tone(total.chips))}
      ${figure("Big bets", signed(tenths(total.big_bets)), tone(total.big_bets))}
      ${figure("Big bets per 100 hands", signed(tenths(total.per_100)), tone(total.per_100), margin(total))}
    </dl>
    <section class="panel">
      <header><h2>Winnings over time</h2>${h(Choice, { label: "Unit", value: unit, options: UNITS, onChange: setUnit })}</header>
      ${h(Graph, { points: data.curve, unit, withoutLuck: Boolean(bots) && unit === "big_bets" })}
      ${
        bots &&
        html`<p class="luck">
          In ${several(bots.real.hands, "hand")} against bots you won ${rate(bots.real)} big bets per 100, or${" "}
          ${rate(bots.without_luck)} with the luck of the cards taken out.${" "}
          <span class="muted">Luck is counted a few hands at a time, so that it gives away no bot's cards. Other hands count as they ended.</span>
        </p>`
      }
    </section>
    <div class="halves">
      <div class="stack">
        ${data.usual && h(UsualFigures, { usual: data.usual })}
        <section class="panel">
          <h2>By position</h2>
          ${positions(data.by_position)}
          <small>± is a 95% interval, given from 30 hands. In pot limit and no limit, a big bet is two big blinds.</small>
        </section>
      </div>
      ${h(Mistakes, { results: data, me, onChange: reload })}
    </div>
  </div>`;
}

/** @param {import("server").Rate} won */
const rate = (won) =>
  html`<b class=${tone(won.per_100)}>${signed(tenths(won.per_100))}</b> <span class="margin">${margin(won)}</span>`;

/** @param {string} name @param {string} value @param {string} colour */
function figure(name, value, colour, error = "") {
  return html`<div class="panel"><dt>${name}</dt><dd><b class=${colour}>${value}</b> <small>${error}</small></dd></div>`;
}

/** @param {Record<string, import("server").Winnings>} byPosition */
function positions(byPosition) {
  return html`<table class="data">
    <thead><tr><th>Position</th><th class="number">Hands</th><th class="number">Big bets</th><th class="number">Per 100</th></tr></thead>
    <tbody>
      ${Object.entries(byPosition).map(
        ([name, won]) => html`<tr>
          <th scope="row">${name}</th>
          <td class="number">${chips(won.hands)}</td>
          <td class="number ${tone(won.big_bets)}">${signed(tenths(won.big_bets))}</td>
          <td class="number">${signed(tenths(won.per_100))} <small>${margin(won)}</small></td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}
