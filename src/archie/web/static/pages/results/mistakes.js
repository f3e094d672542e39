// What mistakes cost, over time and by kind, and how far the reviews have got.
import { ErrorNote } from "../../components/controls.js";
import { api } from "../../lib/api.js";
import { chips, h, html, useState } from "../../lib/ui.js";
import { day, margin, several, tenths, ticks } from "./numbers.js";

/** @param {{results: import("server").ResultsPage, me: import("server").Me, onChange: () => void}} props */
export function Mistakes({ results, me, onChange }) {
  const { leaks, reviewed, total, mistakes, partly_reviewed: partly, reviews_paused: paused } = results;
  const [error, setError] = useState("");
  const waiting = reviewed < total.hands;
  const toggle = () =>
    api("/api/results/reviews", { paused: !paused }).then(onChange, ({ message }) => setError(message));

  return html`<section class="panel stack">
    <h2>What my mistakes cost</h2>
    <div class="reviews">
      <p role="status">
        ${chips(reviewed)} of ${several(total.hands, "hand")} reviewed${partly > 0 && `, ${chips(partly)} only in part`}.${" "}
        ${waiting && html`<span class="muted">${paused ? "Reviews are paused." : "The rest follow in the background."}</span>`}
      </p>
      ${waiting && me.host && html`<button class="small" onClick=${toggle}>${paused ? "Resume" : "Pause"}</button>`}
      ${waiting && html`<progress aria-label="Hands reviewed" max=${total.hands} value=${reviewed} />`}
    </div>
    ${h(ErrorNote, { error })}
    ${
      mistakes.hands > 0 &&
      html`<p class="cost">
        <b>${chips(tenths(mistakes.per_100))}</b> <span class="margin">${margin(mistakes)}</span> big bets per 100 hands, by the review's estimates
      </p>`
    }
    ${results.mistakes_over_time.length > 0 && h(OverTime, { stretches: results.mistakes_over_time })}
    ${leaks.length > 0 && html`<ol class="leaks">${leaks.map((one) => leak(one, leaks[0].cost))}</ol>`}
    ${me.member && leaks.length > 0 && html`<div class="row"><a class="button" href="/drills?kind=mine">Drill my mistakes</a></div>`}
  </section>`;
}

/** A bar for each run of hands, with its interval. @param {{stretches: import("server").Stretch[]}} props */
function OverTime({ stretches }) {
  const [pointed, setPointed] = useState(-1);
  const levels = ticks(0, Math.max(...stretches.map(({ cost }) => cost.per_100 + (cost.ci95 ?? 0))), 3);
  const height = (/** @type {number} */ cost) => `${(100 * Math.max(cost, 0)) / levels[levels.length - 1]}%`;
  /** @param {import("server").Stretch} stretch */
  const words = ({ cost, first_played, last_played }) =>
    `${[...new Set([day(first_played), day(last_played)])].join(" to ")}: ${chips(tenths(cost.per_100))} ${margin(cost)} in ${several(cost.hands, "hand")}`;
  const shown = stretches[pointed] ?? stretches[stretches.length - 1];
  return html`<figure class="graph">
    <figcaption class="muted">${words(shown)}</figcaption>
    <div class="plot bars" role="img" aria-label=${`Cost of mistakes over time. ${stretches.map(words).join("; ")}`}>
      ${levels.map((level) => html`<small class="y" style=${{ top: `calc(100% - ${height(level)})` }}>${chips(level)}</small>`)}
      ${stretches.map((stretch, place) => {
        const { per_100, ci95 } = stretch.cost;
        return html`<div class=${stretch === shown ? "shown" : ""} onPointerEnter=${() => setPointed(place)}>
          <span style=${{ height: height(per_100) }} />
          <em style=${{ bottom: height(per_100 - (ci95 ?? 0)), top: `calc(100% - ${height(per_100 + (ci95 ?? 0))})` }} />
        </div>`;
      })}
    </div>
  </figure>`;
}

/** @param {import("server").Leak} leak @param {number} most */
function leak({ kind, times, cost, worst_cost, worst_hand, worst_decision }, most) {
  return html`<li>
    <b>${kind}</b><span class="number">${cost.toFixed(2)} big bets</span>
    <span class="bar" style=${{ width: `${(100 * cost) / most}%` }} />
    <small>${several(times, "time")}. <a href=${`/review/${worst_hand}?decision=${worst_decision}`}>The worst cost ${worst_cost.toFixed(2)}</a></small>
  </li>`;
}
