// The lesson: the classic errors, each with a hand to play and the figures behind it.
import { withSuits } from "../components/cards.js";
import { ErrorNote, Loading, Pending } from "../components/controls.js";
import { Felt } from "../components/felt.js";
import { useApi } from "../lib/api.js";
import { usePreference } from "../lib/preferences.js";
import { loadStyles } from "../lib/styles.js";
import { classes, h, html, useEffect, useRef, useState } from "../lib/ui.js";
import { addressOf } from "./explorer/address.js";
import { share, shareWithError, twoPlaces } from "./explorer/figures.js";
import { Candidates, GRADES } from "./explorer/mine.js";
import { Offers, usePicked } from "./explorer/offers.js";
import { PlayOn } from "./explorer/play-on.js";

await loadStyles("explorer");

/** @import { Candidate, Chapter, MatchupFigures, Ply } from "server" */

const SOUND = ["best", "good", "close"];

/** @param {import("../lib/router.js").PageProps} props */
export default function Lesson({ path }) {
  const { data: chapters, error } = useApi("/api/lesson");
  const [results, setResults] = usePreference("lesson", /** @type {Record<number, boolean>} */ ({}));
  if (!chapters) return h(Pending, { error });
  const number = path[0] === "end" ? chapters.length : Math.max(Math.floor(Number(path[0])) - 1 || 0, 0);
  const next = `/lesson/${number + 1 < chapters.length ? number + 2 : "end"}`;
  const mark = (/** @type {number} */ index) => (index in results ? (results[index] ? "right" : "wrong") : "");
  return html`
    <header class="row">
      <h1>Archie in ten minutes</h1>
      <nav aria-label="Chapters">
        ${chapters.map(
          ({ title }, index) => html`<a href=${`/lesson/${index + 1}`} class=${mark(index)} title=${title}
            aria-label=${`${index + 1}. ${title}`} aria-current=${index === number ? "step" : undefined}>${index + 1}</a>`,
        )}
      </nav>
    </header>
    ${
      number < chapters.length
        ? h(Hand, {
            key: number,
            chapter: chapters[number],
            number,
            next,
            onGraded: (isRight) => setResults({ ...results, [number]: isRight }),
          })
        : html`<section class="panel stack ending">
          <h2>What to take to the table</h2>
          <ol>${chapters.map(({ moral }, index) => html`<li class=${mark(index)}><a href=${`/lesson/${index + 1}`}>${moral}</a></li>`)}</ol>
          <div class="row"><a class="button primary" href="/">Play</a><a class="button" href="/explorer">Ask about a hand of your own</a></div>
        </section>`
    }
  `;
}

/** @param {Candidate} move @param {Partial<Ply>} ply */
function isMove(move, ply) {
  const cards = (/** @type {string[] | null | undefined} */ discard) => String([...(discard ?? [])].sort());
  return ply.discard ? cards(move.ply.discard) === cards(ply.discard) : move.ply.bet === ply.bet;
}

/** @param {{chapter: Chapter, number: number, next: string, onGraded: (isRight: boolean) => void}} props */
function Hand({ chapter, number, next, onGraded }) {
  const { line } = chapter;
  const board = useApi("/api/explorer/board", { line });
  const mine = useApi("/api/explorer/mine", { line });
  const figures = useApi(`/api/lesson/figures/${number}`);
  const [ply, setPly] = useState(/** @type {Partial<Ply> | null} */ (null));
  const [playing, setPlaying] = useState(false);
  const picked = usePicked(line);
  const chosen = ply ? mine.data?.moves.find((move) => isMove(move, ply)) : undefined;
  const isRight = SOUND.includes(chosen?.grade ?? "");
  const verdict = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (!chosen) return;
    onGraded(isRight);
    verdict.current?.focus();
  }, [chosen]);
  if (!board.data) return h(Pending, { error: board.error });

  const { drawn, offers, big_bet } = board.data;
  const picking = !ply && drawn.scene.drawing ? picked : null;
  const unit = { size: big_bet, name: "big bets" };
  const onward = html`<a class=${classes("button", !playing && "primary")} href=${next}>Next</a>`;
  return html`<div class="chapter">
    <section class="panel idea">
      <h2>${number + 1}. ${chapter.title}</h2>
      <p>${chapter.idea}</p>
      <p><b>${chapter.question} ${!ply && "What do you do?"}</b></p>
    </section>
    <div class="board">
      ${
        playing
          ? h(PlayOn, { place: { line, at: null, marks: [] } }, onward)
          : html`${h(Felt, { scene: drawn.scene, own: drawn.own, picking })}
            ${!ply && html`<div class="dock">${h(Offers, { drawn, offers, sizes: null, picking, play: setPly })}</div>`}`
      }
    </div>
    ${ply && h(ErrorNote, { error: mine.error ?? figures.error })}
    ${ply && mine.loading && html`<${Loading} label="Pricing each move… The first time, this compiles for about a minute." />`}
    ${
      chosen &&
      mine.data &&
      html`<section class=${`panel stack graded grade-${chosen.grade}`} aria-label="The answer">
        <p class="grade" tabindex="-1" ref=${verdict}>
          <b>${withSuits(chosen.label)}: ${isRight ? "right" : GRADES[chosen.grade].toLowerCase()}.</b>
          ${!isRight && ` It costs ${twoPlaces(chosen.behind.value / big_bet)} ± ${twoPlaces(chosen.behind.ci95 / big_bet)} big bets. Better: ${withSuits(mine.data.moves[0].label).toLowerCase()}.`}
        </p>
        <p>${chapter.why}</p>
        ${figures.data && h(Matchups, { rows: figures.data })}
        <details><summary>Every move, in big bets</summary>${h(Candidates, { mine: mine.data, unit, chosen })}</details>
        <p class="note moral">${chapter.moral}</p>
        <div class="row">
          ${onward}
          ${!playing && html`<button onClick=${() => setPlaying(true)}>Play the hand out</button>`}
          <a class="button quiet" href=${addressOf({ line })}>Explore</a>
        </div>
      </section>`
    }
  </div>`;
}

/** @param {{rows: MatchupFigures[]}} props */
function Matchups({ rows }) {
  return html`<table class="data matchups">
    <thead><tr><th>With no more betting</th><th class="number">Share of the pot</th><th class="number">Scoops</th><th class="number">Makes nothing</th></tr></thead>
    <tbody>
      ${rows.map(
        ({ words, equity, scoop, miss }) => html`<tr>
          <th scope="row">${words}</th>
          <td class="number">${equity.ci95 ? shareWithError(equity) : `${(100 * equity.value).toFixed(1)}%`}</td>
          <td class="number">${share(scoop)}</td><td class="number">${share(miss)}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}
