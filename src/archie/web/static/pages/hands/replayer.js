// Step through a stored hand at the table.
import { ErrorNote, Loading } from "../../components/controls.js";
import { Felt, OwnHand, Verdict } from "../../components/felt.js";
import { api, useApi } from "../../lib/api.js";
import { navigate } from "../../lib/router.js";
import { useKeys } from "../../lib/keys.js";
import { h, html, useEffect, useState } from "../../lib/ui.js";
import { Log } from "./log.js";
import { Failure } from "./retry.js";

const PLAY_MS = 900;
/** Each in a box 24 wide and high. */
const ICONS = {
  Start: "M5 5h2.5v14H5zM19 5v14L9 12z",
  Back: "M15.5 4l2 2-6 6 6 6-2 2-8-8z",
  Play: "M8 4.5v15L20 12z",
  Pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  Forward: "M8.5 4l-2 2 6 6-6 6 2 2 8-8z",
  End: "M16.5 5H19v14h-2.5zM5 5v14l10-7z",
};

/** @param {{id: string, step: number, member: boolean}} props */
export function Replayer({ id, step, member }) {
  const { data, error, reload } = useApi(`/api/hands/${encodeURIComponent(id)}`);
  if (data) return h(Steps, { id, hand: data, step, member, onChange: reload });
  return error
    ? html`<div class="stack">${h(Failure, { error, onRetry: reload })}<a href="/hands">All hands</a></div>`
    : h(Loading, null);
}

/** @param {{id: string, hand: import("server").ReplayedHand, step: number, member: boolean, onChange: () => void}} props */
function Steps({ id, hand, step, member, onChange }) {
  const { frames } = hand;
  const last = frames.length - 1;
  const [at, setAt] = useState(() => Math.max(frames.filter((frame) => frame.step <= step).length - 1, 0));
  const [playing, setPlaying] = useState(false);
  const [error, setError] = useState("");
  const frame = frames[at];
  const { scene, own } = frame.table;

  /** @param {number} place */
  function go(place) {
    setPlaying(false);
    setAt(Math.min(Math.max(place, 0), last));
  }
  function play() {
    if (at === last) setAt(0);
    setPlaying(!playing);
  }
  useEffect(() => {
    if (at === last) setPlaying(false);
    const timers = [
      setTimeout(() => history.replaceState(null, "", at ? `?step=${frame.step}` : location.pathname), 300),
    ];
    if (playing && at < last) timers.push(setTimeout(() => setAt(at + 1), PLAY_MS));
    return () => timers.forEach(clearTimeout);
  }, [at, playing]);

  const draws = frames.flatMap(({ table }, place) =>
    table.scene.drawing && !frames[place - 1]?.table.scene.drawing ? [place] : [],
  );
  useKeys({
    arrowleft: () => go(at - 1),
    arrowright: () => go(at + 1),
    arrowup: () => go(Math.max(0, ...draws.filter((place) => place < at))),
    arrowdown: () => go(draws.find((place) => place > at) ?? last),
    home: () => go(0),
    end: () => go(last),
    p: play,
  });

  const remove = () =>
    confirm("Delete this hand for good?") &&
    api(`/api/hands/${id}`, undefined, { method: "DELETE" }).then(
      () => navigate("/hands", { replace: true }),
      ({ message }) => setError(message),
    );
  /** @param {{target: HTMLSelectElement}} event */
  const changeHero = ({ target }) =>
    api(`/api/hands/${id}/hero`, { seat: Number(target.value) }).then(onChange, ({ message }) => setError(message));
  /** @param {keyof typeof ICONS} name @param {() => void} onClick */
  const control = (name, onClick) => html`<button aria-label=${name} title=${name} onClick=${onClick}>
    <svg viewBox="0 0 24 24" width="22" height="22" fill="currentColor"><path d=${ICONS[name]} /></svg>
  </button>`;
  const lines = hand.log.flatMap((section) => section.lines);
  const news = lines.slice(frames[at - 1]?.told ?? 0, frame.told).map((line) => line.join(" "));

  return html`<div class="board replayer">
    <header class="heading">
      <div>
        <h1>Hand ${id}</h1>
        <small>${hand.heading.join(" · ")}</small>
      </div>
      <div class="row">
        ${hand.reviewable && html`<a class="button primary" href=${`/review/${id}`}>Review</a>`}
        ${member && html`<a class="button" href=${`/hands/${id}/edit`}>${hand.is_over ? "Correct" : "Finish"}</a>`}
        <a class="button" href=${`/api/hands/${id}.phh`} download>Export</a>
      </div>
    </header>
    <div class="table">${h(Felt, { scene, own })}${own && h(OwnHand, { own })}</div>
    <section class="panel controls">
      <div class="transport">
        ${control("Start", () => go(0))} ${control("Back", () => go(at - 1))} ${control(playing ? "Pause" : "Play", play)}
        ${control("Forward", () => go(at + 1))} ${control("End", () => go(last))}
      </div>
      <input type="range" aria-label="Step" min="0" max=${last} value=${at}
        onInput=${(/** @type {{target: HTMLInputElement}} */ event) => go(event.target.valueAsNumber)} />
      <small class="keys"><kbd>←</kbd> <kbd>→</kbd> step, <kbd>↑</kbd> <kbd>↓</kbd> draw by draw, <kbd>P</kbd> play</small>
      <p class="sr-only" role="status">${news.join(". ")}</p>
      ${frame.comments.map((comment) => html`<p class="note">${comment}</p>`)}
      ${at === last && hand.ending && html`<p class="note">${hand.ending}</p>`}
    </section>
    <aside class="panel">
      ${scene.verdict && h(Verdict, { verdict: scene.verdict })}
      ${h(Log, { log: hand.log, told: frame.told, onPick: (line) => go(frames.findIndex(({ told }) => told >= line)) })}
      ${h(ErrorNote, { error })}
      ${
        member &&
        html`<div class="row">
          <label class="hero">I was <select value=${hand.hero ?? ""} onChange=${changeHero}>
            <option value="" hidden>nobody</option>
            ${hand.players.map((name, seat) => html`<option value=${seat}>${name}</option>`)}
          </select></label>
          ${hand.reviewable && html`<a class="button small" href=${`/explorer?hand=${id}${at < last ? `&step=${frame.step}` : ""}`}>Explore</a>`}
        </div>`
      }
      <footer class="row">
        ${hand.older && html`<a class="button small" href=${`/hands/${hand.older}`}>Previous hand</a>`}
        ${hand.newer && html`<a class="button small" href=${`/hands/${hand.newer}`}>Next hand</a>`}
        ${member && html`<button class="small quiet" onClick=${remove}>Delete</button>`}
      </footer>
    </aside>
  </div>`;
}
