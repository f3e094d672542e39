// The costliest kinds of mistake, from the hands that have been reviewed.
import { ErrorNote } from "../../components/controls.js";
import { api } from "../../lib/api.js";
import { chips, h, html, useEffect, useRef, useState } from "../../lib/ui.js";

/** @param {number} count @param {string} noun */
const several = (count, noun) => `${chips(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{results: any, onReviewed: () => void}} props */
export function Leaks({ results, onReviewed }) {
  const { leaks, reviewed, total, to_review: waiting } = results;
  const [progress, setProgress] = useState("");
  const [error, setError] = useState("");
  const stopped = useRef(false);
  const stop = () => void (stopped.current = true);
  useEffect(() => stop, []);

  async function reviewRecent() {
    stopped.current = false;
    setError("");
    for (const [done, id] of waiting.entries()) {
      if (stopped.current) break;
      setProgress(`Reviewing ${done + 1} of ${waiting.length}…`);
      await api(`/api/review/${id}`, {}).catch(({ message }) => setError(`hand ${id}: ${message}`));
    }
    setProgress("");
    onReviewed();
  }

  return html`<section class="panel stack">
    <h2>My costliest kinds of mistake</h2>
    <p class="muted">
      ${chips(reviewed)} of ${several(Math.max(total.hands, reviewed), "hand")} reviewed.${" "}
      ${
        leaks.length > 0
          ? "Costs are the review's estimates, summed over those hands."
          : reviewed > 0 && "No clear mistake so far."
      }
    </p>
    ${leaks.length > 0 && html`<ol class="leaks">${leaks.map((/** @type {any} */ one) => leak(one, leaks[0].cost))}</ol>`}
    ${h(ErrorNote, { error })}
    <div class="row">
      ${
        progress
          ? html`<button onClick=${stop}>Stop</button><span role="status">${progress}</span>`
          : waiting.length > 0 &&
            html`<button class="primary" onClick=${reviewRecent}>Review ${several(waiting.length, "recent hand")}</button>`
      }
      ${!progress && leaks.length > 0 && html`<a class="button" href="/drills">Drill my mistakes</a>`}
    </div>
  </section>`;
}

/** @param {any} leak @param {number} most */
function leak({ kind, times, cost, worst_cost, worst_hand, worst_decision }, most) {
  return html`<li>
    <b>${kind}</b><span class="number">${cost.toFixed(2)} big bets</span>
    <span class="bar" style=${{ width: `${(100 * cost) / most}%` }} />
    <small>${several(times, "time")}. <a href=${`/review/${worst_hand}?decision=${worst_decision}`}>The worst cost ${worst_cost.toFixed(2)}</a></small>
  </li>`;
}
