// The rules that decide a showdown, as an address holds them and as this browser remembers them.
import { usePreference } from "../../lib/preferences.js";

/** @import { RulesChoice } from "../../components/rules-picker.js" */

const NAMES = ["high_qualifier", "low_qualifier", "badugi_qualifier", "nobody_qualifies", "odd_chip"];

/** @param {Iterable<[string, any]>} pairs @param {boolean} wanted */
const ofShowdown = (pairs, wanted = true) =>
  Object.fromEntries([...pairs].filter(([name]) => NAMES.includes(name) === wanted));

/** @param {URLSearchParams} query @returns {RulesChoice} */
export const rulesIn = (query) => ({ preset: query.get("rules") ?? "wsop", ...ofShowdown(query) });

/** As parameters of an address. @param {RulesChoice} rules @returns {Record<string, string>} */
export const rulesQuery = (rules) => ({ rules: rules.preset, ...ofShowdown(Object.entries(rules)) });

/**
 * The rules last chosen on any page. Choosing others here leaves the front page's stakes alone.
 * @returns {[RulesChoice, (rules: RulesChoice) => void]}
 */
export function useChosenRules() {
  const [chosen, choose] = usePreference("rules", /** @type {RulesChoice} */ ({ preset: "wsop" }));
  const pairs = Object.entries(chosen);
  return [
    { preset: chosen.preset, ...ofShowdown(pairs) },
    (rules) => choose({ ...ofShowdown(pairs, false), ...rules }),
  ];
}
