// The first screen of the entry form: the game, the seats and where I sat.
import { Check, Choice, ErrorNote, Field, Select } from "../../components/controls.js";
import { LineInput, LineSoFar, useReading } from "../../components/line-box.js";
import { RulesPicker } from "../../components/rules-picker.js";
import { api, useApi } from "../../lib/api.js";
import { h, html, useRef, useState } from "../../lib/ui.js";

/** @typedef {import("server").LiveHand} LiveHand */
/** @typedef {{target: HTMLInputElement}} Typed */

/** A stack of null is one that was deep enough not to matter. @type {LiveHand} */
export const USUAL_HAND = {
  rules: { preset: "wsop" },
  stakes: "",
  stacks: [null, null, null, null, null, null],
  names: Array(6).fill(""),
  hero: 5,
  venue: "",
  date: null,
  dead_small_blind: false,
  posters: [],
  straddle: false,
  carried_in: null,
  rake: null,
  answers: [],
  later: [],
  id: null,
};

/** @param {{hand: LiveHand, onChange: (hand: LiveHand) => void, onStart: (hand: LiveHand) => void}} props */
export function Setup({ hand, onChange, onStart }) {
  const { data: fresh } = useApi("/api/hands/entry", hand);
  // Half-typed stakes are no game yet, so the last one that was stays on show.
  const shown = useRef(fresh);
  const data = (shown.current = fresh ?? shown.current);
  const [line, setLine] = useState(/** @type {string | null} */ (null));
  const reading = useReading(line, hand);
  const begun = hand.later.length > 0;
  const [error, setError] = useState("");
  const seats = hand.stacks.map((_, seat) => seat);
  const position = (/** @type {number} */ seat) => data?.positions[seat] ?? `Seat ${seat + 1}`;
  const limit = (hand.rules.betting ?? "fixed-limit") === "fixed-limit";

  /** @param {Partial<LiveHand> | {stacks: unknown[]}} changes */
  function change(changes) {
    setError("");
    onChange(/** @type {LiveHand} */ ({ ...hand, ...changes }));
  }

  const type = (/** @type {string} */ typed) => (setLine(typed), setError(""));

  /** @param {number} players */
  function resize(players) {
    if (begun && !confirm("With another number of players, the moves are entered again. Go on?")) return change({});
    const kept = Array.from({ length: players }, (_, seat) => seat);
    change({
      stacks: kept.map((seat) => hand.stacks[seat] ?? null),
      names: kept.map((seat) => hand.names[seat] ?? ""),
      hero: hand.hero === seats.length - 1 ? players - 1 : Math.min(hand.hero, players - 1),
      posters: [],
      straddle: hand.straddle && players > 2,
      later: [],
    });
  }

  /** My cards and moves go with me, and whoever sat there takes my place. @param {number} hero */
  function move(hero) {
    const swapped = (/** @type {number} */ seat) => (seat === hero ? hand.hero : seat === hand.hero ? hero : seat);
    const renamed = (/** @type {string} */ text) => text.replace(/\bp(\d)\b/g, (_, n) => `p${swapped(n - 1) + 1}`);
    const later = hand.later.map(({ action, turn }) => ({ action: renamed(action), turn: renamed(turn) }));
    const [names, stacks] = [hand.names, hand.stacks].map((list) => seats.map((seat) => list[swapped(seat)]));
    change(/** @type {Partial<LiveHand>} */ (begun ? { hero, later, names, stacks } : { hero }));
  }

  /** New stakes set the blinds and bets anew. @param {Typed} event */
  function typeStakes({ target }) {
    const { small_blind, big_blind, small_bet, big_bet, decimals, ...rules } = hand.rules;
    const anteOnly = big_blind !== undefined && !Number(big_blind) && { small_blind, big_blind };
    change({ stakes: target.value, rules: { ...rules, ...anteOnly } });
  }

  /** @param {number} seat */
  function player(seat) {
    const { names, stacks, posters } = hand;
    /** @template T @param {T[]} list @param {T} value */
    const put = (list, value) => list.map((old, place) => (place === seat ? value : old));
    return html`<div class="player">
      <span>${position(seat)}</span>
      <input aria-label=${`${position(seat)}: name`} maxlength="40" placeholder=${seat === hand.hero ? "You" : "Name"} value=${names[seat]}
        onInput=${(/** @type {Typed} */ { target }) => change({ names: put(names, target.value) })} />
      <input aria-label=${`${position(seat)}: stack`} inputmode="decimal" maxlength="20" placeholder=${data?.stacks[seat]} value=${stacks[seat] ?? ""}
        onInput=${(/** @type {Typed} */ { target }) => change({ stacks: put(stacks, target.value || null) })} />
      <input aria-label=${`${position(seat)}: posted to come in`} type="checkbox" checked=${posters.includes(seat)}
        onChange=${() => change({ posters: seats.filter((other) => posters.includes(other) !== (other === seat)) })} />
    </div>`;
  }

  /** The server checks the table, and gives back the answers that still fit it. @param {string | null} typed */
  function start(typed) {
    const request = typed?.trim()
      ? api("/api/hands/entry/line", { line: typed, hand })
      : api("/api/hands/entry/resume", hand);
    request.then(onStart, ({ message }) => setError(message));
  }

  return html`<form class="panel stack setup" onSubmit=${(/** @type {Event} */ event) => (event.preventDefault(), start(line))}>
    <h1>${hand.id === null ? "Enter a live hand" : `Correct hand ${hand.id}`}</h1>
    <p class="muted">Say where you sat, then tap through the hand. Of the others' cards, give only what you remember.</p>
    ${h(Choice, { label: "Players dealt in", value: seats.length, options: [2, 3, 4, 5, 6, 7].map((n) => [n, String(n)]), onChange: resize })}
    <div class="pair">
      ${h(Select, { label: "My position", value: hand.hero, options: seats.map((seat) => [seat, position(seat)]), onChange: move })}
      <${Field} label=${limit ? "Stakes" : "Stakes (the blinds)"}>
        <input maxlength="40" value=${hand.stakes} placeholder=${data?.stakes} onInput=${typeStakes} />
      <//>
      <${Field} label="Where">
        <input maxlength="80" placeholder="Optional" value=${hand.venue} onInput=${(/** @type {Typed} */ { target }) => change({ venue: target.value })} />
      <//>
      <${Field} label="When">
        <input type="date" min="1900-01-01" max="2999-12-31" value=${hand.date} onChange=${(/** @type {Typed} */ { target }) => change({ date: target.value || null })} />
      <//>
    </div>
    ${(hand.straddle || data?.may_straddle) && h(Check, { label: "There was a straddle", value: hand.straddle, onChange: (straddle) => change({ straddle }) })}
    <div>
      ${h(RulesPicker, { value: { preset: "wsop", ...hand.rules }, stakes: data?.stakes, onChange: (rules) => change({ rules }) })}
      <details>
        <summary>Names, short stacks and posted blinds</summary>
        <div class="player muted"><span /><small>Name</small><small>Stack</small><small>Posted</small></div>
        ${seats.map(player)}
        <div class="pair">
          ${h(Check, { label: "No small blind", value: hand.dead_small_blind, onChange: (dead_small_blind) => change({ dead_small_blind }) })}
          <${Field} label="Pot carried over">
            <input inputmode="decimal" maxlength="20" placeholder="0" value=${hand.carried_in ?? ""}
              onInput=${(/** @type {Typed} */ { target }) => change({ carried_in: target.value || null })} />
          <//>
        </div>
      </details>
      <details onToggle=${(/** @type {{target: HTMLDetailsElement}} */ { target }) => setLine(line || (target.open ? "" : null))}>
        <summary>Type the hand in one line instead</summary>
        ${h(LineInput, { value: line ?? "", onChange: type, open: true, invalid: Boolean(reading.data?.problem) })}
        <small>It starts from the table above. You are asked for whatever it leaves out.</small>
        ${reading.data && h(LineSoFar, { reading: reading.data, stale: reading.loading, onChange: type, onKeep: start })}
      </details>
    </div>
    ${h(ErrorNote, { error: reading.error ?? (line?.trim() && reading.data?.problem ? "" : error) })}
    <button class="primary">${line?.trim() ? "Read this hand" : begun ? "Go on" : "Start with my cards"}</button>
  </form>`;
}
