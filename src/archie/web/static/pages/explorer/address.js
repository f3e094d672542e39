// The address holds the spot: a one-line hand, the place in it, and what is said of the players.

/** @typedef {{hands: string, round: number, drawing: boolean, facing_bet: boolean, mix: number[]}} Lock */
/** @typedef {{seat: number, style?: string | null, locks?: Lock[], range?: {text: string, round: number}}} Mark */
/** @import { Table } from "../../components/table-switch.js" */
/** With `at` null, the end of the line. @typedef {{line: string, at: number | null, marks: Mark[], table: Table}} Place */

/** `usual` holds unless the address says that the table is loose.
 * @param {URLSearchParams} query @param {Table} usual @returns {Place} */
export function placeIn(query, usual) {
  const at = query.get("at") ?? "";
  return {
    line: query.get("line") ?? "",
    at: /^\d+$/.test(at) ? Number(at) : null,
    marks: marksIn(query) ?? [],
    table: query.get("table") === "loose" ? "loose" : usual,
  };
}

/** Null if they are cut off or damaged. @param {URLSearchParams} query @returns {Mark[] | null} */
export function marksIn(query) {
  const isLock = (/** @type {Lock} */ lock) => typeof lock.hands === "string" && lock.mix.every(Number.isFinite);
  const isMark = (/** @type {Mark} */ mark) => Number.isInteger(mark.seat) && (mark.locks ?? []).every(isLock);
  try {
    const marks = JSON.parse(query.get("marks") ?? "[]");
    return marks.every(isMark) ? marks : null;
  } catch {
    return null;
  }
}

/** @param {Partial<Place> & {play?: boolean}} place */
export function addressOf({ line = "", at = null, marks = [], table = "tough", play = false }) {
  const query = new URLSearchParams({ line });
  if (at !== null) query.set("at", String(at));
  if (marks.length) query.set("marks", JSON.stringify(marks));
  if (table !== "tough") query.set("table", table);
  if (play) query.set("play", "1");
  return `/explorer?${String(query).replace(/%(2C|2F|3A)/g, decodeURIComponent)}`;
}

/** `marks`, with one seat's changed. A mark that says nothing is dropped. @param {Mark[]} marks @param {Mark} change */
export function withMark(marks, change) {
  const mark = { ...marks.find(({ seat }) => seat === change.seat), ...change };
  const others = marks.filter(({ seat }) => seat !== change.seat);
  return mark.style || mark.locks?.length || mark.range ? [...others, mark].sort((a, b) => a.seat - b.seat) : others;
}
