// The player's equity at each decision.
import { html, percent } from "../../lib/ui.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [360, 150, 34, 8, 20];
const STAGES = ["Deal", "Draw 1", "Draw 2", "Draw 3"];

/** @param {{decisions: import("./types.js").Decision[], chosen: number, onChoose: (index: number) => void}} props */
export function EquityGraph({ decisions, chosen, onChoose }) {
  const step = (WIDTH - LEFT) / decisions.length;
  const x = (/** @type {number} */ index) => LEFT + step * (index + 0.5);
  const y = (/** @type {number} */ share) => TOP + (1 - share) * (HEIGHT - TOP - BOTTOM);
  const line = decisions.map(({ judgement }, index) => `${x(index)},${y(judgement.equity)}`).join(" ");
  const words = decisions.map(({ judgement }) => percent(judgement.equity)).join(", ");
  return html`<svg class="equity" viewBox=${`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label=${`Equity at each decision: ${words}`}>
    ${[0, 0.5, 1].map(
      (share) => html`
      <line class="rule" x1=${LEFT} x2=${WIDTH} y1=${y(share)} y2=${y(share)} />
      <text x=${LEFT - 5} y=${y(share) + 3.5} text-anchor="end">${percent(share)}</text>`,
    )}
    ${decisions.map(
      ({ spot }, index) =>
        spot.round !== decisions[index - 1]?.spot.round &&
        html`
      <line class="rule" x1=${x(index - 0.5)} x2=${x(index - 0.5)} y1=${y(1)} y2=${HEIGHT - 4} />
      <text x=${Math.min(x(index - 0.5) + 3, WIDTH - 34)} y=${HEIGHT - 6}>${STAGES[spot.round]}</text>`,
    )}
    <polygon class="area" points=${`${x(0)},${y(0)} ${line} ${x(decisions.length - 1)},${y(0)}`} />
    <polyline class="line" points=${line} />
    ${decisions.map(
      ({ judgement: { equity, played } }, index) => html`
      <g class=${`point grade-${played.grade}`} onClick=${() => onChoose(index)}>
        <rect class=${index === chosen ? "chosen" : ""} x=${x(index - 0.5)} y=${y(1)} width=${step} height=${y(0) - y(1)} />
        <circle cx=${x(index)} cy=${y(equity)} r=${played.mistake ? 5.5 : 3.5} />
      </g>`,
    )}
  </svg>`;
}
