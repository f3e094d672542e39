// /review/ID: what each decision of a stored hand cost.
import { Cards } from "../components/cards.js";
import { ErrorNote, Loading } from "../components/controls.js";
import { TableSwitch, useTable } from "../components/table-switch.js";
import { useApi } from "../lib/api.js";
import { useKeys } from "../lib/keys.js";
import { navigate } from "../lib/router.js";
import { chips, classes, h, html, percent, useEffect, useState } from "../lib/ui.js";
import { EquityGraph } from "./review/graph.js";
import { Explanation } from "./review/judgement.js";
import { ExplorerLinks } from "./review/links.js";
import { Retry } from "./review/retry.js";
import { SpotView } from "./review/spot.js";
import { capital, withError } from "./review/types.js";

/** @typedef {import("./review/types.js").Decision} Decision */
/** @typedef {import("./review/types.js").Review} Review */
/** @typedef {import("server").Me} Me */

/** @param {import("../lib/router.js").PageProps & {me: Me}} props */
export default function ReviewPage({ path: [id], query, me }) {
  if (!id) return h(Latest, {});
  const seat = query.has("seat") ? Number(query.get("seat")) : null;
  return h(HandReview, { key: `${id}/${seat}`, id, seat, start: Number(query.get("decision")) || 0, me });
}

function Latest() {
  const { data, error } = useApi("/api/review/latest");
  useEffect(() => void (data?.id && navigate(`/review/${data.id}`, { replace: true })), [data]);
  if (error) return h(ErrorNote, { error });
  if (data?.id !== null) return html`<${Loading} label="Finding your latest hand…" />`;
  return html`<h1>Review</h1><p>No hand is stored yet. Play one, and see what each decision cost.</p>`;
}

/** @param {{id: string, seat: number | null, start: number, me: Me}} props */
function HandReview({ id, seat, start, me }) {
  const [table, setTable] = useTable();
  const { data, error, loading, reload } = useApi(`/api/review/${encodeURIComponent(id)}`, { seat, table });
  const review = /** @type {Review | null} */ (data);
  const [retrying, setRetrying] = useState(false);
  if (error) return h(Refused, { id, error, reload });
  if (!review || loading)
    return html`<${Loading} label="Playing out your options… The very first review takes longer." />`;
  const { mistakes, decisions, skipped } = review;
  const backTo = sessionStorage.getItem("archie.table");
  const plural = mistakes.length === 1 ? "" : "s";
  return html`<div class="stack">
    <header class="row">
      <div>
        <h1>Review <small>${review.place || `Hand ${id}`}</small></h1>
        ${h(Summary, { review })}
      </div>
      <div class="row">
        ${
          mistakes.length > 0 &&
          !retrying &&
          html`<button class="primary" onClick=${() => setRetrying(true)}>Retry the mistake${plural}</button>`
        }
        ${mistakes.length > 0 && me.member && seat === null && html`<a class="button" href="/drills?kind=mine">Drills</a>`}
        <a class="button" href=${`/hands/${id}`}>Replay</a>
        ${backTo && html`<a class="button" href=${backTo} onClick=${closeIfOpened}>Back to the table</a>`}
      </div>
    </header>
    ${
      skipped.length > 0 &&
      html`<p class="note skipped">
        Not priced, because a card in the hand is not known:
        ${" "}${skipped.map(({ stage, move }) => `${move.toLowerCase()} (${stage})`).join("; ")}.
      </p>`
    }
    ${review.notice && html`<p class="note">${review.notice}</p>`}
    ${
      retrying
        ? h(Retry, { id, review, onDone: () => setRetrying(false) })
        : decisions.length > 0 &&
          h(Decisions, { decisions, start, hand: me.study ? { hand: id, seat: review.seat } : null })
    }
    ${!retrying && html`<div class="row">${h(TableSwitch, { table, setTable })}</div>`}
    <small>
      ${table === "loose" && "Hands, Results and Drills keep the grades for a tough table. "}
      Each figure uses only what ${review.name === "You" ? "you" : review.name} knew then. A cost is how
      much less a move brings than the strategy’s own play. A big bet is ${chips(review.big_bet, review.decimals)}.
      ± is a 95% interval.
    </small>
  </div>`;
}

/** @param {{review: Review}} props */
function Summary({ review: { name, table, mistakes, decisions, skipped, cost, error } }) {
  const count = (/** @type {unknown[]} */ list, /** @type {string} */ noun) =>
    `${list.length} ${noun}${list.length === 1 ? "" : "s"}`;
  const parts = [];
  if (mistakes.length) {
    parts.push(html`${count(mistakes, "mistake")}, costing <b class="bad">${withError(cost, error)}</b> big bets`);
  } else if (decisions.length) {
    parts.push(skipped.length ? `${count(decisions, "sound decision")}` : html`<b class="good">no mistakes</b>`);
  }
  if (skipped.length) parts.push(parts.length ? "; " : "", `${count(skipped, "decision")} not priced`);
  return html`<p class="summary">${name}${table === "loose" && ", at a loose table"}: ${parts.length ? parts : "no decision to make in this hand"}</p>`;
}

/** A game with friends opens its reviews in a second tab. @param {Event} event */
function closeIfOpened(event) {
  if (window.name !== "review" || !window.opener?.location.pathname.startsWith("/t/")) return;
  event.preventDefault();
  window.close();
}

/** An imported hand may not say whose it is. @param {{id: string, error: string, reload: () => void}} props */
function Refused({ id, error, reload }) {
  const players = useApi(`/api/review/${encodeURIComponent(id)}/players`).data ?? [];
  return html`<div class="stack">
    <h1>Review</h1>
    ${h(ErrorNote, { error })}
    <div class="row">
      ${players.map(([seat, name]) => html`<a class="button" href=${`/review/${id}?seat=${seat}`}>Review ${name}</a>`)}
      ${players.length < 2 && html`<button onClick=${reload}>Try again</button>`}
    </div>
  </div>`;
}

/**
 * `hand` names the hand to the explorer, if this visitor may use it.
 * @param {{decisions: Decision[], start: number, hand: {hand: string, seat: number} | null}} props
 */
function Decisions({ decisions, start, hand }) {
  const [chosen, choose] = useState(decisions[start] ? start : 0);
  const last = decisions.length - 1;
  const move = (/** @type {number} */ by) => () => choose((old) => Math.max(0, Math.min(old + by, last)));
  useKeys({ arrowleft: move(-1), arrowright: move(1) });
  /** On a narrow screen, the graph and the list are below the decision. @param {number} index */
  function jump(index) {
    choose(index);
    if (matchMedia("(max-width: 860px)").matches) scrollTo(0, 0);
  }
  const { spot, judgement, step } = decisions[chosen];
  return html`<div class="decisions">
    <section class="panel graph">
      <h2>
        Equity ${percent(judgement.equity)}${" "}
        <small>± ${(100 * judgement.equity_error).toFixed(1)}, if nobody folds</small>
      </h2>
      ${h(EquityGraph, { decisions, chosen, onChoose: jump })}
    </section>
    <div class="panel row pager">
      <button aria-label="Previous decision" disabled=${chosen === 0} onClick=${move(-1)}>←</button>
      <span class="muted">Decision ${chosen + 1} of ${decisions.length}</span>
      <button aria-label="Next decision" disabled=${chosen === last} onClick=${move(1)}>→</button>
    </div>
    <div class="stack detail">
      ${h(SpotView, { spot, thrown: judgement.played.discard })}
      <div class="panel stack" key=${chosen}>
        ${h(Explanation, { spot, judgement })}
        ${hand && html`<div class="row">${h(ExplorerLinks, { spot: { ...hand, step } })}</div>`}
      </div>
    </div>
    <ol class="panel list" aria-label="Decisions">
      ${decisions.map(
        ({ spot, judgement: { played } }, index) => html`<li>
        <button class=${classes("quiet", `grade-${played.grade}`)} aria-current=${index === chosen}
          title=${capital(spot.stage)} onClick=${() => jump(index)}>
          ${h(Cards, { cards: spot.cards, size: "tiny" })}
          <span>${played.verb}</span>
          <span class="mark">${played.mistake ? `${played.verdict} −${played.cost.toFixed(2)}` : played.grade === "close" ? "Close" : "✓"}</span>
        </button>
      </li>`,
      )}
    </ol>
  </div>`;
}
