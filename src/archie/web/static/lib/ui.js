// Preact, its hooks and the `html` template tag, from one place.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { Fragment, h, render } from "../vendor/preact.js";
export * from "../vendor/hooks.js";

export const html = htm.bind(h);

/** @typedef {import("../vendor/preact.js").ComponentChildren} Children */

/** Class names, without those that are switched off. @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** A number of chips, such as 1,480, or with two `decimals` 14.80. @param {number} amount */
export const chips = (amount, decimals = 0) =>
  (amount / 10 ** decimals).toLocaleString("en-US", { minimumFractionDigits: decimals });

/** A win or a loss, such as +40 or −25. @param {number} amount */
export const signed = (amount, decimals = 0) =>
  (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount), decimals);

/** Such as Mar 6. @param {number} time In Unix seconds. */
export const day = (time) => new Date(1000 * time).toLocaleDateString(undefined, { month: "short", day: "numeric" });

/** A share, to the nearest whole percent. @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;
