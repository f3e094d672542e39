// The choices that both the front page and a table offer.
import { h, html } from "../lib/ui.js";
import { TextField } from "./controls.js";
import { RulesPicker, withoutStakes } from "./rules-picker.js";

/** @type {[number | null, string][]} */
export const CLOCKS = [
  [null, "None"],
  [15, "15 s"],
  [30, "30 s"],
  [60, "1 min"],
  [120, "2 min"],
];

/** @type {[number | null, string][]} */
export const BANKS = [
  [null, "As the clock"],
  [0, "None"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [180, "3 minutes"],
];

/** @type {Record<string, string>} */
const LEVELS = {
  master: "Master: thinks about each spot",
  expert: "Expert: strong and instant",
  basic: "Basic: sound and simple",
  caller: "Caller: never folds",
  random: "Random: anything goes",
  "home-game": "A home game: mixed and loose",
  loose: "Loose: plays and chases too much",
  tight: "Tight: folds too much",
  "never-bluffs": "Honest: never bluffs",
  aggressive: "Aggressive: bets too much",
};

/** @param {string[]} levels */
export const levelOptions = (levels) => levels.map((name) => [name, LEVELS[name] ?? name]);

/**
 * The fields for a table's stakes, buy-in and rules, to be laid out by their form.
 * @template {import("server").TermsForm} Form
 * @param {Form} form
 * @param {(form: Form) => void} onChange
 */
export function termsFields(form, onChange) {
  /** @param {"stack" | "min_stack" | "max_stack"} name @param {string} label @param {string} placeholder */
  const amount = (name, label, placeholder) =>
    h(TextField, {
      label,
      placeholder,
      inputmode: "decimal",
      value: form[name],
      onChange: (text) => onChange({ ...form, [name]: text }),
    });
  return {
    stakes: h(TextField, {
      label: "Stakes",
      required: true,
      value: form.stakes,
      onChange: (stakes) => onChange({ ...form, stakes, rules: withoutStakes(form.rules) }),
    }),
    /** @param {string} label */
    stack: (label) => amount("stack", label, "Suits the stakes"),
    range: html`${amount("min_stack", "Least to buy", "The buy-in")}${amount("max_stack", "Most to buy", "The buy-in")}`,
    rules: h(RulesPicker, {
      value: /** @type {import("./rules-picker.js").RulesChoice} */ (form.rules),
      stakes: form.stakes,
      onChange: (rules) => onChange({ ...form, rules }),
    }),
  };
}
