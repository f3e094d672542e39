// The right-hand side: the hero's moves, the range of the player to act, and the others' ranges.
import { Advice } from "../../components/advice.js";
import { ErrorNote } from "../../components/controls.js";
import { useApi } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { h, html, useEffect, useState } from "../../lib/ui.js";
import { Panel, twoPlaces } from "./figures.js";
import { Marks, StyleMenu, lockingAt } from "./marks.js";
import { Mine } from "./mine.js";
import { Groups, Summary } from "./ranges.js";

/** @import { Board, Ply, SeatRange } from "server" */
/** @import { Table } from "../../components/table-switch.js" */
/** @import { Mark } from "./address.js" */
/** @import { Marking } from "./marks.js" */

// Holding an arrow key down should not queue a question for every move that it passes.
const SETTLE_MS = 90;
const LONG_WAIT_MS = 4000;

/** Asks both questions about the board's point. @param {Board} board @param {Mark[]} marks @param {Table} table */
export function useAnswers({ line, at, to_act, is_my_turn }, marks, table) {
  const spot = JSON.stringify({ line, at, marks, table });
  const [deepAt, setDeepAt] = useState("");
  const now = { spot, deep: deepAt === spot, is_my_turn, isOver: to_act === null };
  const [asked, setAsked] = useState(now);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(now), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [spot, now.deep]);
  const question = { ...JSON.parse(asked.spot), deep: asked.deep };
  const isBehind = asked.spot !== spot || asked.deep !== now.deep;
  const mine = useApi(asked.is_my_turn ? "/api/explorer/mine" : null, /** @type {object} */ (question));
  const ranges = useApi(asked.isOver ? null : "/api/explorer/ranges", /** @type {object} */ (question));
  return {
    mine: { ...mine, loading: mine.loading || isBehind },
    ranges: { ...ranges, loading: ranges.loading || isBehind },
    deepen: now.deep ? null : () => setDeepAt(spot),
  };
}

/** @param {{busy: boolean}} props */
function Progress({ busy }) {
  const [long, setLong] = useState(false);
  useEffect(() => {
    setLong(false);
    const timer = setTimeout(() => setLong(busy), LONG_WAIT_MS);
    return () => clearTimeout(timer);
  }, [busy]);
  return html`<div class="progress" role="status">
    ${busy && html`<progress aria-label="Thinking" />`}
    ${long && html`<p class="note">Still thinking. The first question on a new installation compiles for about a minute.</p>`}
  </div>`;
}

/**
 * @param {Marking & {answers: ReturnType<typeof useAnswers>, play: (ply: Partial<Ply>) => void, goTo: (at: number) => void,
 *   tryHand: (seat: number, cards: string[]) => void, pickCards: () => void, dealCatch: () => void}} props
 */
export function Answers({ answers: { mine, ranges, deepen }, play, goTo, tryHand, pickCards, dealCatch, ...marking }) {
  const { board, marks } = marking;
  const [inChips, setInChips] = usePreference("explorer.chips", false);
  const isTyped = marks.some((mark) => mark.range);
  const unit = inChips || isTyped ? { size: 1, name: "chips" } : { size: board.big_bet, name: "big bets" };
  if (board.to_act === null) {
    return html`<div class="answers">${h(Marks, marking)}<p class="panel muted">The betting is over. Go back to any move to ask about it.</p></div>`;
  }

  const [acting, ...waiting] = ranges.data?.seats.filter(({ seat }) => seat < board.names.length) ?? [];
  const myMoves = board.is_my_turn ? mine.data : null;
  const others = waiting.filter(({ seat }) => seat !== acting?.seat);
  const lastMove = (/** @type {SeatRange} */ range) =>
    board.moves.slice(0, board.at).findLastIndex(({ seat }) => seat === range.seat);
  const hasMoved = (/** @type {SeatRange} */ range) => lastMove(range) >= 0;
  const offers = ranges.data?.offers ?? [];

  /** @param {SeatRange} range */
  function panel(range) {
    const { seat } = range;
    const isMine = seat === board.hero;
    const title = `${isMine ? "Your" : `${board.names[seat]}’s`} range`;
    const lock = html`<button class="small quiet" title="Go to this player’s last move, and open a group to lock it"
      onClick=${() => goTo(lastMove(range))}>Lock…</button>`;
    const aside = !isMine && [!range.doing && hasMoved(range) && lock, h(StyleMenu, { ...marking, seat })];
    const groups = h(Groups, {
      range,
      offers,
      unit,
      locking: range.doing ? lockingAt(marking) : undefined,
      tryHand: range.doing || (isMine && board.may_name_cards) ? (cards) => tryHand(seat, cards) : undefined,
    });
    // With cards to ask about, even the range of the player to act is background.
    const isTheAnswer = range.doing && !board.is_my_turn;
    const detail = isTheAnswer ? groups : html`<details><summary>Groups</summary>${groups}</details>`;
    const body = (range.doing || hasMoved(range)) && [h(Summary, { range }), detail];
    const heading = body ? title : `${isMine ? "You have" : `${board.names[seat]} has`} not acted`;
    return html`<${Panel} key=${seat} title=${heading} busy=${ranges.loading} aside=${aside}>${body}<//>`;
  }

  const theirs = [...others].sort((one, other) => Number(hasMoved(other)) - Number(hasMoved(one))).map(panel);
  const whole = acting && panel(acting);
  const resolved = !ranges.loading && ranges.data?.resolved;
  const pair = ranges.data?.seats.map(({ seat }) => seat).sort() ?? [];
  const solved =
    resolved &&
    html`<p class=${isTyped ? "note solved" : "muted solved"}>
      Solved from here: ${pair.map((seat, place) => `${board.names[seat]} takes ${twoPlaces(resolved.values[place])}${resolved.values_ci95 ? ` ± ${twoPlaces(resolved.values_ci95)}` : ""}`).join(" and ")}
      ${" "}of the pot, net of further bets. Exploitability ${resolved.exploitability.toFixed(3)} chips.
      ${isTyped && html` <small>${resolved.left_out}</small>`}
    </p>`;
  const answer = board.is_my_turn ? mine : ranges;
  const known = board.drawn.own?.cards.filter(Boolean).length ?? 0;

  return html`<div class="answers">
    ${h(Progress, { busy: mine.loading || ranges.loading })}
    ${answer.data && h(Advice, { advice: answer.data.advice, busy: answer.loading })} ${h(Marks, marking)}
    ${h(ErrorNote, { error: mine.error ?? ranges.error })} ${isTyped && solved}
    ${
      board.may_name_cards &&
      known > 0 &&
      known < 5 &&
      html`<div class="note row catch">
        <b>What did you catch?</b>
        <button class="small" onClick=${pickCards}>Pick</button><button class="small" onClick=${dealCatch}>Deal at random</button>
      </div>`
    }
    ${
      board.is_my_turn &&
      !mine.error &&
      html`<${Panel} title="Your move" busy=${mine.loading}>${myMoves ? h(Mine, { mine: myMoves, unit, bigBet: board.big_bet, play }) : html`<p class="loading">Pricing each move…</p>`}<//>`
    }
    ${!ranges.data && ranges.loading && html`<p class="panel loading">Working out the ranges…</p>`}
    ${board.is_my_turn ? [...theirs, whole] : [whole, ...theirs]} ${!isTyped && solved}
    ${!isTyped && board.notice && html`<p class="note">${board.notice}</p>`}
    <div class="row footing">
      <small>Values are from here on, in ${unit.name}${unit.size > 1 && ` of ${unit.size}`}. Folding is worth 0, and ± is a 95% interval.</small>
      ${!isTyped && html`<button class="small" onClick=${() => setInChips(!inChips)}>Show ${inChips ? "big bets" : "chips"}</button>`}
      <button class="small" disabled=${!deepen} onClick=${deepen}>Look deeper</button>
    </div>
  </div>`;
}
