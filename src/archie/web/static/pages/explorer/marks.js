// What if: a player's style, and locks on what groups of that player's hands do.
import { html, useState } from "../../lib/ui.js";
import { withMark } from "./address.js";
import { share } from "./figures.js";

/** @import { Board, Offer } from "server" */
/** @import { Lock, Mark } from "./address.js" */
/** @typedef {{board: Board, marks: Mark[], setMarks: (marks: Mark[]) => void}} Marking */

const ROUNDS = ["before the first draw", "after the first draw", "after the second draw", "after the last draw"];
const DRAWS = ["on the first draw", "on the second draw", "on the last draw"];
const styleName = (/** @type {string} */ style) => style.replace("-", " ");

/** The moves that a lock mixes, in the server's order. @param {boolean} drawing @param {boolean} facing */
const movesOf = (drawing, facing) =>
  drawing
    ? ["Stand pat", ...[1, 2, 3, 4, 5].map((cards) => `Draw ${cards}`)]
    : facing
      ? ["Fold", "Call", "Raise"]
      : ["", "Check", "Bet"];

/** The locks that hold for the player to act, and a way to add one. @param {Marking} marking */
export function lockingAt({ board, marks, setMarks }) {
  const seat = board.to_act ?? 0;
  const { round = 0, drawing = false } = board.drawn.scene;
  const locks = marks.find((mark) => mark.seat === seat)?.locks ?? [];
  const isHere = (/** @type {Lock} */ lock) =>
    lock.round === round && lock.drawing === drawing && lock.facing_bet === board.facing_bet;
  return {
    locked: locks.filter(isHere).map((lock) => lock.hands),
    /** @param {string} hands @param {number[]} mix */
    lock(hands, mix) {
      const others = locks.filter((lock) => !isHere(lock) || lock.hands !== hands);
      const lock = { hands, round, drawing, facing_bet: board.facing_bet, mix };
      setMarks(withMark(marks, { seat, locks: [...others, lock] }));
    },
  };
}

/** `now` is how often these hands take each offer.
 * @param {{hands: string, offers: Offer[], now: number[], lock: (hands: string, mix: number[]) => void}} props */
export function LockForm({ hands, offers, now, lock }) {
  const has = (/** @type {string} */ tone) => offers.some((offer) => offer.tone === tone);
  const moves = movesOf(has("draw"), has("fold")).map((move, index) =>
    has("draw") || has(["fold", "call", "raise"][index]) ? move : "",
  );
  const placeOf = (/** @type {Offer} */ { tone, ply }) => ply.cards ?? ["fold", "call", "raise"].indexOf(tone);
  const asPlayed = moves.map((_, place) =>
    Math.round(100 * offers.reduce((sum, offer, index) => sum + (placeOf(offer) === place ? (now[index] ?? 0) : 0), 0)),
  );
  const [mix, setMix] = useState(/** @type {number[] | null} */ (null));
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    if (mix?.some(Boolean)) lock(hands, mix);
  }
  /** @param {string} move @param {number} index */
  const always = (move, index) =>
    html`<button type="button" class="small" onClick=${() =>
      lock(
        hands,
        moves.map((_, other) => Number(other === index)),
      )}>${move}</button>`;
  /** @param {string} move @param {number} index */
  const sometimes = (move, index) => html`<label>${move}
    <input type="number" min="0" max="100" value=${mix?.[index]}
      onInput=${(/** @type {{target: HTMLInputElement}} */ event) => setMix(moves.map((_, other) => (other === index ? Number(event.target.value) : (mix?.[other] ?? 0))))} />%
  </label>`;
  return html`<form class="lock" aria-label=${`Lock ${hands}`} onSubmit=${submit}>
    <b>What if these ${mix ? "mix" : "always"}</b>
    ${moves.map((move, index) => move && (mix ? sometimes : always)(move, index))}
    ${mix ? html`<button class="small primary">Lock</button>` : html`<button type="button" class="small quiet" onClick=${() => setMix(asPlayed)}>Mix…</button>`}
  </form>`;
}

/** @param {Marking & {seat: number}} props */
export function StyleMenu({ board, marks, setMarks, seat }) {
  const styles = Object.keys(board.styles);
  const style = marks.find((mark) => mark.seat === seat)?.style ?? "";
  return html`<select class="style" aria-label=${`What if ${board.names[seat]}…`}
    onChange=${(/** @type {{target: HTMLSelectElement}} */ event) => setMarks(withMark(marks, { seat, style: event.target.value || null }))}>
    <option value="" selected=${!style}>${style ? "No mark" : "What if…"}</option>
    ${styles.map((name) => html`<option value=${name} selected=${name === style}>${styleName(name)}: ${board.styles[name]}</option>`)}
  </select>`;
}

/** All that has been said of the players, each with a way to take it back. @param {Marking} props */
export function Marks({ board, marks, setMarks }) {
  /** @param {Mark} change @param {string} words */
  const item = (change, words) => html`<li>
    <span><b>${board.names[change.seat]}</b> ${words}</span>
    <button class="quiet small" aria-label=${`Take back: ${words}`} onClick=${() => setMarks(withMark(marks, change))}>✕</button>
  </li>`;
  const items = marks.flatMap(({ seat, style, locks = [], range }) => [
    range && item({ seat, range: undefined, style: null }, `holds ${range.text}`),
    style && (!range || style !== "sound") && item({ seat, style: range ? "sound" : null }, board.styles[style]),
    ...locks.map((lock) => item({ seat, locks: locks.filter((other) => other !== lock) }, told(lock))),
  ]);
  return marks.length > 0 && html`<ul class="marks" aria-label="What if">${items}</ul>`;
}

/** @param {Lock} lock */
function told({ hands, round, drawing, facing_bet, mix }) {
  const total = mix.reduce((sum, part) => sum + part, 0);
  const moves = movesOf(drawing, facing_bet).flatMap((move, index) =>
    mix[index] ? [mix[index] === total ? move : `${move} ${share(mix[index] / total)}`] : [],
  );
  const when = drawing ? DRAWS[round] : `${ROUNDS[round]}${facing_bet ? ", facing a bet" : ""}`;
  return `with ${hands}, ${when}: ${moves.join(", ").toLowerCase()}`;
}
