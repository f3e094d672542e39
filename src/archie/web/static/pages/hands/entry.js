// Enter a live hand, or correct a stored one, by answering the server's questions.
import { ErrorNote, Field, Loading } from "../../components/controls.js";
import { Felt } from "../../components/felt.js";
import { api, useApi } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { navigate } from "../../lib/router.js";
import { h, html, useEffect, useLayoutEffect, useRef, useState } from "../../lib/ui.js";
import { Log } from "./log.js";
import { Question } from "./question.js";
import { Failure } from "./retry.js";
import { Setup, USUAL_HAND } from "./setup.js";

/** @typedef {import("server").LiveHand} LiveHand */

/**
 * `taps` has the number of answers before each tap, so that Undo takes back a whole one.
 * @typedef {{hand: LiveHand, taps: number[], started: boolean}} Draft
 */

// The second tap of a double one must not answer the next question.
const DOUBLE_TAP_MS = 350;

/** The draft survives a reload. */
export function NewHand() {
  const [draft, setDraft] = usePreference(
    "entry",
    /** @type {Draft} */ ({ hand: USUAL_HAND, taps: [], started: false }),
  );
  // The next hand is likely of the same game, but players will have moved and stacks changed.
  function startAgain() {
    const { rules, stakes, hero, venue, date, stacks } = draft.hand;
    const seats = { stacks: stacks.map(() => null), names: stacks.map(() => "") };
    const hand = /** @type {LiveHand} */ ({ ...USUAL_HAND, rules, stakes, hero, venue, date, ...seats });
    setDraft({ hand, taps: [], started: false });
  }
  // A draft from 0.3.0 does not say whose turn each of these was.
  const hand = { ...draft.hand, later: draft.hand.later.filter(({ turn }) => turn !== undefined) };
  return h(Entry, { draft: { ...draft, hand }, setDraft, onDone: startAgain });
}

/** @param {{id: string}} props */
export function Correction({ id }) {
  const { data, error, reload } = useApi(`/api/hands/${encodeURIComponent(id)}/form`);
  const [draft, setDraft] = useState(/** @type {Draft | null} */ (null));
  if (!data) return error ? h(Failure, { error, onRetry: reload }) : h(Loading, null);
  const stored = { hand: data, taps: [], started: true };
  return h(Entry, { draft: draft ?? stored, setDraft, onDone: () => navigate(`/hands/${id}`, { replace: true }) });
}

/** @typedef {{draft: Draft, setDraft: (draft: Draft) => void, onDone: () => void}} Props */

/** @param {Props} props */
function Entry(props) {
  const { draft, setDraft } = props;
  if (draft.started) return h(Questions, props);
  return h(Setup, {
    hand: draft.hand,
    onChange: (hand) => setDraft({ ...draft, hand }),
    onStart: (hand) => setDraft({ hand, taps: [], started: true }),
  });
}

/** @param {Props} props */
function Questions({ draft, setDraft, onDone }) {
  const { hand, taps } = draft;
  const { answers } = hand;
  // A rake is checked on saving: half typed, it must not take the table away.
  const { data, error, loading, reload } = useApi("/api/hands/entry", { ...hand, rake: null, later: [] });
  const turns = useRef(/** @type {string[]} */ ([]));
  turns.current = data?.turns ?? turns.current;
  const given = answers.map((action, place) => ({ action, turn: turns.current[place] ?? "" }));
  const later = hand.later.filter(({ turn }) => !data?.turns.includes(turn));
  const [failure, setFailure] = useState("");
  const [resting, setResting] = useState(false);
  const [sending, setSending] = useState(false);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), [data]);
  useEffect(() => {
    const timer = setTimeout(() => setResting(false), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, [resting]);
  const busy = loading || resting || sending;

  /** @param {Partial<LiveHand>} changes */
  function change(changes, started = true) {
    const next = { ...hand, ...changes };
    setFailure("");
    setDraft({
      hand: next,
      taps: [...new Set([...taps, answers.length])].filter((tap) => tap < next.answers.length),
      started,
    });
  }
  /** @param {string[]} actions */
  function answer(actions) {
    if (loading) return;
    const next = { answers: [...answers, ...actions], later };
    // Typed words may be refused, which must not take the question away.
    if (actions[0].includes("? #"))
      return send(api("/api/hands/entry", { ...hand, ...next, rake: null }), () => change(next));
    setResting(true);
    change(next);
  }
  /** @param {number} kept */
  const goBack = (kept, started = true) =>
    change({ answers: answers.slice(0, kept), later: [...given.slice(kept), ...later] }, started);
  const undo = () => goBack(taps.at(-1) ?? Math.max(answers.length - 1, 0), answers.length > 0);
  /** @template T @param {Promise<T>} request @param {(reply: T) => void} then */
  function send(request, then) {
    setSending(true);
    request.then(then, ({ message }) => setFailure(message)).finally(() => setSending(false));
  }
  const resume = () =>
    send(api("/api/hands/entry/resume", { ...hand, later }), (kept) =>
      kept.answers.length > answers.length
        ? change(kept)
        : setFailure("this move is not as it was: answer it, and then keep the rest"),
    );
  function save() {
    const lost = [later.length > 0 && "the moves that came after this point", hand.rake && "the rake"].filter(Boolean);
    if (question && lost.length && !confirm(`Saving now erases ${lost.join(" and ")}. Save anyway?`)) return;
    send(api("/api/hands", { ...hand, later: [], rake: question ? null : hand.rake }), ({ id }) => {
      onDone();
      if (hand.id === null) navigate(`/hands/${id}`);
    });
  }
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    save();
  }

  const question = data?.question;
  const ending = html`<form class="ending" onSubmit=${submit}>
    <${Field} label="Rake and tip">
      <input inputmode="decimal" maxlength="20" placeholder="None" value=${hand.rake ?? ""}
        onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => change({ rake: target.value.trim() || null })} />
    <//>
    <button class="primary">Save hand</button>
  </form>`;
  return html`<div class="board entry">
    <div class="table">${data ? h(Felt, data.table) : !error && h(Loading, null)}</div>
    <section class="panel asking" aria-busy=${busy}>
      <header>
        <h2 ref=${heading} tabindex="-1">${question?.text ?? data?.summary}</h2>
        <button class="small" onClick=${undo}>${answers.length ? "Undo" : "Back"}</button>
      </header>
      ${h(Failure, { error, onRetry: reload })} ${h(ErrorNote, { error: failure })}
      <fieldset disabled=${busy}>
        ${question && h(Question, { key: data.told.length, question, onAnswer: answer })} ${data && !question && ending}
        ${question && data.has_folded && html`<button class="primary" onClick=${save}>Save now: I have folded</button>`}
        ${question && later.length > 0 && html`<button class="small" onClick=${resume}>Keep the rest as it was</button>`}
      </fieldset>
    </section>
    <aside class="panel">
      ${data && h(Log, { log: data.table.scene.log ?? [] })}
      <footer class="row">
        <select aria-label="Change an answer" value="" onChange=${(/** @type {{target: HTMLSelectElement}} */ { target }) => goBack(Math.max(Number(target.value), 0), target.value !== "-1")}>
          <option value="" hidden>Change…</option>
          <option value="-1">The game, seats and stacks</option>
          ${data?.told.map((words, place) => html`<option value=${place}>${words}</option>`)}
        </select>
        ${question && !data.has_folded && answers.length > 0 && html`<button class="small" disabled=${busy} onClick=${save}>Save unfinished</button>`}
        <button class="small quiet" onClick=${() => confirm(hand.id === null ? "Throw this hand away?" : "Leave the hand as it was?") && onDone()}>
          ${hand.id === null ? "Start again" : "Cancel"}
        </button>
      </footer>
    </aside>
  </div>`;
}
