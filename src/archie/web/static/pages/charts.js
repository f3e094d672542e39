// The Charts page: what the expert does with each starting hand. The address holds the choices.
import { Choice, ErrorNote, Field, Loading, Select } from "../components/controls.js";
import { useApi } from "../lib/api.js";
import { navigate } from "../lib/router.js";
import { classes, h, html, percent, useState } from "../lib/ui.js";
import { rulesIn, rulesQuery, useChosenRules } from "./study/rules.js";

/** @import { ChartTable, Column, ChartGroup } from "server" */
/** @import { RulesChoice } from "../components/rules-picker.js" */
/** @typedef {Column["overall"]} Mix */

const BETS = ["raise", "call", "check", "fold"];
const LEAST = 0.1;
const GAMES = [
  ["wsop", "Nines"],
  ["barge", "Sixes"],
];
const letter = (/** @type {string} */ action) => (action === "check" ? "X" : action[0].toUpperCase());

/** Which of `GAMES` these rules are, or "house". @param {RulesChoice} rules */
const gameOf = ({ preset, odd_chip, ...changes }) =>
  preset === "777" || Object.keys(changes).length ? "house" : preset === "barge" ? "barge" : "wsop";

/** @param {import("../lib/router.js").PageProps} props */
export default function Charts({ query }) {
  const [chosenRules, chooseRules] = useChosenRules();
  const rules = query.has("rules") ? rulesIn(query) : chosenRules;
  const [house] = useState(gameOf(rules) === "house" ? rules : null);
  const asked = {
    seats: query.get("seats") ?? "6",
    table: query.get("table") ?? "open",
    hand: query.get("hand") ?? "",
  };
  const game = new URLSearchParams(rulesQuery(rules));
  const { data, error, loading } = useApi(`/api/charts?${game}&seats=${encodeURIComponent(asked.seats)}`);
  const found = useApi(asked.hand ? `/api/charts/rows?${game}&hand=${encodeURIComponent(asked.hand)}` : null);
  const rows = (!found.loading && found.data?.rows) || [];
  const tables = data?.tables ?? [];
  const table = tables.find(({ name }) => name === asked.table) ?? tables[0];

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
      ${h(Choice, {
        label: "High needs",
        value: gameOf(rules),
        options: house ? [...GAMES, ["house", "My rules"]] : GAMES,
        onChange: changeGame,
      })}
      ${h(Choice, {
        label: "Players",
        value: asked.seats,
        options: [..."23456"].map((count) => [count, count]),
        onChange: (seats) => go({ seats }),
      })}
      ${h(Select, {
        label: "Spot",
        value: asked.table,
        options: tables.map(({ name, title }) => [name, title]),
        onChange: (name) => go({ table: name }),
      })}
      ${h(Finder, { hand: asked.hand, onFind: (hand) => go({ hand }) })}
      <button type="button" onClick=${() => print()}>Print</button>
    </div>
    ${h(ErrorNote, { error: error ? null : found.error })}
    ${h(ErrorNote, { error })} ${loading && html`<${Loading} label="Counting every deal…" />`}
    ${
      data &&
      table &&
      html`<section class=${classes("sheet panel stack", loading && "stale")}>
      <header>
        <h2>${table.title}</h2>
        <p class="muted">${data.title}, as the expert plays it.</p>
        ${
          table.name !== "keep" &&
          html`<p class="legend">
          ${BETS.map((action) => html`<span><b class=${action}>${letter(action)}</b> ${action}</span>`)}
          <span>R60 is 60% of the time</span>
        </p>`
        }
      </header>
      ${data.notice && html`<p class="note">${data.notice}</p>`}
      ${h(Grid, { groups: data.groups, table, hand: asked.hand, rows: loading ? [] : rows })}
      <p><small>
        A hand is in the first row that it fits. A percentage shows that a group's hands are played in more than one way, by
        their side cards or by chance; actions under 10% are left out. A blank hand does not get this far.
      </small></p>
      <p class="onward"><small>
        Each seat's name opens its spot in the <a href="/explorer">Explorer</a>, which also has limped pots, raises
        with callers, and later rounds.
      </small></p>
    </section>`
    }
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

/** With `rows`, those groups are repeated at the top. @param {{groups: ChartGroup[], table: ChartTable, hand: string, rows: number[]}} props */
function Grid({ groups, table, hand, rows }) {
  const { columns } = table;
  const cell = (/** @type {Mix} */ mix) => h(table.name === "keep" ? Keeps : Bets, { mix });
  /** @param {number} place */
  const row = (place) => html`<tr aria-current=${rows.includes(place) ? "true" : undefined}>
    <th scope="row">${groups[place].name}</th>
    <td class="dealt number">${(100 * groups[place].dealt).toFixed(2)}%</td>
    ${columns.map((column) => cell(column.mixes[place]))}
  </tr>`;
  /** @param {string} words */
  const heading = (words) =>
    html`<tr class="section"><th scope="rowgroup" colspan=${columns.length + 1}>${words}</th></tr>`;
  const sections = [...new Set(groups.map((group) => group.section))];
  return html`<table class=${classes(columns.length > 3 && "many", table.name === "keep" && "keep")}>
    <thead>
      <tr>
        <th scope="col">Hand</th><th scope="col" class="dealt number">Dealt</th>
        ${columns.map(
          ({ head, line }) => html`<th scope="col"><a href=${`/explorer?${new URLSearchParams({ line })}`}
          title="Open this spot in the Explorer">${head}</a></th>`,
        )}
      </tr>
    </thead>
    ${
      rows.length > 0 &&
      html`<tbody class="found" aria-live="polite">
        ${heading(`${hand} is in ${rows.length > 1 ? "one of these rows" : "this row"}`)}
        ${rows.map(row)}
      </tbody>`
    }
    ${sections.map(
      (section) => html`<tbody>
        ${heading(section)} ${groups.map((group, place) => group.section === section && row(place))}
      </tbody>`,
    )}
    <tbody>
      <tr class="section"><th scope="row">All hands</th><td class="dealt"></td>${columns.map(({ overall }) => cell(overall))}</tr>
    </tbody>
  </table>`;
}

/** The usual actions, each with a percentage unless it is nearly always taken. @param {Mix} mix */
const usual = (mix) =>
  Object.entries(mix)
    .filter(([, often]) => often >= LEAST)
    .sort(([one], [other]) => BETS.indexOf(one) - BETS.indexOf(other))
    .map(([action, often]) => ({ action, often, sure: often > 1 - LEAST }));

/** @param {{mix: Mix}} props */
function Bets({ mix }) {
  const words = Object.entries(mix)
    .map(([action, often]) => `${action} ${percent(often)}`)
    .join(", ");
  return html`<td title=${words}><div class="mix" role="img" aria-label=${words || "does not get this far"}>
    ${BETS.map((action) => mix[action] > 0 && html`<i class=${action} style=${{ flexGrow: 100 * mix[action] }}></i>`)}
    <span>
      ${usual(mix).map(({ action, often, sure }) => html`<b>${letter(action)}${!sure && Math.round(100 * often)}</b>`)}
    </span>
  </div></td>`;
}

/** @param {{mix: Mix}} props */
function Keeps({ mix }) {
  return html`<td class="keeps">${usual(mix)
    .map(({ action, often, sure }) => (sure ? action : `${action} ${percent(often)}`))
    .join(", ")}</td>`;
}
