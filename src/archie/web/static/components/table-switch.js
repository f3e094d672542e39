// Whom advice is for: opponents who play the strategy, or who limp, chase and seldom raise.
import { usePreference } from "../lib/preferences.js";
import { html } from "../lib/ui.js";
import { Choice } from "./controls.js";

/** @typedef {"tough" | "loose"} Table */

/** The switch's setting, which every page shares. Call it once a page, and pass the result on. */
export const useTable = () => usePreference("table", /** @type {Table} */ ("tough"));

/** @param {{table: Table, setTable: (table: Table) => void}} props */
export function TableSwitch({ table, setTable }) {
  const options = [
    ["tough", "Tough table"],
    ["loose", "Loose table"],
  ];
  return html`<${Choice} label="Opponents" value=${table} options=${options} onChange=${setTable} />`;
}
