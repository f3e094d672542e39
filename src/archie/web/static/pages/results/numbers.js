// How the Results page writes its figures.
import { chips, signed } from "../../lib/ui.js";

/** @param {number} amount */
export const tone = (amount) => (amount > 0 ? "good" : amount < 0 ? "bad" : "");

/** @param {number} amount */
export const tenths = (amount) => Math.round(amount * 10) / 10;

/** An amount at face value, with cents only if it has any. @param {number} amount */
export const money = (amount) => (Number.isInteger(amount) ? signed(amount) : signed(Math.round(100 * amount), 2));

/** @param {{ci95: number | null}} estimate */
export const margin = ({ ci95 }) => (ci95 === null ? "" : `± ${chips(tenths(ci95))}`);

/** @param {number} count @param {string} noun */
export const several = (count, noun) => `${chips(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export const day = (seconds) => new Date(1000 * seconds).toLocaleDateString(undefined, { dateStyle: "medium" });

/** Round numbers that take in `least` to `most` in about `steps`. @type {(least: number, most: number, steps: number) => number[]} */
export function ticks(least, most, steps) {
  const rough = Math.max((most - least) / steps, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, n) => (first + n) * step);
}
