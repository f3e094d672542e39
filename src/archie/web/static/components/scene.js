// The shapes that archie.room.scene sends.

/**
 * @typedef {{share: string, name: string, qualifies: boolean, needs: string}} Reading
 *
 * @typedef {object} Chair
 * @property {string} name
 * @property {number} stack
 * @property {number} [wager]
 * @property {boolean} [live] Absent for someone who was not dealt in.
 * @property {boolean} [acting]
 * @property {(string | null)[]} [cards]
 * @property {string} [draws] Such as "3-1-pat".
 * @property {string | null} [said] The last move, such as "Raise".
 * @property {[string, number][]} [won] By share.
 * @property {Reading[]} [readings]
 * @property {string | null} [bot]
 * @property {string | null} [status] Such as "Sitting out".
 *
 * @typedef {{hands: string[], pots: {title: string, lines: string[]}[], summary: string}} Verdict
 *
 * @typedef {object} Scene
 * @property {(Chair | null)[]} chairs Clockwise.
 * @property {number | null} [button]
 * @property {string} [stage]
 * @property {number} [round]
 * @property {boolean} [drawing]
 * @property {number | null} [bet] The size of a fixed-limit bet.
 * @property {number} [pot]
 * @property {number[]} [pots] The main pot and side pots, without this round's wagers.
 * @property {{title: string, lines: [string, string][]}[]} [log]
 * @property {Verdict | null} [verdict]
 *
 * @typedef {object} Turn
 * @property {boolean} drawing
 * @property {number | null} call
 * @property {[number, number] | null} raise
 * @property {boolean} opening Whether a raise would be the round's first bet.
 * @property {number} all_in
 * @property {[string, number][]} sizes
 *
 * @typedef {{chair: number, cards: string[], readings: Reading[], discards: string[][],
 *   may_pick: boolean, turn: Turn | null}} Own
 */
export {};
