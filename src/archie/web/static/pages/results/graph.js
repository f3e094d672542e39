// The running total, hand by hand. Lines stretch with the page, so the labels are HTML.
import { chips, html, signed, useState } from "../../lib/ui.js";

/** Round numbers that take in `least` to `most` in about `steps`. @type {(least: number, most: number, steps: number) => number[]} */
function ticks(least, most, steps) {
  const rough = Math.max((most - least) / steps, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, n) => (first + n) * step);
}

/** @param {{points: Record<string, number>[], unit: string}} props */
export function Graph({ points, unit }) {
  const [pointed, setPointed] = useState(/** @type {number | null} */ (null));
  const last = points[points.length - 1];
  const values = points.map((point) => point[unit]);
  const levels = ticks(Math.min(0, ...values), Math.max(0, ...values), 5);
  const [bottom, top] = [levels[0], levels[levels.length - 1]];
  const x = (/** @type {number} */ hands) => (100 * hands) / last.hands;
  const y = (/** @type {number} */ value) => (100 * (top - value)) / (top - bottom);
  const line = `M0 ${y(0)}${points.map((point) => `L${x(point.hands)} ${y(point[unit])}`).join("")}`;

  const shown = points[pointed ?? -1] ?? last;
  const day = new Date(1000 * shown.played).toLocaleDateString(undefined, { dateStyle: "medium" });
  const amount = `${signed(Math.round(shown[unit] * 10) / 10)} ${unit.replace("_", " ")}`;
  const words = `${amount} after ${chips(shown.hands)} hand${shown.hands > 1 ? "s" : ""}, ${day}`;

  /** @param {any} event */
  function point(event) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const hands = (last.hands * (event.clientX - left)) / width;
    const gaps = points.map((candidate) => Math.abs(candidate.hands - hands));
    setPointed(gaps.indexOf(Math.min(...gaps)));
  }

  return html`<figure class="graph">
    <figcaption class="muted">${words}</figcaption>
    <div class="plot" onPointerMove=${point} onPointerDown=${point} onPointerLeave=${() => setPointed(null)}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label=${`Graph of winnings: ${words}`}>
        ${levels.map((level) => html`<path class=${level ? "level" : "level zero"} d=${`M0 ${y(level)}H100`} />`)}
        <path class="area" d=${`${line}V${y(0)}z`} />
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
