// Who wins each share of a showdown?
import { Cards } from "../../components/cards.js";
import { classes, h, html, useState } from "../../lib/ui.js";
import { capital } from "../review/types.js";

/** @typedef {Record<string, number[]>} Winners */

/**
 * Once `right` is known, it shows that beside the answer.
 * @param {{showdown: import("server").Showdown, right?: Winners | null,
 *   busy: boolean, onAnswer: (winners: Winners) => void}} props
 */
export function ShowdownView({ showdown: { hands, shares, game }, right, busy, onAnswer }) {
  const [winners, setWinners] = useState(
    /** @type {Winners} */ (Object.fromEntries(shares.map((share) => [share, []]))),
  );
  /** @param {string} share @param {number} seat */
  const toggle = (share, seat) =>
    setWinners((old) => {
      const others = old[share].filter((other) => other !== seat);
      return { ...old, [share]: others.length < old[share].length ? others : [...others, seat] };
    });
  const nobody = shares.every((share) => !winners[share].length);
  return html`<section class="spot" aria-label="The showdown">
    <div class="baize">
      ${hands.map(
        ({ seat, name, cards }) => html`<div class="shown">
        <b>${name}</b>
        ${h(Cards, { cards })}
        <span class="claims">
          ${shares.map((share) => {
            const [said, wins] = [winners[share].includes(seat), right?.[share].includes(seat)];
            return html`<button class=${classes("small", wins && "wins", right && said && !wins && "loses")}
              aria-label=${`${name} wins the ${share}`} aria-pressed=${said} disabled=${busy || Boolean(right)}
              onClick=${() => toggle(share, seat)}>${wins ? "✓ " : right && said ? "✕ " : ""}${capital(share)}</button>`;
          })}
        </span>
      </div>`,
      )}
      ${
        !right &&
        html`<div class="answers">
          <button disabled=${busy} onClick=${() => onAnswer(winners)}>${nobody ? "Nobody qualifies" : "Push the pot"}</button>
        </div>
        <p class="reading tip">Mark who wins each share. Leave it blank if nobody qualifies.</p>`
      }
    </div>
    <p class="muted story">${game}</p>
  </section>`;
}

/** @param {{correct: boolean, verdict: import("server").Verdict}} props */
export function Ruling({ correct, verdict }) {
  return html`<div class=${`note graded grade-${correct ? "best" : "blunder"}`} role="status">
      ${verdict.pots[0].lines.map((line) => html`<p>${line}</p>`)}
    </div>
    <div>${verdict.hands.map((line) => html`<p>${line}</p>`)}</div>`;
}
