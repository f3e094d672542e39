// The front page: a table that is one click from a hand, and the way to host a game.
import { Choice, Dialog, ErrorNote, Field, Select } from "../components/controls.js";
import { Felt } from "../components/felt.js";
import { RuleSheet } from "../components/rule-sheet.js";
import { RulesPicker } from "../components/rules-picker.js";
import { CLOCKS, levelOptions } from "../components/table-options.js";
import { api, useApi } from "../lib/api.js";
import { usePreference } from "../lib/preferences.js";
import { navigate } from "../lib/router.js";
import { h, html, useState } from "../lib/ui.js";

/** @import { RulesChoice } from "../components/rules-picker.js" */

/** @type {[number, string][]} */
const SEATS = [2, 3, 4, 5, 6, 7].map((seats) => [seats, String(seats)]);
/** @type {RulesChoice} */
const USUAL_RULES = { preset: "wsop" };

/** Makes a table and goes to it. */
function useNewTable() {
  const [state, setState] = useState({ busy: false, error: "" });
  /** @param {object} form */
  function create(form) {
    setState({ busy: true, error: "" });
    api("/api/tables", form).then(
      ({ id }) => navigate(`/t/${id}`),
      (error) => setState({ busy: false, error: error.message }),
    );
  }
  return { ...state, create };
}

export default function Lobby() {
  const { data, error } = useApi("/api/tables");
  const [seats, setSeats] = usePreference("seats", 6);
  const [rules, setRules] = usePreference("rules", USUAL_RULES);
  const [level, setLevel] = usePreference("level", "expert");
  const [dialog, setDialog] = useState("");
  const onClose = () => setDialog("");
  const table = useNewTable();
  if (!data) return h(ErrorNote, { error });

  /** @type {string[]} */
  const levels = data.levels;
  const bots = levels.includes(level) ? level : levels[0];
  const deal = () => table.create({ practice: true, name: "Practice", your_name: "You", seats, rules, bots });
  const stack = data.stack;
  const opponents = data.bot_names.map((/** @type {string} */ name) => ({
    name,
    stack,
    bot: bots,
    cards: Array(5).fill(null),
  }));
  const chairs = Array.from({ length: seats }, (_, chair) => (chair ? opponents[chair - 1] : { name: "You", stack }));
  const own = {
    chair: 0,
    cards: ["5c", "4d", "3h", "2s", "Ac"],
    readings: [],
    discards: [],
    may_pick: false,
    turn: null,
  };
  return html`
    ${h(
      Felt,
      { scene: { chairs }, own },
      html`
      <h1>Archie</h1>
      <p>Five cards, three draws. High and low split the pot.</p>
      <button class="deal" autofocus disabled=${table.busy} onClick=${deal}>Deal me in</button>
      <button class="learn" onClick=${() => setDialog("rules")}>How to play</button>
    `,
    )}
    <div class="stack">
      ${h(ErrorNote, { error: table.error })}
      <section class="panel stack">
        <h2>Against bots</h2>
        ${h(Choice, { label: "Players", value: seats, options: SEATS, onChange: setSeats })}
        ${h(Select, { label: "Opponents", value: bots, options: levelOptions(levels), onChange: setLevel })}
        ${h(RulesPicker, { value: rules, onChange: setRules })}
      </section>
      <section class="panel stack">
        <h2>With friends</h2>
        <button onClick=${() => setDialog("host")}>Host a game</button>
      </section>
      ${
        data.tables.length > 0 &&
        html`<section class="panel"><h2>Your tables</h2><ul class="games">${data.tables.map(listed)}</ul></section>`
      }
    </div>
    ${dialog === "host" && h(Dialog, { title: "Host a game", onClose }, h(HostForm, null))}
    ${dialog === "rules" && h(Dialog, { title: "How to play", onClose }, h(RuleSheet, { url: "/api/rules/sheet", rules }))}
  `;
}

/** @param {any} table */
function listed({ id, name, game, practice, players, bots, hands, saved, ended }) {
  const day = new Date(1000 * saved).toLocaleDateString(undefined, { month: "short", day: "numeric" });
  const against = bots.length && `Against ${bots.length} ${bots[0]} bot${bots.length > 1 ? "s" : ""}`;
  return html`<li>
    <a href=${`/t/${id}`}>
      <span><b>${name}</b> <span class="badge">${ended ? "ended" : hands ? `hand ${hands}` : "not started"}</span></span>
      <small>${day} · ${(practice ? against : players.join(", ")) || game}</small>
    </a>
  </li>`;
}

function HostForm() {
  const [yourName, setYourName] = usePreference("name", "");
  const [form, setForm] = usePreference("hosting", {
    name: "Home game",
    stakes: "10/20",
    stack: "",
    seats: 6,
    clock: /** @type {number | null} */ (null),
    rules: USUAL_RULES,
  });
  const table = useNewTable();
  const set = (/** @type {string} */ name) => (/** @type {any} */ value) => setForm({ ...form, [name]: value });
  const typed = (/** @type {(text: string) => void} */ change) => (/** @type {any} */ event) =>
    change(event.target.value);
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    table.create({ ...form, your_name: yourName, stack: form.stack ? Number(form.stack) : null });
  }
  return html`<form class="stack" onSubmit=${submit}>
    <div class="fields two">
      <${Field} label="Your name"><input required autofocus maxlength="20" value=${yourName} onInput=${typed(setYourName)} /><//>
      <${Field} label="Table name"><input required maxlength="40" value=${form.name} onInput=${typed(set("name"))} /><//>
      <${Field} label="Stakes"><input required value=${form.stakes} onInput=${typed(set("stakes"))} /><//>
      <${Field} label="Buy-in">
        <input type="number" min="1" placeholder="Suits the stakes" value=${form.stack} onInput=${typed(set("stack"))} />
      <//>
    </div>
    ${h(Choice, { label: "Seats", value: form.seats, options: SEATS, onChange: set("seats") })}
    ${h(Choice, { label: "Clock", value: form.clock, options: CLOCKS, onChange: set("clock") })}
    ${h(RulesPicker, { value: form.rules, stakes: form.stakes, onChange: set("rules") })} ${h(ErrorNote, { error: table.error })}
    <button class="primary submit" disabled=${table.busy}>Make the table</button>
  </form>`;
}
