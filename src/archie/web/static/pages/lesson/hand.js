// A step at the table: one to look at, or a hand to play, with the figures behind its grade.
import { Cards, withSuits } from "../../components/cards.js";
import { Felt } from "../../components/felt.js";
import { useApi } from "../../lib/api.js";
import { classes, h, html, percent, useEffect, useRef, useState } from "../../lib/ui.js";
import { addressOf } from "../explorer/address.js";
import { Offers, usePicked } from "../explorer/offers.js";
import { PlayOn } from "../explorer/play-on.js";
import { Outcome, Teaching, Waiting, prose } from "./parts.js";

/** @import { MatchupFigures, Option, Ply } from "server" */

/** @param {Option} option @param {Partial<Ply>} ply */
function isMove(option, ply) {
  const cards = (/** @type {string[] | null} */ discard) => String(discard?.toSorted());
  return ply.discard ? cards(option.discard) === cards(ply.discard) : option.bet === ply.bet;
}

/** @param {import("./parts.js").StepProps} props */
export function Table({ step, next, onDone }) {
  const { line, hand } = step;
  const board = useApi("/api/explorer/board", { line });
  const grading = useApi(hand ? `/api/lesson/hands/${step.id}` : null);
  const [ply, setPly] = useState(/** @type {Partial<Ply> | null} */ (null));
  const [playing, setPlaying] = useState(false);
  const picked = usePicked(line);
  const table = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => void (playing && table.current?.scrollIntoView({ block: "nearest" })), [playing]);
  if (!board.data)
    return html`<div class="chapter">${h(Teaching, { step })}<div class="board">${h(Waiting, { asked: board })}</div></div>`;

  const { drawn, offers } = board.data;
  const chosen = ply && grading.data?.options.find((option) => isMove(option, ply));
  const picking = !chosen && drawn.scene.drawing ? picked : null;
  /** @param {Partial<Ply>} move */
  function play(move) {
    setPly(move);
    if (grading.error) grading.reload();
  }
  const onward = html`<a class="button" href=${next}>Next</a>`;
  const moves = hand
    ? html`${ply && h(Waiting, { asked: grading, label: "Grading your move… The first time takes about a minute." })}
      <div class="dock">${h(Offers, { drawn, offers, sizes: null, picking, play })}</div>`
    : html`<a class="button primary wide" href=${next} onClick=${() => onDone(true)}>Next</a>`;
  return html`<div class="chapter">
    ${h(Teaching, { step })}
    <div class=${classes("board", hand && !chosen && "asking", playing && "playing")} ref=${table}>
      ${
        playing
          ? h(PlayOn, { place: { line, at: null, marks: [], table: "tough" } }, onward)
          : html`${h(Felt, { scene: drawn.scene, own: drawn.own, picking })}${!chosen && moves}`
      }
    </div>
    ${
      hand &&
      chosen &&
      grading.data &&
      html`<${Outcome} isRight=${!chosen.mistake} onDone=${onDone}
        headline=${withSuits(`${chosen.label}: ${chosen.mistake ? `${chosen.verdict.toLowerCase()}. Better: ${grading.data.options[0].label}` : "right"}.`)}>
        ${h(Cards, { cards: drawn.own?.cards ?? [], size: "small" })}
        ${
          chosen.mistake &&
          html`<p>${hand.errors[chosen.label.split(" ")[0]]}
            ${` Your move costs ${chosen.cost.toFixed(2)} ± ${chosen.error.toFixed(2)} big bets on average.`}</p>`
        }
        <p>${prose(step.why)}</p>
        ${h(Matchups, { rows: grading.data.figures })}
        <p class="note moral">${hand.moral}</p>
        <div class="row onward">
          <a class="button primary" href=${next}>Next</a>
          ${!playing && html`<button onClick=${() => setPlaying(true)}>Play the hand out</button>`}
          <a class="button quiet" href=${addressOf({ line })}>Explore</a>
        </div>
      <//>`
    }
  </div>`;
}

/** @param {{rows: MatchupFigures[]}} props */
function Matchups({ rows }) {
  return html`<table class="data matchups">
    <thead><tr><th>If nobody folds</th><th class="number">Share</th><th class="number">Scoops</th></tr></thead>
    <tbody>
      ${rows.map(
        ({ words, equity, error, scoop }) => html`<tr style=${{ "--part": equity }}>
          <th scope="row">${words}</th>
          <td class="number"><b>${(100 * equity).toFixed(1)}%</b>${error > 0 && html` <small>± ${(100 * error).toFixed(1)}</small>`}</td>
          <td class="number">${scoop > 0 && scoop < 0.005 ? "<1%" : percent(scoop)}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}
