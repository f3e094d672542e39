// The running total, hand by hand. Lines stretch with the page, so the labels are HTML.
import { chips, html, signed, useState } from "../../lib/ui.js";
import { day, margin, money, several, tenths, ticks } from "./numbers.js";

/** @typedef {import("server").RunningTotal} Point */

/** @param {{points: Point[], unit: "big_bets" | "chips", withoutLuck: boolean}} props */
export function Graph({ points, unit, withoutLuck }) {
  const [pointed, setPointed] = useState(/** @type {number | null} */ (null));
  const last = points[points.length - 1];
  const edge = (/** @type {number} */ side) => (/** @type {Point} */ point) =>
    point.without_luck + side * (point.ci95 ?? 0);
  const values = points.flatMap((point) => [point[unit], ...(withoutLuck ? [edge(-1)(point), edge(1)(point)] : [])]);
  const levels = ticks(Math.min(0, ...values), Math.max(0, ...values), 5);
  const [bottom, top] = [levels[0], levels[levels.length - 1]];
  const x = (/** @type {number} */ hands) => (100 * hands) / last.hands;
  const y = (/** @type {number} */ value) => (100 * (top - value)) / (top - bottom);
  /** @param {Point[]} along @param {(point: Point) => number} value */
  const through = (along, value) => along.map((point) => `L${x(point.hands)} ${y(value(point))}`).join("");
  const start = `M0 ${y(0)}`;
  const line = start + through(points, (point) => point[unit]);

  const shown = points[pointed ?? -1] ?? last;
  const amount = unit === "chips" ? `${money(shown.chips)} chips` : `${signed(tenths(shown.big_bets))} big bets`;
  const words = `${amount} after ${several(shown.hands, "hand")}, ${day(shown.played)}`;

  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function point(event) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const hands = (last.hands * (event.clientX - left)) / width;
    const gaps = points.map((candidate) => Math.abs(candidate.hands - hands));
    setPointed(gaps.indexOf(Math.min(...gaps)));
  }

  return html`<figure class="graph">
    <figcaption class="muted">
      <span class=${withoutLuck && "key"}>${words}</span>
      ${withoutLuck && html`<span class="key earned">${signed(tenths(shown.without_luck))} ${margin(shown)} without luck</span>`}
    </figcaption>
    <div class="plot" onPointerMove=${point} onPointerDown=${point} onPointerLeave=${() => setPointed(null)}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label=${`Graph of winnings: ${words}`}>
        ${levels.map((level) => html`<path class=${level ? "level" : "level zero"} d=${`M0 ${y(level)}H100`} />`)}
        ${
          withoutLuck
            ? html`<path class="area earned" d=${`${start}${through(points, edge(1))}${through([...points].reverse(), edge(-1))}z`} />
              <path class="line earned" d=${start + through(points, edge(0))} />`
            : html`<path class="area" d=${`${line}V${y(0)}z`} />`
        }
        <path class="line" d=${line} />
      </svg>
      ${levels.map((level) => html`<small class="y" style=${{ top: `${y(level)}%` }}>${signed(level)}</small>`)}
      ${ticks(0, last.hands, 4)
        .filter((hands) => hands <= last.hands)
        .map((hands) => html`<small class="x" style=${{ left: `${x(hands)}%` }}>${chips(hands)}</small>`)}
      <i style=${{ left: `${x(shown.hands)}%`, top: `${y(shown[unit])}%` }} />
    </div>
  </figure>`;
}
