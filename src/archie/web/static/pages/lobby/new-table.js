// Making a table.
import { Check, Choice, ErrorNote, Select, TextField } from "../../components/controls.js";
import { BANKS, CLOCKS, termsFields } from "../../components/table-options.js";
import { api } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { navigate } from "../../lib/router.js";
import { h, html, useState } from "../../lib/ui.js";

/** @import { RulesChoice } from "../../components/rules-picker.js" */

/** @type {[number, string][]} */
export const SEATS = [2, 3, 4, 5, 6, 7].map((seats) => [seats, String(seats)]);
/** @type {RulesChoice} */
export const USUAL_RULES = { preset: "wsop" };

/** Makes a table and goes to it. */
export function useNewTable() {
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
  club: true,
  isTournament: false,
  minutes: 10,
  rebuy_levels: 0,
  entry: "10",
  payouts: "",
};
const LEVEL_LENGTHS = [3, 5, 8, 10, 15, 20, 30].map((minutes) => [minutes, `${minutes} minutes`]);
const REBUYS = [0, 1, 2, 3, 4, 6].map((levels) => [levels, levels ? `Through level ${levels}` : "None"]);

/** @param {{me: import("server").Me}} props */
export function HostForm({ me }) {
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
      your_name: me.name ?? yourName,
    });
  }
  const { stakes, stack, range, rules } = termsFields(form, setForm);
  const games = [
    [false, "Cash game"],
    [true, "Tournament"],
  ];
  return html`<form class="stack" onSubmit=${submit}>
    <div class="fields two">
      ${me.host && h(TextField, { label: "Your name", required: true, autofocus: true, maxlength: 20, value: yourName, onChange: setYourName })}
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
      ${rules} ${me.host && h(Check, bind("club", "Show it to the club’s members"))}
      <details>
        <summary>More${form.season.trim() && ` (season: ${form.season})`}</summary>
        <div class="fields two">
          ${!form.isTournament && range}
          ${me.host && h(TextField, { ...bind("season", "Season"), maxlength: 40, placeholder: "Home games" })}
          ${form.clock && h(Select, { ...bind("bank", "Time bank"), options: BANKS })}
        </div>
        ${h(Check, bind("approving", "I approve every buy"))} ${!form.isTournament && h(Check, bind("straddles", "Allow straddles"))}
      </details>
    </div>
    <div class="submit">
      ${h(ErrorNote, { error: table.error })}<button class="primary" disabled=${table.busy}>Make the table</button>
    </div>
  </form>`;
}
