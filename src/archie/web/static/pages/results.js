// Winnings over time and by position, and the kinds of mistake that cost most.
import { Choice, ErrorNote, Loading } from "../components/controls.js";
import { useApi } from "../lib/api.js";
import { usePreference } from "../lib/preferences.js";
import { chips, h, html, signed } from "../lib/ui.js";
import { Graph } from "./results/graph.js";
import { Leaks } from "./results/leaks.js";

/** @param {number} amount */
const tone = (amount) => (amount > 0 ? "good" : amount < 0 ? "bad" : "");
/** @param {number} amount */
const tenths = (amount) => Math.round(amount * 10) / 10;
/** @param {any} winnings */
const margin = ({ ci95 }) => (ci95 === null ? "" : `± ${chips(tenths(ci95))}`);

export default function Results() {
  const { data, error, reload } = useApi("/api/results");
  const [unit, setUnit] = usePreference("results-unit", "big_bets");
  if (!data) return error ? h(ErrorNote, { error }) : h(Loading, null);
  const { total } = data;
  if (!total.hands) {
    return html`<h1>Results</h1>
      <div class="panel empty">
        <h2>No results yet</h2>
        <p class="muted">Finish a hand, or enter one from a live game, and your winnings are charted here.</p>
        <a class="button primary" href="/">Play a hand</a>
      </div>`;
  }
  /** @type {[string, string][]} */
  const units = [
    ["big_bets", "Big bets"],
    ["chips", "Chips"],
  ];
  return html`<div class="stack">
    <h1>Results</h1>
    <dl class="figures">
      ${figure("Hands", chips(total.hands), "")}
      ${figure("Chips", signed(total.chips), tone(total.chips))}
      ${figure("Big bets", signed(tenths(total.big_bets)), tone(total.big_bets))}
      ${figure("Big bets per 100 hands", signed(tenths(total.per_100)), tone(total.per_100), margin(total))}
    </dl>
    <section class="panel">
      <header><h2>Winnings over time</h2>${h(Choice, { label: "Unit", value: unit, options: units, onChange: (/** @type {any} */ next) => setUnit(next) })}</header>
      ${h(Graph, { points: data.curve, unit })}
    </section>
    <div class="halves">
      <section class="panel">
        <h2>By position</h2>
        ${positions(data.by_position)}
        <small>± is a 95% interval, given from 30 hands. In pot limit and no limit, a big bet is two big blinds.</small>
      </section>
      ${h(Leaks, { results: data, onReviewed: reload })}
    </div>
  </div>`;
}

/** @param {string} name @param {string} value @param {string} colour */
function figure(name, value, colour, error = "") {
  return html`<div class="panel"><dt>${name}</dt><dd><b class=${colour}>${value}</b> <small>${error}</small></dd></div>`;
}

/** @param {Record<string, any>} byPosition */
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
