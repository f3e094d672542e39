// The front page: a table that is one click from a hand, and the way to host a game.
import { Check, Choice, Dialog, ErrorNote, Select, TextField } from "../components/controls.js";
import { Felt } from "../components/felt.js";
import { Season } from "../components/ledger.js";
import { RuleSheet } from "../components/rule-sheet.js";
import { RulesPicker } from "../components/rules-picker.js";
import { BANKS, CLOCKS, levelOptions, termsFields } from "../components/table-options.js";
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
  const { data, error, reload } = useApi("/api/tables");
  const [seats, setSeats] = usePreference("seats", 6);
  const [rules, setRules] = usePreference("rules", USUAL_RULES);
  const [level, setLevel] = usePreference("level", "");
  const [dialog, setDialog] = useState("");
  const [season, setSeason] = useState("");
  const onClose = () => setDialog("");
  const table = useNewTable();
  if (!data) return h(ErrorNote, { error });

  const { levels } = data;
  const bots = levels.includes(level) ? level : levels[0];
  const deal = () => table.create({ practice: true, name: "Practice", your_name: "You", seats, rules, bots });
  const stack = data.stack;
  const opponents = data.bot_names.map((name) => ({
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
      ${h(ErrorNote, { error: table.error })} ${data.damaged.map((error) => h(ErrorNote, { error }))}
      <section class="panel stack">
        <h2>Against bots</h2>
        ${h(Choice, { label: "Players", value: seats, options: SEATS, onChange: setSeats })}
        ${h(Select, { label: "Opponents", value: bots, options: levelOptions(levels), onChange: setLevel })}
        ${h(RulesPicker, { value: rules, onChange: setRules })}
        <small>New to Archie? <a href="/lesson">Take the ten-minute lesson</a>.</small>
      </section>
      <section class="panel stack">
        <h2>With friends</h2>
        <button onClick=${() => setDialog("host")}>Host a game</button>
        ${data.seasons.map(
          ([name, id]) =>
            html`<button class="quiet" onClick=${() => setSeason(id)}><span>Season: <bdi>${name}</bdi></span></button>`,
        )}
        ${
          data.tables.some((listed) => !listed.practice) &&
          h(Check, {
            label: "Guests may study between hands",
            value: data.guests_study,
            onChange: (on) => api("/api/tables/guests-study", { on }).then(reload),
          })
        }
      </section>
      ${
        data.tables.length > 0 &&
        html`<section class="panel"><h2>Your tables</h2><ul class="games">${data.tables.map(listed)}</ul></section>`
      }
    </div>
    ${dialog === "host" && h(Dialog, { title: "Host a game", onClose }, h(HostForm, null))}
    ${season && h(Dialog, { title: "Season", onClose: () => setSeason("") }, h(Season, { id: season }))}
    ${dialog === "rules" && h(Dialog, { title: "How to play", onClose }, h(RuleSheet, { url: "/api/rules/sheet", rules }))}
  `;
}

/** @param {import("server").ListedTable} table */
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

const USUAL_GAME = {
  name: "Home game",
  stakes: "10/20",
  stack: "",
  min_stack: "",
  max_stack: "",
  seats: 6,
  clock: /** @type {number | null} */ (null),
  bank: /** @type {number | null} */ (null),
  /** @type {Record<string, any>} */
  rules: USUAL_RULES,
  approving: false,
  straddles: false,
  season: "",
  isTournament: false,
  minutes: 10,
  rebuy_levels: 0,
  entry: "10",
  payouts: "",
};
const LEVEL_LENGTHS = [3, 5, 8, 10, 15, 20, 30].map((minutes) => [minutes, `${minutes} minutes`]);
const REBUYS = [0, 1, 2, 3, 4, 6].map((levels) => [levels, levels ? `Through level ${levels}` : "None"]);

function HostForm() {
  const [yourName, setYourName] = usePreference("name", "");
  const [remembered, setForm] = usePreference("hosting", USUAL_GAME);
  const form = { ...USUAL_GAME, ...remembered };
  const table = useNewTable();
  /** @template {keyof typeof form} Name @param {Name} name @param {string} label */
  const bind = (name, label) => ({
    label,
    value: form[name],
    onChange: (/** @type {unknown} */ value) => setForm({ ...form, [name]: value }),
  });
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const { isTournament, minutes, rebuy_levels, entry, payouts, season, ...game } = form;
    const tournament = { minutes, rebuy_levels, entry, payouts };
    table.create({
      ...game,
      ...(isTournament && { tournament, min_stack: null, max_stack: null }),
      ...(season.trim() && { season }),
      your_name: yourName,
    });
  }
  const { stakes, stack, range, rules } = termsFields(form, setForm);
  const games = [
    [false, "Cash game"],
    [true, "Tournament"],
  ];
  return html`<form class="stack" onSubmit=${submit}>
    <div class="fields two">
      ${h(TextField, { label: "Your name", required: true, autofocus: true, maxlength: 20, value: yourName, onChange: setYourName })}
      ${h(TextField, { ...bind("name", "Table name"), required: true, maxlength: 40 })}
      ${stakes} ${stack(form.isTournament ? "Starting chips" : "Buy-in")}
    </div>
    ${h(Choice, { ...bind("isTournament", "Game"), options: games })}
    ${
      form.isTournament &&
      html`<div class="fields two">
        ${h(TextField, { ...bind("entry", "Entry"), required: true, inputmode: "decimal" })}
        ${h(TextField, { ...bind("payouts", "Payouts, in %"), placeholder: "Suit the players" })}
        ${h(Select, { ...bind("minutes", "Each level"), options: LEVEL_LENGTHS })}
        ${h(Select, { ...bind("rebuy_levels", "Rebuys"), options: REBUYS })}
      </div>`
    }
    ${h(Choice, { ...bind("seats", "Seats"), options: SEATS })} ${h(Choice, { ...bind("clock", "Clock"), options: CLOCKS })}
    <div>
      ${rules}
      <details>
        <summary>More${form.season.trim() && ` (season: ${form.season})`}</summary>
        <div class="fields two">
          ${!form.isTournament && range}
          ${h(TextField, { ...bind("season", "Season"), maxlength: 40, placeholder: "Home games" })}
          ${form.clock && h(Select, { ...bind("bank", "Time bank"), options: BANKS })}
        </div>
        ${h(Check, bind("approving", "I approve every buy"))} ${h(Check, bind("straddles", "Allow straddles"))}
      </details>
    </div>
    <div class="submit">
      ${h(ErrorNote, { error: table.error })}<button class="primary" disabled=${table.busy}>Make the table</button>
    </div>
  </form>`;
}
