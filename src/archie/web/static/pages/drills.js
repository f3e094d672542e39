// /drills: one question at a time, from the bots' play and the player's own mistakes.
import { ErrorNote, Loading, Select } from "../components/controls.js";
import { PRESETS } from "../components/rules-picker.js";
import { api } from "../lib/api.js";
import { useKeys } from "../lib/keys.js";
import { usePreference } from "../lib/preferences.js";
import { h, html, useEffect, useState } from "../lib/ui.js";
import { Ruling, ShowdownView } from "./drills/showdown.js";
import { Explanation } from "./review/judgement.js";
import { SpotView } from "./review/spot.js";

/** @type {[string | null, string][]} */
const KINDS = [
  [null, "Mixed"],
  ["pat", "Break or pat"],
  ["keep", "What to keep"],
  ["call", "Call or fold"],
  ["showdown", "Who wins"],
  ["mine", "My mistakes"],
];

/** @typedef {Record<string, {answers: number, correct: number, learning: number}>} Scores */

/** @param {import("../lib/router.js").PageProps} props */
export default function DrillsPage({ query }) {
  const kind = query.get("kind");
  const [preset, setPreset] = usePreference("drill-rules", "wsop");
  return html`<div class="stack">
    <header class="row">
      <h1>Drills</h1>
      <nav class="row" aria-label="Kind of drill">
        ${KINDS.map(
          ([name, words]) => html`<a class=${`button small ${name === kind ? "primary" : ""}`}
          aria-current=${name === kind} href=${name ? `/drills?kind=${name}` : "/drills"}>${words}</a>`,
        )}
      </nav>
      <${Select} label="Rules" value=${preset} onChange=${setPreset} options=${PRESETS} />
    </header>
    ${h(Session, { key: `${kind}/${preset}`, kind, preset })}
  </div>`;
}

/** @param {{kind: string | null, preset: string}} props */
function Session({ kind, preset }) {
  const [asked, setAsked] = useState(/** @type {any} */ (null));
  const [answered, setAnswered] = useState(/** @type {any} */ (null));
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  const ask = () => api("/api/drills/next", { kind, preset });

  /** @param {() => Promise<unknown>} work */
  function attempt(work) {
    setBusy(true);
    setError("");
    work()
      .catch((failure) => setError(failure.message))
      .finally(() => setBusy(false));
  }
  const next = () =>
    attempt(async () => {
      setAsked((await answered?.coming) ?? (await ask()));
      setAnswered(null);
    });
  /** The next question is found while this answer is being read. @param {object} answer */
  const send = (answer) =>
    attempt(async () => {
      const result = await api(`/api/drills/${question.id}/answer`, { ...answer, attempt: question.attempt });
      setAnswered({ ...result, coming: ask().catch(() => null) });
    });
  useEffect(next, []);
  useKeys(answered && !busy ? { n: next, enter: next } : {});

  if (!asked)
    return error ? h(ErrorNote, { error }) : html`<${Loading} label="Dealing until a good question comes up…" />`;
  const { question } = asked;
  const marked = answered?.marked;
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
  const key = `${question.id}/${question.attempt}`;
  return html`
    ${question.notice && html`<p class="note">${question.notice}</p>`}
    <h2 class="question">${question.prompt} ${question.attempt > 0 && html`<span class="badge">Missed before</span>`}</h2>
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
          : h(SpotView, {
              key,
              spot: question.spot,
              thrown: marked?.judgement.played.discard,
              busy,
              onMove: marked ? undefined : send,
            })
      }
      <div class="panel stack">
        ${h(ErrorNote, { error })}
        ${
          marked &&
          html`<div class="row outcome">
            <h2 class=${marked.correct ? "good" : "bad"}>${marked.correct ? "Right" : "Missed: this one will come back"}</h2>
            <button class="primary" disabled=${busy} onClick=${next}>Next</button>
          </div>
          ${marked.judgement ? h(Explanation, { spot: question.spot, judgement: marked.judgement }) : h(Ruling, marked)}
          ${question.hand_id && html`<a href=${`/review/${question.hand_id}`}>Review the whole hand</a>`}`
        }
        ${scores}
      </div>
    </div>`;
}

/** @param {{scores: Scores}} props */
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
