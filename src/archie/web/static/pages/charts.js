// The Charts page: what the expert does with each starting hand. The address holds the choices.
import { Choice, ErrorNote, Loading, Select } from "../components/controls.js";
import { useApi } from "../lib/api.js";
import { navigate } from "../lib/router.js";
import { classes, h, html, percent } from "../lib/ui.js";

const BETS = ["raise", "call", "check", "fold"];
const LEAST = 0.1;
const letter = (/** @type {string} */ action) => (action === "check" ? "X" : action[0].toUpperCase());

/** @typedef {Record<string, number>} Mix */

/** @param {import("../lib/router.js").PageProps} props */
export default function Charts({ query }) {
  const asked = { rules: "wsop", seats: "6", table: "open", ...Object.fromEntries(query) };
  const { rules, seats } = asked;
  const { data, error, loading } = useApi(`/api/charts?${new URLSearchParams({ rules, seats })}`);
  /** @type {any[]} */
  const tables = data?.tables ?? [];
  const table = tables.find(({ name }) => name === asked.table) ?? tables[0];

  /** @param {keyof typeof asked} name @param {string} label @param {[string, string][]} options */
  const bind = (name, label, options) => ({
    label,
    options,
    value: asked[name],
    onChange: (/** @type {any} */ value) =>
      navigate(`/charts?${new URLSearchParams({ ...asked, [name]: value })}`, { replace: true }),
  });

  return html`<div class="stack">
    <h1>Charts</h1>
    <div class="controls panel">
      ${h(
        Choice,
        bind("rules", "High needs", [
          ["wsop", "Nines"],
          ["barge", "Sixes"],
        ]),
      )}
      ${h(
        Choice,
        bind(
          "seats",
          "Players",
          [..."23456"].map((count) => [count, count]),
        ),
      )}
      ${h(
        Select,
        bind(
          "table",
          "Spot",
          tables.map(({ name, title }) => [name, title]),
        ),
      )}
      <button type="button" onClick=${() => print()}>Print</button>
    </div>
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
      ${h(Grid, { groups: data.groups, table })}
      <p><small>
        A hand is in one group only. A percentage shows that a group's hands are played in more than one way, by
        their side cards or by chance; actions under 10% are left out. A blank hand does not get this far.
      </small></p>
    </section>`
    }
  </div>`;
}

/** @param {{groups: any[], table: any}} props */
function Grid({ groups, table }) {
  /** @type {any[]} */
  const columns = table.columns;
  const cell = (/** @type {Mix} */ mix) => h(table.name === "keep" ? Keeps : Bets, { mix });
  /** @param {any} group @param {number} place */
  const row = (group, place) => html`<tr>
    <th scope="row">${group.name}</th>
    <td class="dealt number">${(100 * group.dealt).toFixed(2)}%</td>
    ${columns.map((column) => cell(column.mixes[place]))}
  </tr>`;
  const sections = [...new Set(groups.map((group) => group.section))];
  return html`<table>
    <thead>
      <tr>
        <th scope="col">Hand</th><th scope="col" class="dealt number">Dealt</th>
        ${columns.map(({ head }) => html`<th scope="col">${head}</th>`)}
      </tr>
    </thead>
    ${sections.map(
      (section) => html`<tbody>
        <tr class="section"><th scope="rowgroup">${section}</th></tr>
        ${groups.map((group, place) => group.section === section && row(group, place))}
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
