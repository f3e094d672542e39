// The Charts page: the sheet, its second page and the full charts. The address holds the choices.
import { Choice, Field } from "../components/controls.js";
import { TableSwitch, useTable } from "../components/table-switch.js";
import { navigate } from "../lib/router.js";
import { h, html, useState } from "../lib/ui.js";
import { LaterPage, SheetPage } from "./charts/sheet.js";
import { FullChart } from "./charts/tables.js";
import { rulesIn, rulesQuery, useChosenRules } from "./study/rules.js";

/** @import { RulesChoice } from "../components/rules-picker.js" */

const PAGES = [
  ["sheet", "The sheet"],
  ["later", "Later rounds"],
  ["open", "Full charts"],
];
const GAMES = [
  ["wsop", "Nines"],
  ["barge", "Sixes"],
];

/** Which of `GAMES` these rules are, or "house". @param {RulesChoice} rules */
const gameOf = ({ preset, odd_chip, ...changes }) =>
  preset === "777" || Object.keys(changes).length ? "house" : preset === "barge" ? "barge" : "wsop";

/** @param {import("../lib/router.js").PageProps} props */
export default function Charts({ query }) {
  const [chosenRules, chooseRules] = useChosenRules();
  const rules = query.has("rules") ? rulesIn(query) : chosenRules;
  const [house] = useState(gameOf(rules) === "house" ? rules : null);
  const [table, setTable] = useTable();
  const asked = {
    seats: query.get("seats") ?? "",
    table: query.get("table") ?? (query.get("seats") === "2" ? "open" : "sheet"),
    hand: query.get("hand") ?? "",
  };
  const page = ["sheet", "later"].includes(asked.table) ? asked.table : "open";
  const game = String(new URLSearchParams({ ...rulesQuery(rules), table }));
  const { hand } = asked;
  const seats = asked.seats || "6";

  /** @param {Partial<typeof asked>} changes */
  function go(changes, to = rules) {
    const pairs = Object.entries({ ...rulesQuery(to), ...asked, ...changes }).filter(([, value]) => value);
    navigate(`/charts?${new URLSearchParams(pairs)}`, { replace: true });
  }
  /** @param {string} preset */
  function changeGame(preset) {
    const next = preset === "house" && house ? house : { preset };
    chooseRules(next);
    go({}, next);
  }

  return html`<div class="stack">
    <h1>Charts</h1>
    <div class="controls panel">
      ${h(Choice, { label: "Show", value: page, options: PAGES, onChange: (name) => go({ table: name }) })}
      ${h(Choice, {
        label: "High needs",
        value: gameOf(rules),
        options: house ? [...GAMES, ["house", "My rules"]] : GAMES,
        onChange: changeGame,
      })}
      ${h(TableSwitch, { table, setTable })}
      ${
        page === "open" &&
        h(Choice, {
          label: "Players",
          value: seats,
          options: [..."234567"].map((count) => [count, count]),
          onChange: (seats) => go({ seats }),
        })
      }
      ${page !== "later" && h(Finder, { hand, onFind: (hand) => go({ hand }) })}
      <button type="button" onClick=${() => print()}>Print</button>
    </div>
    ${page === "sheet" && h(SheetPage, { game, hand })}
    ${page === "later" && h(LaterPage, { game })}
    ${page === "open" && h(FullChart, { game, seats, name: asked.table, hand, onChoose: (name) => go({ table: name }) })}
  </div>`;
}

/** It looks as soon as five cards are typed. @param {{hand: string, onFind: (hand: string) => void}} props */
function Finder({ hand, onFind }) {
  const [text, setText] = useState(hand);
  /** @param {string} typed */
  function type(typed) {
    setText(typed);
    const fiveCards = /^\W*(?:(?:(?:10|[2-9TJQKA])[cdhs♠♥♦♣]\W*){5}|(?:(?:10|[2-9TJQKA])[\s,-]*){5})$/i.test(typed);
    if (fiveCards || hand) onFind(fiveCards ? typed.trim() : "");
  }
  return html`<form class="finder" onSubmit=${(/** @type {Event} */ event) => (event.preventDefault(), onFind(text.trim()))}>
    <${Field} label="Find a hand">
      <input type="search" value=${text} placeholder="3c3d4h5s6c" autocomplete="off" autocapitalize="off"
        spellcheck=${false} onInput=${(/** @type {any} */ event) => type(event.target.value)} />
    <//>
  </form>`;
}
