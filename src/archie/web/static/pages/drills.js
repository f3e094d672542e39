// /drills: one question at a time, from the bots' play and the player's own mistakes.
import { ErrorNote, Loading, Select } from "../components/controls.js";
import { PRESETS } from "../components/rules-picker.js";
import { TableSwitch, useTable } from "../components/table-switch.js";
import { api } from "../lib/api.js";
import { useKeys } from "../lib/keys.js";
import { usePreference } from "../lib/preferences.js";
import { h, html, useEffect, useRef, useState } from "../lib/ui.js";
import { Ruling, ShowdownView } from "./drills/showdown.js";
import { Explanation } from "./review/judgement.js";
import { ExplorerLinks } from "./review/links.js";
import { SpotView } from "./review/spot.js";

/** @type {[string | null, string][]} */
const KINDS = [
  [null, "Mixed"],
  ["sheet", "The sheet"],
  ["open", "Opening"],
  ["keep", "What to keep"],
  ["pat", "Break or pat"],
  ["value", "Value bets"],
  ["call", "Call or fold"],
  ["showdown", "Who wins"],
  ["mine", "My mistakes"],
];

/** The second tap of a double tap must not land on what the first one brought up. */
const DOUBLE_TAP_MS = 350;

/** @typedef {import("server").DrillAsked} Asked */
/** @typedef {import("server").DrillAnswered & {coming: Promise<Asked | null>}} Answered */

/** @param {import("../lib/router.js").PageProps} props */
export default function DrillsPage({ query }) {
  const kind = query.get("kind");
  const [preset, setPreset] = usePreference("drill-rules", "wsop");
  const [table, setTable] = useTable();
  return html`<div class="stack">
    <header class="row">
      <h1>Drills</h1>
      <nav class="row" aria-label="Kind of drill">
        ${KINDS.map(
          ([name, words]) => html`<a class=${`button small ${name === kind ? "primary" : ""}`}
          aria-current=${name === kind} href=${name ? `/drills?kind=${name}` : "/drills"}>${words}</a>`,
        )}
      </nav>
      ${kind === "sheet" && h(TableSwitch, { table, setTable })}
      <${Select} label="Rules" value=${preset} onChange=${setPreset} options=${PRESETS} />
    </header>
    ${h(Session, { key: `${kind}/${preset}/${table}`, kind, preset, table })}
  </div>`;
}

/** @param {{kind: string | null, preset: string, table: string}} props */
function Session({ kind, preset, table }) {
  const [asked, setAsked] = useState(/** @type {Asked | null} */ (null));
  const [answered, setAnswered] = useState(/** @type {Answered | null} */ (null));
  const { busy, failure, attempt } = useOneAtATime();
  const ask = () => api("/api/drills/next", { kind, preset, table });
  const next = () =>
    attempt(async () => {
      setAsked((await answered?.coming) ?? (await ask()));
      setAnswered(null);
    });
  /** The next question is found while this answer is being read. @param {object} answer */
  const send = (answer) =>
    attempt(async () => {
      const result = await api(`/api/drills/${question?.id}/answer`, { ...answer, attempt: question?.attempt });
      setAnswered({ ...result, coming: ask().catch(() => null) });
    });
  useEffect(next, []);
  // On a phone, the question and its verdict do not fit one screen.
  const toRead = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => void toRead.current?.scrollIntoView({ block: "nearest" }), [asked, answered]);
  useKeys(answered ? { n: next, enter: next } : {});

  const trouble =
    failure &&
    html`<div class="stack">
      ${h(ErrorNote, { error: failure.message })}
      <div class="row">
        <button disabled=${busy} onClick=${failure.retry}>Try again</button>
        ${asked && !answered && html`<button class="quiet" disabled=${busy} onClick=${next}>Next question</button>`}
      </div>
    </div>`;
  if (!asked) return trouble ?? html`<${Loading} label="Dealing until a good question comes up…" />`;
  const { question } = asked;
  const marked = answered?.marked;
  const judgement = /** @type {import("./review/types.js").Judgement | null | undefined} */ (marked?.judgement);
  const scores = h(ScoreTable, { scores: (answered ?? asked).scores });
  if (!question) {
    return html`<div class="exercise">
      <p class="panel">
        None of your own mistakes is waiting. <a href="/">Play</a>, then review <a href="/hands">your hands</a>: each
        mistake that a review finds comes here.
      </p>
      <div class="panel">${scores}</div>
    </div>`;
  }
  const { spot } = question;
  const key = `${question.id}/${question.attempt}`;
  return html`
    ${question.notice && html`<p class="note">${question.notice}</p>`}
    <h2 class="question" ref=${marked ? null : toRead}>${question.prompt} ${question.attempt > 0 && html`<span class="badge">Missed before</span>`}</h2>
    <div class="exercise">
      ${
        question.showdown
          ? h(ShowdownView, {
              key,
              showdown: question.showdown,
              right: marked?.winners,
              busy,
              onAnswer: (winners) => send({ winners }),
            })
          : spot &&
            h(SpotView, {
              key,
              spot,
              thrown: judgement?.played.discard,
              busy,
              onMove: marked ? undefined : send,
            })
      }
      <div class="panel stack">
        ${trouble}
        ${
          marked &&
          html`<div class="row outcome" ref=${toRead}>
            <h2 class=${marked.correct ? "good" : "bad"}>${marked.correct ? "Right" : "Missed: this one will come back"}</h2>
            <button class="primary" disabled=${busy} onClick=${next}>Next</button>
          </div>
          ${spot && judgement && h(Explanation, { spot, judgement })}
          ${
            marked.sheet &&
            html`<p>${marked.sheet.words}
              ${marked.sheet.cost > 0 && ` Your answer loses about ${marked.sheet.cost.toFixed(2)} big bets with such hands.`}</p>`
          }
          ${marked.verdict && h(Ruling, { correct: marked.correct, verdict: marked.verdict })}
          <div class="row">
            ${marked.sheet && spot && html`<a class="button small" href=${`/charts?rules=${preset}&hand=${spot.cards.join("")}`}>Find it on the sheet</a>`}
            ${question.explorer && h(ExplorerLinks, { spot: question.explorer })}
            ${question.hand_id && html`<a class="button small" href=${`/review/${question.hand_id}`}>Review the whole hand</a>`}
          </div>`
        }
        ${scores}
      </div>
    </div>`;
}

/** Runs one request at a time, and keeps a failed one so that it can be tried again. */
function useOneAtATime() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState(/** @type {{message: string, retry: () => void} | null} */ (null));
  /** @param {() => Promise<unknown>} work */
  function attempt(work) {
    if (running.current) return;
    setBusy((running.current = true));
    setFailure(null);
    work()
      .catch(({ message }) => setFailure({ message, retry: () => attempt(work) }))
      .finally(() => setTimeout(() => setBusy((running.current = false)), DOUBLE_TAP_MS));
  }
  return { busy, failure, attempt };
}

/** @param {{scores: Asked["scores"]}} props */
function ScoreTable({ scores }) {
  return html`<table class="data scores">
    <thead><tr><th>Your progress</th><th class="number">Right</th><th class="number">Still to learn</th></tr></thead>
    <tbody>
      ${KINDS.map(
        ([kind, words]) =>
          kind &&
          html`<tr>
        <th>${words}</th>
        <td class="number">${scores[kind].answers ? `${scores[kind].correct} of ${scores[kind].answers}` : "–"}</td>
        <td class="number">${scores[kind].learning || "–"}</td>
      </tr>`,
      )}
    </tbody>
  </table>`;
}
