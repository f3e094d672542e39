// Where each chair and its wager go, as percentages of the felt, on wide and on tall screens.

/** @typedef {[x: number, y: number, wagerX: number, wagerY: number]} Spot */
/** @typedef {[wide: Spot, tall: Spot]} Place */

/** @type {Record<string, Place>} */
const PLACES = {
  bottom: [[50, 94, 50, 62], [50, 95, 50, 66]],
  low: [[12, 69, 27, 61], [15, 57, 37, 58]],
  side: [[9, 42, 24, 45], [15, 38, 36, 56]],
  high: [[14, 27, 28, 35], [15, 30, 37, 31]],
  upper: [[32, 13, 37, 29], [32, 10, 40, 24]],
  top: [[50, 12.5, 50, 28], [50, 10, 50, 24]],
  // With seven chairs, three share each side.
  lower: [[15, 74, 29, 63], [15, 58, 37, 59]],
  middle: [[9, 40, 24, 44], [15, 33, 37, 32]],
};
/** The chairs up the left side, by the number of chairs. @type {Record<number, string[]>} */
const LEFT = {
  2: [],
  3: ["high"],
  4: ["side"],
  5: ["low", "upper"],
  6: ["low", "high"],
  7: ["lower", "middle", "upper"],
};

/**
 * CSS variables for each chair, clockwise from the bottom.
 * @param {number} chairs
 * @returns {Record<string, string | number>[]}
 */
export function places(chairs) {
  const left = LEFT[chairs].map((name) => PLACES[name]);
  const right = left.toReversed().map((place) => place.map(([x, y, wx, wy]) => [100 - x, y, 100 - wx, wy]));
  return [PLACES.bottom, ...left, ...(chairs % 2 ? [] : [PLACES.top]), ...right].map(([wide, tall]) => ({
    ...variables("wide", wide),
    ...variables("tall", tall),
    "--inward": wide[0] > 50 ? -1 : 1,
  }));
}

/** @param {string} shape @param {number[]} spot */
const variables = (shape, spot) =>
  Object.fromEntries(["x", "y", "wx", "wy"].map((name, i) => [`--${shape}-${name}`, `${spot[i]}%`]));
