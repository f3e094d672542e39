// The front page: a table that is one click from a hand, the club's games, and how I am doing.
import { Choice, Dialog, ErrorNote, Select } from "../components/controls.js";
import { Felt } from "../components/felt.js";
import { RuleSheet } from "../components/rule-sheet.js";
import { RulesPicker } from "../components/rules-picker.js";
import { DeviceRequests } from "../components/sharing.js";
import { levelOptions } from "../components/table-options.js";
import { TableSwitch, useTable } from "../components/table-switch.js";
import { useApi } from "../lib/api.js";
import { usePreference } from "../lib/preferences.js";
import { h, html, useState } from "../lib/ui.js";
import { HostForm, SEATS, USUAL_RULES, useNewTable } from "./lobby/new-table.js";
import { OpenTables, OtherTables, Progress, Seasons } from "./lobby/panels.js";

/** @param {import("../lib/router.js").PageProps} props */
export default function Lobby({ me }) {
  const { data, error } = useApi("/api/tables", undefined, { every: 5 });
  const progress = useApi("/api/me/progress").data;
  const [seats, setSeats] = usePreference("seats", 6);
  const [rules, setRules] = usePreference("rules", USUAL_RULES);
  const [level, setLevel] = usePreference("level", "");
  const [kind, setKind] = useTable();
  const [lesson] = usePreference("lesson", null);
  const [dialog, setDialog] = useState("");
  const onClose = () => setDialog("");
  const table = useNewTable();
  if (!data) return h(ErrorNote, { error });

  const isNew = !lesson && progress?.winnings.hands === 0;
  const { levels } = data;
  // The switch that advice follows also chooses the bots, unless others have been picked.
  const usual = { tough: levels[0], loose: Object.keys(data.mixes)[0] };
  const bots = levels.includes(level) && !Object.values(usual).includes(level) ? level : usual[kind];
  const setTable = (/** @type {typeof kind} */ next) => (setKind(next), setLevel(""));
  /** @param {string} next */
  const setBots = (next) =>
    next === usual.tough ? setTable("tough") : next === usual.loose ? setTable("loose") : setLevel(next);
  const deal = () => table.create({ practice: true, name: "Practice", your_name: "You", seats, rules, bots });
  const stack = data.stack;
  const opponents = data.bot_names.map((name, place) => ({
    name,
    stack,
    bot: data.mixes[bots]?.[place] ?? bots,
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
      ${
        isNew
          ? html`<a class="button lesson" href="/lesson"><small>New to Archie?</small> Take the lesson</a>`
          : html`<button class="learn" onClick=${() => setDialog("rules")}>How to play</button>`
      }
    `,
    )}
    <div class="stack first">
      ${me.host && h(DeviceRequests, null)} ${h(ErrorNote, { error: table.error })}
      ${h(OpenTables, { tables: data.tables, me })}
    </div>
    <div class="stack rest">
      ${data.damaged.map((error) => h(ErrorNote, { error }))}
      <section class="panel stack">
        <h2>Against bots</h2>
        ${h(Choice, { label: "Players", value: seats, options: SEATS, onChange: setSeats })}
        ${h(TableSwitch, { table: kind, setTable })}
        ${h(Select, { label: "Bots", value: bots, options: levelOptions(levels), onChange: setBots })}
        ${h(RulesPicker, { value: rules, onChange: setRules })}
        ${isNew && html`<button class="quiet" onClick=${() => setDialog("rules")}>How to play</button>`}
      </section>
      ${
        data.may_host &&
        html`<section class="panel stack">
          <h2>With friends</h2>
          <div class="fields two">
            <button onClick=${() => setDialog("host")}>Host a game</button>
            ${me.host && html`<a class="button" href="/club">Your club</a>`}
          </div>
        </section>`
      }
    </div>
    <div class="panels">
      ${data.seasons.length > 0 && h(Seasons, { seasons: data.seasons })} ${progress && h(Progress, progress)}
      ${h(OtherTables, { tables: data.tables })}
    </div>
    ${dialog === "host" && h(Dialog, { title: "Host a game", onClose }, h(HostForm, { me }))}
    ${dialog === "rules" && h(Dialog, { title: "How to play", onClose }, h(RuleSheet, { url: "/api/rules/sheet", rules }))}
  `;
}
