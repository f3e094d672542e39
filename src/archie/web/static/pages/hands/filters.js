// Choose which hands a page is about. The choice is kept in the address.
import { Field, Select } from "../../components/controls.js";
import { navigate } from "../../lib/router.js";
import { h, html, useState } from "../../lib/ui.js";

const NAMES = ["since", "until", "table", "stakes", "rules", "players", "mistakes"];

/** The filters in `query`, as a query of their own. @param {URLSearchParams} query */
export const filtersIn = (query) =>
  new URLSearchParams([...query].filter(([name, value]) => NAMES.includes(name) && value));

/** @param {{filters: URLSearchParams, choices: import("server").Choices}} props */
export function Filters({ filters, choices }) {
  const count = [...filters].length;
  const [startsOpen] = useState(count > 0 || innerWidth > 700);

  /** @param {string} name @param {string} value */
  function set(name, value) {
    const query = filtersIn(new URLSearchParams({ ...Object.fromEntries(filters), [name]: value }));
    const order = new URLSearchParams(location.search).get("order");
    navigate(`${location.pathname}?${query}${order ? `&order=${order}` : ""}`, { replace: true });
  }
  /** A year is typed a digit at a time, so a day counts only once it is whole. @param {string} name @param {string} label */
  const day = (name, label) => html`<${Field} label=${label}>
    <input type="date" min="1900-01-01" max="2999-12-31" value=${filters.get(name) ?? ""}
      onChange=${(/** @type {{target: HTMLInputElement}} */ { target }) => target.validity.valid && set(name, target.value)} />
  <//>`;
  /** @param {keyof import("server").Choices} name @param {string} label */
  function menu(name, label) {
    const value = filters.get(name) ?? "";
    const listed = [...new Set([...choices[name].map(String), value])].filter(Boolean);
    const options = [["", "All"], ...listed.map((choice) => [choice, choice])];
    return h(Select, { label, value, options, onChange: (chosen) => set(name, chosen) });
  }

  return html`<details class="filters" open=${startsOpen}>
    <summary>Filters${count > 0 && ` (${count})`}</summary>
    <div>
      ${day("since", "From")} ${day("until", "To")} ${menu("table", "Table")} ${menu("stakes", "Stakes")}
      ${menu("rules", "Rules")} ${menu("players", "Players")}
      <button type="button" class="quiet" disabled=${!count} onClick=${() => navigate(location.pathname, { replace: true })}>Clear</button>
    </div>
  </details>`;
}
