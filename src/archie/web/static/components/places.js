// Where each chair and its wager go, as percentages of the felt, on wide and on tall screens.

/** @typedef {[x: number, y: number, wagerX: number, wagerY: number]} Spot */
/** @typedef {[wide: Spot, tall: Spot]} Place */

/** @type {Record<string, Place>} */
const PLACES = {
  bottom: [
    [50, 94, 50, 61],
    [50, 95.5, 50, 66],
  ],
  low: [
    [13, 70, 27, 60],
    [15, 59, 30, 59],
  ],
  side: [
    [10, 42, 26, 45],
    [15, 40, 30, 57],
  ],
  high: [
    [14, 27, 28, 35],
    [15, 33, 30, 30.5],
  ],
  upper: [
    [32, 13, 37, 29],
    [33, 12, 39, 26],
  ],
  top: [
    [50, 12.5, 50, 28],
    [50, 12, 50, 25],
  ],
  // With seven chairs, three share each side.
  lower: [
    [15, 75, 28, 61],
    [15, 60, 30, 59],
  ],
  middle: [
    [10, 42, 26, 44],
    [15, 35.5, 30, 33.5],
  ],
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
    "--wager-anchor": tall[0] < 25 ? "0%" : tall[0] > 75 ? "-100%" : "-50%",
    "--button-side": buttonSide(wide[0]),
  }));
}

/** Left (-1) or right (1) of a name, where no neighbour could claim it. @param {number} x */
const buttonSide = (x) => (x < 25 || (x > 50 && x < 75) ? 1 : -1);

/** @param {string} shape @param {number[]} spot */
const variables = (shape, spot) =>
  Object.fromEntries(["x", "y", "wx", "wy"].map((name, i) => [`--${shape}-${name}`, `${spot[i]}%`]));
