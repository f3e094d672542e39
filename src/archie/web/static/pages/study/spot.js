// A question as the form edits it, and as the address keeps it.
import { useApi } from "../../lib/api.js";
import { navigate } from "../../lib/router.js";
import { useLayoutEffect, useState } from "../../lib/ui.js";

/**
 * @typedef {object} Spot
 * @property {string[]} hands
 * @property {string} dead
 * @property {number} draws
 * @property {string[]} paid By seat. Empty unless amounts differ.
 * @property {string} pot
 * @property {import("../../components/rules-picker.js").RulesChoice} rules
 */

const RULES = ["high_qualifier", "low_qualifier", "badugi_qualifier", "nobody_qualifies", "odd_chip"];

/** @param {URLSearchParams} query @param {string[]} blank @returns {Spot} */
function read(query, blank) {
  const changes = RULES.filter((name) => query.has(name)).map((name) => [name, query.get(name)]);
  return {
    hands: query.has("hand") ? query.getAll("hand") : blank,
    dead: query.get("dead") ?? "",
    draws: Number(query.get("draws") ?? 3),
    paid: query.getAll("paid"),
    pot: query.get("pot") ?? "",
    rules: { preset: query.get("rules") ?? "wsop", ...Object.fromEntries(changes) },
  };
}

/** The query string that asks `spot`. @param {Partial<Spot>} spot */
export function address({ hands = [], dead, draws = 3, paid = [], pot, rules = { preset: "wsop" } }) {
  const { preset, ...changes } = rules;
  const extras = { dead, pot, draws: draws !== 3 && String(draws), rules: preset !== "wsop" && preset, ...changes };
  const pairs = [
    ...hands.map((hand) => ["hand", hand.trim()]),
    ...paid.map((amount) => ["paid", amount]),
    ...Object.entries(extras).filter(([, value]) => value),
  ];
  return `?${new URLSearchParams(/** @type {string[][]} */ (pairs))}`;
}

/**
 * The form's `spot`, and the `answer` to the one in the address. They differ while it is `edited`.
 * @param {string} tool
 * @param {URLSearchParams} query
 * @param {string[]} blank The hands of an empty form.
 * @param {(spot: Spot) => object} [body] What to send, if not the spot itself.
 */
export function useSpot(tool, query, blank, body = (spot) => spot) {
  const asked = read(query, blank);
  const [spot, setSpot] = useState(asked);
  useLayoutEffect(() => setSpot(asked), [query.toString()]);
  const answer = useApi(query.has("hand") ? `/api/study/${tool}` : null, body(asked));
  const edited = address(spot) !== address(asked);
  return {
    spot,
    answer,
    edited,
    change: (/** @type {Partial<Spot>} */ changes) => setSpot((last) => ({ ...last, ...changes })),
    ask: () => (edited || !query.has("hand") ? navigate(location.pathname + address(spot)) : answer.reload()),
  };
}

/** @typedef {ReturnType<typeof useSpot>} Asking */
