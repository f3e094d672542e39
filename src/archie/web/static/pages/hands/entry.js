// Enter a live hand by answering the server's questions. The draft survives a reload.
import { ErrorNote, Loading } from "../../components/controls.js";
import { Felt } from "../../components/felt.js";
import { api, useApi } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { navigate } from "../../lib/router.js";
import { h, html, useLayoutEffect, useRef, useState } from "../../lib/ui.js";
import { Log } from "./log.js";
import { Question } from "./question.js";
import { Setup, USUAL_TABLE } from "./setup.js";

export function Entry() {
  const [table, setTable] = usePreference("entry-table", USUAL_TABLE);
  // One list of actions for each tap, so that Undo takes back a tap. Null until the start.
  const [taps, setTaps] = usePreference("entry-taps", /** @type {string[][] | null} */ (null));
  if (taps === null) return h(Setup, { table, onChange: setTable, onStart: () => setTaps([]) });
  // The next hand is likely of the same game, but players will have moved and stacks changed.
  const forgetSeats = () =>
    setTable({
      ...table,
      stacks: table.stacks.map(() => null),
      names: table.names.map(() => ""),
      dead_small_blind: false,
      posters: [],
      carried_in: 0,
    });
  return h(Questions, { table, taps, setTaps, onSaved: forgetSeats });
}

/**
 * @param {{table: import("./setup.js").Table, taps: string[][],
 *   setTaps: (taps: string[][] | null) => void, onSaved: () => void}} props
 */
function Questions({ table, taps, setTaps, onSaved }) {
  const hand = { ...table, answers: taps.flat() };
  const { data, error, loading } = useApi("/api/hands/entry", hand);
  const [saveError, setSaveError] = useState("");
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), [data]);

  const undo = () => setTaps(taps.length ? taps.slice(0, -1) : null);
  const answer = (/** @type {string[]} */ answers) => loading || setTaps([...taps, answers]);
  const startAgain = () => confirm("Throw this hand away?") && setTaps(null);
  const save = () =>
    api("/api/hands", hand).then(
      ({ id }) => {
        onSaved();
        setTaps(null);
        navigate(`/hands/${id}`);
      },
      ({ message }) => setSaveError(message),
    );

  const question = data?.question;
  const title = question?.text ?? data?.scene.verdict.summary;
  return html`<div class="board entry">
    <div class="table">${data ? h(Felt, { scene: data.scene, own: data.own }) : !error && h(Loading, null)}</div>
    <section class="panel asking" aria-busy=${loading}>
      <header>
        <h2 ref=${heading} tabindex="-1">${title}</h2>
        <button class="small" onClick=${undo}>${taps.length ? "Undo" : "Back"}</button>
      </header>
      ${h(ErrorNote, { error: error ?? saveError })}
      ${question && h(Question, { key: data.answered, question, onAnswer: answer })}
      ${data && !question && html`<div class="answers"><button class="primary" onClick=${save}>Save hand</button></div>`}
    </section>
    <aside class="panel">
      ${data && h(Log, { log: data.scene.log })}
      ${
        taps.length > 0 &&
        html`<footer class="row">
        ${question && html`<button class="small" onClick=${save}>Save unfinished</button>`}
        <button class="small quiet" onClick=${startAgain}>Start again</button>
      </footer>`
      }
    </aside>
  </div>`;
}
