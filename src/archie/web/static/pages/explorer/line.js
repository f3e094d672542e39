// The moves of the line, with the other lines that have branched from it.
import { withSuits } from "../../components/cards.js";
import { classes, html, useLayoutEffect, useRef } from "../../lib/ui.js";

/** @import { Board, Played } from "server" */
/** @typedef {{line: string, table: string, moves: Played[]}} Branch */

const KEPT = "archie.explorer.lines";
const MOST_LINES = 40;

/** The first move of `branch` that `moves` lack, or -1. A catch counts once it is known.
 * @param {Branch} branch @param {Played[]} moves */
const leavesAt = (branch, moves) =>
  branch.moves.findIndex(
    ({ key, caught }, index) => key !== moves[index]?.key || (caught && caught !== moves[index].caught),
  );

/** Remember this line for as long as the tab is open, and list the others at the same table. @param {Board} board */
function branchesOf({ line, moves }) {
  const table = line.split(":")[0];
  const current = { line, table, moves };
  /** @type {Branch[]} */
  const earlier = JSON.parse(sessionStorage.getItem(KEPT) ?? "[]");
  const others = earlier.filter((other) => other.table !== table || leavesAt(other, moves) >= 0);
  sessionStorage.setItem(KEPT, JSON.stringify([current, ...others].slice(0, MOST_LINES)));
  return others.filter((other) => other.table === table);
}

/** @param {{board: Board, first: number, go: (line: string, at: number) => void}} props */
export function Line({ board, first, go }) {
  const { moves, names, at, line } = board;
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const [list, now] = [strip.current, strip.current?.querySelector("[aria-current]")];
    if (list && now instanceof HTMLElement) {
      list.scrollTo(now.offsetLeft - list.clientWidth / 2, now.offsetTop - list.clientHeight / 2);
    }
  }, [line, at]);

  /** By the place where they leave this line. @type {Map<string, Branch & {from: number}>} */
  const forks = new Map();
  for (const branch of branchesOf(board).reverse()) {
    const from = leavesAt(branch, moves);
    if (from >= first) forks.set(`${from} ${branch.moves[from].key} ${branch.moves[from].caught}`, { ...branch, from });
  }
  /** @param {Played} move */
  const words = (move) => html`<b>${names[move.seat]}</b> ${move.label}${move.caught && withSuits(`: ${move.caught}`)}`;
  /** @param {number} index */
  const forksAt = (index) =>
    [...forks.values()]
      .filter(({ from }) => from === index)
      .map(
        (
          fork,
        ) => html`<button class="ply fork" title="Another line that you tried" onClick=${() => go(fork.line, index + 1)}>
          <span aria-hidden="true">↳</span><span class="sr-only">Instead: </span>${words(fork.moves[index])}
        </button>`,
      );

  return html`<nav class="plies" aria-label="Moves" ref=${strip}>
    <button class="ply" aria-current=${at <= first ? "step" : undefined} onClick=${() => go(line, first)}>Start</button>
    ${moves.map(
      (move, index) =>
        index >= first && [
          move.tone === "draw" &&
            moves[index - 1]?.stage !== move.stage &&
            html`<span class="street">${move.stage}</span>`,
          html`<button class=${classes("ply", `is-${move.tone}`, index >= at && "later")}
            aria-current=${index + 1 === at ? "step" : undefined} onClick=${() => go(line, index + 1)}>${words(move)}</button>`,
          forksAt(index),
        ],
    )}
    ${forksAt(moves.length)}
  </nav>`;
}
