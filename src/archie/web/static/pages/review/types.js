// The server's answers about a decision, and how their figures are written.

/**
 * @typedef {{bet?: number | null, discard?: string[] | null}} Move
 * @typedef {import("server").Option} Option
 * @typedef {import("server").Judgement & {played: Option}} Judgement
 * @typedef {import("server").SpotShown} Spot
 * @typedef {import("server").Reviewed & {judgement: Judgement}} Decision
 * @typedef {Omit<import("server").Review, "decisions"> & {decisions: Decision[]}} Review
 */

/** Such as "0.42 ± 0.03". @param {number} amount @param {number} error */
export const withError = (amount, error) => `${amount.toFixed(2)} ± ${error.toFixed(2)}`;

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
