// The first screen of the entry form: the game, the seats and where I sat.
import { Check, Choice, ErrorNote, Field, NumberField, Select } from "../../components/controls.js";
import { RulesPicker } from "../../components/rules-picker.js";
import { api, useApi } from "../../lib/api.js";
import { h, html, useRef, useState } from "../../lib/ui.js";

/**
 * A stack of null is one that was deep enough not to matter.
 * @typedef {{rules: any, stacks: (number | null)[], names: string[], hero: number, venue: string,
 *   date: string | null, dead_small_blind: boolean, posters: number[], carried_in: number}} Table
 */

/** @type {Table} */
export const USUAL_TABLE = {
  rules: { preset: "wsop" },
  stacks: Array(6).fill(null),
  names: Array(6).fill(""),
  hero: 5,
  venue: "",
  date: null,
  dead_small_blind: false,
  posters: [],
  carried_in: 0,
};

/** @param {{table: Table, onChange: (table: Table) => void, onStart: () => void}} props */
export function Setup({ table, onChange, onStart }) {
  const { data, error } = useApi("/api/hands/entry", table);
  const [stakesError, setStakesError] = useState("");
  // The stakes in force are only a placeholder: as a value, they could arrive in the midst of typing.
  const [typedStakes, setTypedStakes] = useState(/** @type {string | null} */ (null));
  // The stakes come back from the server, by when other fields may have changed.
  const latest = useRef(table);
  latest.current = table;
  const change = (/** @type {Partial<Table>} */ changes) => onChange({ ...latest.current, ...changes });
  const seats = table.stacks.map((_, seat) => seat);
  const position = (/** @type {number} */ seat) => data?.positions[seat] ?? `Seat ${seat + 1}`;

  /** @param {any} players */
  function resize(players) {
    const kept = Array.from({ length: players }, (_, seat) => seat);
    change({
      stacks: kept.map((seat) => table.stacks[seat] ?? null),
      names: kept.map((seat) => table.names[seat] ?? ""),
      hero: table.hero === seats.length - 1 ? players - 1 : Math.min(table.hero, players - 1),
      posters: [],
    });
  }

  /** @param {any} event */
  async function readStakes({ target }) {
    const text = target.value;
    setTypedStakes(text);
    const stakes = await api(`/api/hands/stakes?${new URLSearchParams({ text })}`).catch((refusal) => refusal);
    if (target.value !== text) return;
    setStakesError(stakes instanceof Error ? stakes.message : "");
    if (!(stakes instanceof Error)) change({ rules: { ...latest.current.rules, ...stakes } });
  }

  /** @param {any} rules */
  function changeRules(rules) {
    const { small_blind, big_blind, small_bet, big_bet } = table.rules;
    const stakes = small_bet && rules.preset !== table.rules.preset && { small_blind, big_blind, small_bet, big_bet };
    setTypedStakes(null);
    setStakesError("");
    change({ rules: JSON.parse(JSON.stringify({ ...rules, ...stakes })) });
  }

  /** @param {number} seat */
  function player(seat) {
    const { names, stacks, posters } = table;
    /** @template T @param {T[]} list @param {T} value */
    const put = (list, value) => list.map((old, place) => (place === seat ? value : old));
    return html`<div class="player">
      <span>${position(seat)}</span>
      <input aria-label=${`${position(seat)}: name`} maxlength="40" placeholder=${seat === table.hero ? "You" : "Name"} value=${names[seat]}
        onInput=${(/** @type {any} */ event) => change({ names: put(names, event.target.value) })} />
      <input aria-label=${`${position(seat)}: stack`} type="number" inputmode="numeric" min="1" placeholder=${data?.stacks[seat]} value=${stacks[seat] ?? ""}
        onInput=${(/** @type {any} */ event) => change({ stacks: put(stacks, event.target.value ? Number(event.target.value) : null) })} />
      <input aria-label=${`${position(seat)}: posted to come in`} type="checkbox" checked=${posters.includes(seat)}
        onChange=${() => change({ posters: seats.filter((other) => posters.includes(other) !== (other === seat)) })} />
    </div>`;
  }

  /** @param {Event} event */
  function start(event) {
    event.preventDefault();
    if (!stakesError && !error) onStart();
  }

  return html`<form class="panel stack setup" onSubmit=${start}>
    <h1>Enter a live hand</h1>
    <p class="muted">Say where you sat, then tap through the hand. You need only your own cards, and any that were shown.</p>
    ${h(Choice, { label: "Players dealt in", value: seats.length, options: [2, 3, 4, 5, 6, 7].map((n) => [n, String(n)]), onChange: resize })}
    <div class="pair">
      ${h(Select, { label: "My position", value: table.hero, options: seats.map((seat) => [seat, position(seat)]), onChange: (/** @type {any} */ hero) => change({ hero }) })}
      <${Field} label="Stakes">
        ${
          (table.rules.betting ?? "fixed-limit") === "fixed-limit"
            ? html`<input value=${typedStakes ?? ""} placeholder=${data?.stakes} onInput=${readStakes} />`
            : html`<input disabled value="Blinds, below" />`
        }
      <//>
      <${Field} label="Where">
        <input maxlength="80" placeholder="Optional" value=${table.venue} onInput=${(/** @type {any} */ event) => change({ venue: event.target.value })} />
      <//>
      <${Field} label="When">
        <input type="date" min="1900-01-01" max="2999-12-31" value=${table.date} onChange=${(/** @type {any} */ event) => change({ date: event.target.value || null })} />
      <//>
    </div>
    <div>
      ${h(RulesPicker, { value: table.rules, onChange: changeRules })}
      <details>
        <summary>Names, short stacks and posted blinds</summary>
        <div class="player muted"><span /><small>Name</small><small>Stack</small><small>Posted</small></div>
        ${seats.map(player)}
        <div class="pair">
          ${h(Check, { label: "No small blind", value: table.dead_small_blind, onChange: (dead_small_blind) => change({ dead_small_blind }) })}
          ${h(NumberField, { label: "Pot carried over", value: table.carried_in, onChange: (carried_in) => change({ carried_in }) })}
        </div>
      </details>
    </div>
    ${h(ErrorNote, { error: stakesError || error })}
    <button class="primary">Start with my cards</button>
  </form>`;
}
