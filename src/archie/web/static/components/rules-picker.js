// Choose a preset, and change any house rule.
import { useApi } from "../lib/api.js";
import { h, html } from "../lib/ui.js";
import { Check, Choice, NumberField, Select } from "./controls.js";

/**
 * A preset and the rules that differ from it, such as {preset: "wsop", cap: 4}.
 * `Rules.from_dict` reads it.
 * @typedef {{preset: string} & Record<string, any>} RulesChoice
 */

export const PRESETS = [
  ["wsop", "WSOP"],
  ["pagat", "Pagat"],
  ["barge", "BARGE"],
  ["777", "777"],
];

/**
 * With `betting` false, it offers only the rules that decide a showdown.
 * `stakes`, such as "20/40", are the bets that the presets start from.
 * @param {{value: RulesChoice, onChange: (value: RulesChoice) => void, betting?: boolean,
 *   stakes?: string}} props
 */
export function RulesPicker({ value, onChange, betting = true, stakes = "" }) {
  const { data } = useApi(`/api/rules?stakes=${encodeURIComponent(stakes)}`);
  const preset = data?.presets[value.preset];
  const rules = { ...preset, ...value };
  const changes = Object.keys(value).length - 1;

  /** @param {string} name @param {string} label */
  const bind = (name, label) => ({
    label,
    value: rules[name],
    onChange(/** @type {any} */ choice) {
      const next = { ...value, [name]: choice };
      if (choice === preset[name]) delete next[name];
      onChange(next);
    },
  });
  /** @param {string} name @param {string} label */
  function menu(name, label) {
    /** @type {[any, string][]} */
    const options = data?.choices[name];
    const listed = options.some(([option]) => option === rules[name]);
    return h(Select, { ...bind(name, label), options: listed ? options : [...options, [rules[name], rules[name]]] });
  }

  const limit = rules.betting === "fixed-limit";
  /** @param {string} name */
  const chosen = (name) =>
    (
      data?.choices[name].find((/** @type {any[]} */ [option]) => option === rules[name])?.[1] ?? rules[name]
    ).toLowerCase();
  const gist = preset && [
    `High: ${chosen("high_qualifier")}.`,
    `Low: ${chosen("low_qualifier")}.`,
    rules.badugi_qualifier !== "off" && `Badugi: ${chosen("badugi_qualifier")}.`,
    rules.nobody_qualifies !== "split" && `If nobody qualifies: ${chosen("nobody_qualifies")}.`,
    betting && limit && rules.cap !== "none" && `Cap: ${rules.cap}.`,
  ];
  return html`<div class="rules-picker">
    ${h(Choice, {
      label: "Rules",
      value: value.preset,
      options: PRESETS,
      onChange: (/** @type {any} */ name) => onChange({ preset: name }),
    })}
    ${gist && html`<small>${gist.filter(Boolean).join(" ")}</small>`}
    <details>
      <summary>House rules${betting && " and stakes"}${changes > 0 && ` (${changes} changed)`}</summary>
      ${
        preset &&
        html`<div class="fields">
        ${menu("high_qualifier", "High needs")} ${menu("low_qualifier", "Low needs")}
        ${menu("badugi_qualifier", "Badugi share")} ${menu("nobody_qualifies", "If nobody qualifies")}
        ${menu("odd_chip", "Odd chip goes to")}
        ${
          betting && [
            menu("betting", "Betting"),
            h(NumberField, bind("small_blind", "Small blind")),
            h(NumberField, bind("big_blind", "Big blind")),
            limit && h(NumberField, bind("small_bet", "Small bet")),
            limit && h(NumberField, bind("big_bet", "Big bet")),
            h(NumberField, bind("ante", "Ante")),
            limit && menu("cap", "Bets a round"),
            limit && h(Check, bind("cap_lifts_heads_up", "No cap heads-up")),
            h(Check, bind("limping", "Limping allowed")),
          ]
        }
      </div>`
      }
    </details>
  </div>`;
}
