// Face each mistake of a hand again, with the answer hidden.
import { withSuits } from "../../components/cards.js";
import { ErrorNote } from "../../components/controls.js";
import { useApi } from "../../lib/api.js";
import { h, html, useState } from "../../lib/ui.js";
import { Explanation, Verdict } from "./judgement.js";
import { SpotView } from "./spot.js";

/** @param {{id: string, review: import("./types.js").Review, onDone: () => void}} props */
export function Retry({ id, review, onDone }) {
  const [place, setPlace] = useState(0);
  const [move, setMove] = useState(/** @type {import("./types.js").Move | null} */ (null));
  const [revealed, setRevealed] = useState(false);
  const { decision } = review.mistakes[place];
  const { spot, judgement } = review.decisions[decision];
  const tried = useApi(move && `/api/review/${id}/retry`, {
    ...move,
    decision,
    seat: review.seat,
    table: review.table,
  });
  const result = tried.loading ? null : /** @type {import("./types.js").Judgement | null} */ (tried.data);
  const solved = revealed || (result && !result.played.mistake);
  const last = place + 1 === review.mistakes.length;
  const next = () => (last ? onDone() : (setPlace(place + 1), setMove(null), setRevealed(false)));
  /** The same move is sent again if its request failed. @param {import("./types.js").Move} chosen */
  const attempt = (chosen) => (setMove(chosen), tried.error && tried.reload());
  const shown = revealed ? judgement : result;

  return html`<div class="exercise">
    ${h(SpotView, { key: place, spot, thrown: shown?.played.discard, busy: tried.loading, onMove: solved ? undefined : attempt })}
    <div class="panel stack">
      <h2>Mistake ${place + 1} of ${review.mistakes.length}</h2>
      ${!solved && html`<p>You played “${withSuits(judgement.played.label)}”. Find a better move.</p>`}
      ${h(ErrorNote, { error: tried.error })}
      ${!solved && result && h(Verdict, { judgement: result, secret: true })}
      <div class="row">
        ${
          solved
            ? html`<button class="primary" onClick=${next}>${last ? "Back to the review" : "Next mistake"}</button>`
            : html`<button onClick=${() => setRevealed(true)}>Show the answer</button>
              <button class="quiet" onClick=${onDone}>Back to the review</button>`
        }
      </div>
      ${solved && shown && h(Explanation, { spot, judgement: shown })}
    </div>
  </div>`;
}
