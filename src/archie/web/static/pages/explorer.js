// The explorer: click or type any spot, see each move and every range, and play on from there.
import { ErrorNote, Pending } from "../components/controls.js";
import { Felt } from "../components/felt.js";
import { LineInput, LineNotes, LineSoFar, useReading } from "../components/line-box.js";
import { TableSwitch, useTable } from "../components/table-switch.js";
import { api, useApi } from "../lib/api.js";
import { useKeys } from "../lib/keys.js";
import { navigate } from "../lib/router.js";
import { h, html, useEffect, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { addressOf, marksIn, placeIn } from "./explorer/address.js";
import { Answers, useAnswers } from "./explorer/answers.js";
import { HandDialog, HelpDialog, SolveDialog, TableDialog } from "./explorer/dialogs.js";
import { Line } from "./explorer/line.js";
import { Offers, usePicked } from "./explorer/offers.js";
import { PlayOn } from "./explorer/play-on.js";

/** @import { Board, Ply } from "server" */
/** @import { Table } from "../components/table-switch.js" */
/** @import { Mark, Place } from "./explorer/address.js" */

/** @param {import("../lib/router.js").PageProps} props */
export default function Explorer({ query }) {
  const [usual, remember] = useTable();
  const place = placeIn(query, usual);
  /** @param {Table} table */
  function setTable(table) {
    remember(table);
    navigate(addressOf({ ...place, table }), { replace: true });
  }
  if (query.has("hand")) return h(StoredHand, { query });
  if (!query.has("play")) return h(Exploring, { place, setTable, isDamaged: !marksIn(query) });
  const back = html`<a class="button" href=${addressOf(place)}>Back to the spot</a>`;
  return html`<div class="alone stack">
    <header class="row"><h1>Playing on</h1>${back}</header>
    ${h(PlayOn, { place, replace: true })}
  </div>`;
}

/** Goes on to the address of the same hand as a line, which anyone can open. @param {{query: URLSearchParams}} props */
function StoredHand({ query }) {
  const { data, error } = useApi(`/api/explorer/hands/${encodeURIComponent(query.get("hand") ?? "")}?${query}`);
  useEffect(() => {
    if (data) navigate(addressOf({ ...data, play: query.has("play") }), { replace: true });
  }, [data]);
  return h(Pending, { error });
}

/** @param {{place: Place, setTable: (table: Table) => void, isDamaged: boolean}} props */
function Exploring({ place, setTable, isDamaged }) {
  const { table } = place;
  const { data, error, loading } = useApi("/api/explorer/board", { line: place.line, at: place.at });
  const [dialog, setDialog] = useState("");
  // Null until the box is typed in. The draft then takes the place of the board.
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const reading = useReading(draft ?? place.line);
  // The last board stays in view while the next is on its way.
  const last = useRef({ board: data, marks: place.marks });
  if (!loading) last.current = { board: data, marks: place.marks };
  const { board, marks } = last.current;
  const isRefused = Boolean(error && reading.data?.problem);
  const isOpen = draft !== null || isRefused;
  const box = () => /** @type {HTMLTextAreaElement | null} */ (document.querySelector("textarea.line"));
  useLayoutEffect(() => setDraft(null), [place.line]);
  useKeys(isOpen ? {} : { "/": () => box()?.select(), "?": () => setDialog("help") });

  /** @param {string} line */
  function go(line) {
    const setup = (/** @type {string} */ line) => line.split(":")[0];
    navigate(addressOf({ line, table, marks: board && setup(line) === setup(board.line) ? marks : [] }));
    setDraft(null);
    box()?.blur();
  }
  /** @param {string} name @param {string} words */
  const opens = (name, words) =>
    html`<button type="button" disabled=${!board} onClick=${() => (setDraft(null), setDialog(name))}>${words}</button>`;

  const typed = draft ?? (data && place.line && !loading ? data.line : place.line);
  return html`
    <h1 class="sr-only">Explorer</h1>
    <form class="asking" onSubmit=${(/** @type {Event} */ event) => (event.preventDefault(), go(typed))}
      onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && setDraft(null)}>
      ${h(LineInput, { value: typed, onChange: setDraft, open: isOpen, invalid: isRefused })}
      <button class="primary">Go</button>
      <div class="tools">
        ${opens("hand", "My hand")} ${opens("table", "Table")} ${opens("solve", "Solve")}
        <a class="button" href="/explorer" onClick=${() => setDraft(null)}>New</a>
        <button type="button" onClick=${() => setDialog("help")}>Help</button>
      </div>
    </form>
    ${h(ErrorNote, { error: isOpen ? reading.error : reading.loading ? null : error })}
    ${h(ErrorNote, { error: isDamaged ? "the marks in this address are cut off or damaged, so they are left out" : null })}
    ${reading.data && (isOpen ? h(LineSoFar, { reading: reading.data, stale: reading.loading, onChange: setDraft, onKeep: go }) : h(LineNotes, reading.data))}
    ${!isOpen && (board ? h(AtBoard, { board, marks, table, setTable, asked: loading ? place : null, dialog, setDialog }) : !error && h(Pending, { error }))}
    ${dialog === "help" && h(HelpDialog, { onClose: () => setDialog("") })}
  `;
}

/**
 * `asked` is the place that is on its way to replace the board.
 * @param {{board: Board, marks: Mark[], table: Table, setTable: (table: Table) => void,
 *   asked: Place | null, dialog: string, setDialog: (name: string) => void}} props
 */
function AtBoard({ board, marks, table, setTable, asked, dialog, setDialog }) {
  const { line, at, drawn, moves } = board;
  const answers = useAnswers(board, marks, table);
  const [error, setError] = useState("");
  const picked = usePicked(`${at} ${line}`);
  const picking = board.is_my_turn && drawn.scene.drawing ? picked : null;
  // Typed ranges take the place of all the play before their round.
  const from = Math.max(0, ...marks.map((mark) => mark.range?.round ?? 0));
  const first = moves.filter((move) => move.round < from).length;
  const chairs = drawn.scene.chairs.map(
    (chair) =>
      chair && { ...chair, draws: chair.draws?.split("-").slice(from).join("-"), said: at > first ? chair.said : null },
  );

  /** @param {string} next @param {number} to */
  const go = (next, to) => navigate(addressOf({ line: next, at: to, marks, table }), { replace: next === line });
  /** @param {number} by */
  const step = (by) => go(line, Math.min(Math.max((asked?.at ?? at) + by, first), moves.length));
  const setMarks = (/** @type {Mark[]} */ next) => navigate(addressOf({ line, at, marks: next, table }));

  /** @type {import("./explorer/dialogs.js").Edit} */
  async function edit(what, change, kept = marks) {
    const next = await api(`/api/explorer/${what}`, { line, at, ...change });
    navigate(addressOf({ ...next, marks: kept, table }), { replace: next.line === line });
  }
  /** @type {typeof edit} */
  const attempt = (what, change) =>
    edit(what, change).then(
      () => setError(""),
      (failure) => setError(failure.message),
    );
  const play = (/** @type {Partial<Ply>} */ ply) => asked || attempt("move", { ply });
  const playOn = addressOf({ line, at, marks, table, play: true });
  useKeys({
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    home: () => step(-Infinity),
    end: () => step(Infinity),
    h: () => setDialog("hand"),
    p: () => board.to_act !== null && navigate(playOn),
  });

  const { mine, ranges } = answers;
  const mix = board.is_my_turn
    ? !mine.loading &&
      board.offers.map(({ ply }) => mine.data?.moves.find((move) => move.bet === ply.bet)?.frequency ?? 0)
    : !ranges.loading &&
      board.offers.map(
        ({ label }) => ranges.data?.seats[0].doing?.mix[ranges.data.offers.findIndex((o) => o.label === label)] ?? 0,
      );
  const forms = { board, edit, onClose: () => setDialog("") };
  return html`<div class="explorer">
    <div class="side">
      ${h(Felt, { scene: { ...drawn.scene, chairs }, own: drawn.own, bottom: board.hero ?? board.names.length - 1, picking })}
      <div class="dock">
        <button class="step" aria-label="Back" aria-keyshortcuts="ArrowLeft" disabled=${at <= first} onClick=${() => step(-1)}>‹</button>
        <div class="turn">
          <b>${board.to_act === null ? "The betting is over" : `${board.names[board.to_act]} to ${drawn.scene.drawing ? "draw" : "act"}`}</b>
          ${h(Offers, { drawn, offers: board.offers, sizes: board.raise_range, mix: mix || null, picking, play })}
        </div>
        <button class="step" aria-label="Forward" aria-keyshortcuts="ArrowRight" disabled=${at >= moves.length} onClick=${() => step(1)}>›</button>
      </div>
      ${h(Line, { board, first, go })} ${h(ErrorNote, { error })}
      ${moves.length === 0 && html`<small class="welcome">Click the moves, or type a hand above. New to Archie? Take the <a href="/lesson">lesson</a>.</small>`}
      <div class="row under">
        <small>${board.title}</small>
        ${!from && h(TableSwitch, { table, setTable })}
        ${board.to_act !== null && html`<a class="button small" href=${playOn} aria-keyshortcuts="P">Play on from here</a>`}
      </div>
    </div>
    ${h(Answers, {
      answers,
      board,
      marks,
      setMarks,
      play,
      goTo: (to) => go(line, Math.max(to, first)),
      tryHand: (seat, cards) => attempt("hero", { seat, cards: cards.join("") }).then(() => scrollTo(0, 0)),
      pickCards: () => setDialog("hand"),
      dealCatch: () => attempt("hero", { seat: board.hero, catch: true }),
    })}
    ${dialog === "hand" && h(HandDialog, forms)} ${dialog === "solve" && h(SolveDialog, forms)}
    ${dialog === "table" && h(TableDialog, forms)}
  </div>`;
}
