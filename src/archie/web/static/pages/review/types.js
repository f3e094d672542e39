// The server's answers about a decision, and how their figures are written.

/**
 * @typedef {{bet?: number | null, discard?: string[] | null}} Move
 * @typedef {{label: string, verb: string, bet: number | null, discard: string[] | null, keep: string[],
 *   frequency: number, value: number, value_error: number, cost: number, error: number,
 *   grade: string, verdict: string, mistake: boolean}} Option
 * @typedef {{kind: string, chance: number, error: number}} Holding
 * @typedef {{options: Option[], expert: Option[], played: Option, kind: string | null, equity: number,
 *   equity_error: number, ranges: {seat: number, holdings: Holding[], highs: Holding[]}[]}} Judgement
 * @typedef {{name: string, position: string, stack: number, wager: number, live: boolean, draws: string}} Player
 * @typedef {{stage: string, round: number, drawing: boolean, seat: number, cards: string[], reading: string,
 *   discards: string[], pot: number, to_call: number, bets: [number, string][], players: Player[],
 *   log: {title: string, lines: string[]}[], game: string}} Spot
 * @typedef {{step: number, spot: Spot, judgement: Judgement}} Decision
 */

/** Such as "0.42 ± 0.03". @param {number} amount @param {number} error */
export const withError = (amount, error) => `${amount.toFixed(2)} ± ${error.toFixed(2)}`;

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
