// Choose a preset, and change any house rule.
import { useApi } from "../lib/api.js";
import { h, html, useRef } from "../lib/ui.js";
import { Check, Choice, Select, TextField } from "./controls.js";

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

const BLINDS = ["small_blind", "big_blind"];

/** @param {Record<string, any>} choice @param {(name: string) => boolean} wanted */
const only = (choice, wanted) => Object.fromEntries(Object.entries(choice).filter(([name]) => wanted(name)));

/** @param {Record<string, any>} rules */
const isAnteOnly = (rules) => rules.big_blind === 0 && rules.small_blind === 0;

/** Without the blinds and bets that newly typed stakes replace. @param {Record<string, any>} choice */
export const withoutStakes = (choice) =>
  only(choice, (name) => (BLINDS.includes(name) ? isAnteOnly(choice) : !name.endsWith("_bet")));

/**
 * With `betting` false, it offers only the rules that decide a showdown.
 * `stakes`, such as "20/40", are the bets that the presets start from.
 * @param {{value: RulesChoice, onChange: (value: RulesChoice) => void, betting?: boolean,
 *   stakes?: string}} props
 */
export function RulesPicker({ value, onChange, betting = true, stakes = "" }) {
  const structure = stakes && value.betting ? `&betting=${value.betting}` : "";
  const answer = useApi(`/api/rules?stakes=${encodeURIComponent(stakes)}${structure}`).data;
  // Stakes that are half typed have no answer.
  const latest = useRef(answer);
  const data = (latest.current = answer ?? latest.current);
  const preset = data?.presets[value.preset];
  const rules = { ...preset, ...value };
  const changes = Object.keys(value).length - 1;

  /** @param {string} name @param {string} label */
  const bind = (name, label) => ({
    label,
    value: rules[name],
    onChange(/** @type {any} */ choice) {
      const next = { ...value, [name]: choice };
      if (choice === preset?.[name]) delete next[name];
      onChange(next);
    },
  });
  /** @param {string} name @param {string} label */
  function menu(name, label) {
    const options = data?.choices[name] ?? [];
    const listed = options.some(([option]) => option === rules[name]);
    return h(Select, { ...bind(name, label), options: listed ? options : [...options, [rules[name], rules[name]]] });
  }

  /** @param {string} name @param {string} label */
  function amount(name, label) {
    const { value, onChange } = bind(name, label);
    const typed = (/** @type {string} */ text) => onChange(/^(0|[1-9]\d*)$/.test(text) ? Number(text) : text);
    return h(TextField, { label, value, onChange: typed, required: true, inputmode: "decimal" });
  }
  /** @param {boolean} on */
  function setAnteOnly(on) {
    const ante = Number(rules.ante) ? rules.ante : Number(rules.small_blind) ? rules.small_blind : rules.big_blind;
    const rest = only(value, (name) => name !== "ante" && !BLINDS.includes(name));
    onChange({ ...rest, ...(on && { small_blind: 0, big_blind: 0, ante }), preset: value.preset });
  }
  /** A preset says nothing of the stakes, so they stay. @param {string} name */
  const setPreset = (name) =>
    onChange({ ...only(value, (rule) => rule === "betting" || Boolean(data?.amounts.includes(rule))), preset: name });

  const limit = rules.betting === "fixed-limit";
  /** @param {string} name */
  const chosen = (name) =>
    (data?.choices[name].find(([option]) => option === rules[name])?.[1] ?? rules[name]).toLowerCase();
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
      onChange: setPreset,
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
            !isAnteOnly(rules) && amount("small_blind", "Small blind"),
            !isAnteOnly(rules) && amount("big_blind", "Big blind"),
            (limit || isAnteOnly(rules)) && amount("small_bet", limit ? "Small bet" : "Least bet"),
            limit && amount("big_bet", "Big bet"),
            amount("ante", "Ante"),
            limit && menu("cap", "Bets a round"),
            limit && h(Check, bind("cap_lifts_heads_up", "No cap heads-up")),
            !isAnteOnly(rules) && h(Check, bind("limping", "Limping allowed")),
            h(Check, { label: "Ante only", value: isAnteOnly(rules), onChange: setAnteOnly }),
          ]
        }
      </div>`
      }
    </details>
  </div>`;
}
