// The full charts: the strategy's own mix for each group of starting hands.
import { ErrorNote, Loading, Select } from "../../components/controls.js";
import { useApi } from "../../lib/api.js";
import { classes, h, html, percent } from "../../lib/ui.js";

/** @import { ChartTable, Column, ChartGroup } from "server" */
/** @typedef {Column["overall"]} Mix */

const BETS = ["raise", "call", "check", "fold"];
const LEAST = 0.1;
const letter = (/** @type {string} */ action) => (action === "check" ? "X" : action[0].toUpperCase());

/** @param {{game: string, seats: string, name: string, hand: string, onChoose: (name: string) => void}} props */
export function FullChart({ game, seats, name, hand, onChoose }) {
  const found = useApi(hand ? `/api/charts/rows?${game}&${new URLSearchParams({ hand })}` : null);
  const rows = (!found.loading && found.data?.rows) || [];
  const asked = new URLSearchParams({ seats, name, ...(rows.length > 0 && { hand }) });
  const { data, error, loading } = useApi(`/api/charts?${game}&${asked}`);
  const table = data?.tables.find(({ columns }) => columns.length > 0);
  return html`${h(ErrorNote, { error: error ?? found.error })}
    ${loading && html`<${Loading} label="Solving, and counting every deal…" />`}
    ${
      data &&
      table &&
      html`<section class=${classes("page full panel stack", loading && "stale")}>
      ${h(Select, {
        label: "Spot",
        value: table.name,
        options: data.tables.map(({ name, title }) => [name, title]),
        onChange: onChoose,
      })}
      <header>
        <h2>${table.title}</h2>
        <p class="muted">${data.title}, as master plays it.</p>
        ${
          !table.name.startsWith("keep") &&
          html`<p class="legend">
          ${BETS.map((action) => html`<span><b class=${action}>${letter(action)}</b> ${action}</span>`)}
          <span>R60 is 60% of the time</span>
        </p>`
        }
      </header>
      ${h(Grid, { groups: data.groups, table, hand, rows: loading ? [] : rows })}
      <p><small>
        A hand is in the first row that it fits. A percentage shows that a group's hands are played in more than one way, by
        their side cards or by chance; actions under 10% are left out. A blank hand does not get this far.
        <span class="onward">Each seat's name opens its spot in the Explorer.</span>
      </small></p>
    </section>`
    }`;
}

/** With `rows`, the hand and its groups come first. @param {{groups: ChartGroup[], table: ChartTable, hand: string, rows: number[]}} props */
function Grid({ groups, table, hand, rows }) {
  const { columns } = table;
  const isKeep = table.name.startsWith("keep");
  const cell = (/** @type {Mix} */ mix) => h(isKeep ? Keeps : Bets, { mix });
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
  return html`<table class=${classes(columns.length > 3 && "many", isKeep && "keep")}>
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
        <tr class="section own"><th scope="row">${hand}</th><td class="dealt"></td>${columns.map(({ hand }) => cell(hand ?? {}))}</tr>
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
