// The form that the three tools share, and a question as the address keeps it.
import { useApi } from "../../lib/api.js";
import { navigate } from "../../lib/router.js";
import { useEffect, useLayoutEffect, useState } from "../../lib/ui.js";
import { rulesIn, rulesQuery, useChosenRules } from "./rules.js";

/** @import { RulesChoice } from "../../components/rules-picker.js" */

/**
 * All that has been typed. Each tool asks about a part of it, and nothing is lost meanwhile.
 * @typedef {object} Typed
 * @property {{hand: string, folded?: boolean, paid?: string}[]} seats
 * @property {string} dead
 * @property {number} draws
 * @property {boolean} sidePots Whether each seat's amount and `deadMoney` count, in place of `pot`.
 * @property {string} pot
 * @property {string} deadMoney
 * @property {RulesChoice} rules
 */

/**
 * What a tool asks. With `paid`, the `pot` is dead money.
 * @typedef {{hands: string[], dead?: string, draws?: number, paid?: string[], pot?: string, rules: RulesChoice}} Question
 */

const DRAFT = "archie.study";
const BLANK = { seats: [{ hand: "" }, { hand: "" }], dead: "", draws: 3, sidePots: false, pot: "", deadMoney: "" };

/** @param {URLSearchParams} query @returns {Question} */
function read(query) {
  return {
    hands: query.getAll("hand"),
    dead: query.get("dead") ?? "",
    draws: Number(query.get("draws") ?? 3),
    paid: query.has("paid") ? query.getAll("paid") : undefined,
    pot: query.get("pot") || undefined,
    rules: rulesIn(query),
  };
}

/** @param {Question} question @returns {Typed} */
function typed({ hands, dead = "", draws = 3, paid, pot = "", rules }) {
  const seats = hands.map((hand, place) => ({
    hand: hand === "fold" ? "" : hand,
    folded: hand === "fold",
    paid: paid?.[place],
  }));
  return { seats, dead, draws, sidePots: Boolean(paid), pot: paid ? "" : pot, deadMoney: paid ? pot : "", rules };
}

/** The address that asks `question` of the tool in view. @param {Question} question */
export function address({ hands, dead, draws = 3, paid = [], pot, rules }) {
  const extras = { dead, pot, draws: draws !== 3 && String(draws), ...rulesQuery(rules) };
  const pairs = [
    ...hands.map((hand) => ["hand", hand.trim()]),
    ...paid.map((amount) => ["paid", amount]),
    ...Object.entries(extras).filter(([, value]) => value && value !== "wsop"),
  ];
  return `${location.pathname}?${new URLSearchParams(/** @type {string[][]} */ (pairs))}`;
}

/** What is typed stays for as long as the browser's tab, until a link fills the form. @param {URLSearchParams} query */
export function useForm(query) {
  const [chosenRules, chooseRules] = useChosenRules();
  const asked = query.has("hand") ? read(query) : null;
  const [spot, setSpot] = useState(
    /** @returns {Typed} */ () => ({
      ...BLANK,
      ...JSON.parse(sessionStorage.getItem(DRAFT) ?? "{}"),
      rules: chosenRules,
    }),
  );
  useEffect(() => sessionStorage.setItem(DRAFT, JSON.stringify(spot)), [spot]);
  /** @param {Partial<Typed>} changes */
  function change(changes) {
    if (changes.rules) chooseRules(changes.rules);
    setSpot((last) => ({ ...last, ...changes }));
  }
  return { spot, asked, change, fill: (/** @type {Question} */ question) => setSpot(typed(question)) };
}

/** @typedef {ReturnType<typeof useForm>} Form */

/**
 * The `answer` to the question in the address. The form holds another while it is `edited`.
 * @template {`/api/study/${string}`} Url
 * @param {Url} url
 * @param {Form} form
 * @param {(spot: Typed) => Question} question The part of the form that this tool asks about.
 */
export function useAsking(url, { spot, asked, change, fill }, question) {
  const link = address(question(spot));
  const answered = asked && address(question(typed(asked)));
  const edited = link !== answered;
  useLayoutEffect(() => void (asked && edited && fill(asked)), [answered]);
  const answer = useApi(asked && url, /** @type {Question} */ (asked));
  return { spot, change, link, edited, answer, ask: () => (edited ? navigate(link) : answer.reload()) };
}
