// The choices that both the front page and a table offer.

/** @type {[number | null, string][]} */
export const CLOCKS = [
  [null, "None"],
  [15, "15 s"],
  [30, "30 s"],
  [60, "1 min"],
  [120, "2 min"],
];

/** @type {Record<string, string>} */
const LEVELS = {
  expert: "Expert: the strongest",
  basic: "Basic: sound and simple",
  caller: "Caller: never folds",
  random: "Random: anything goes",
};

/** @param {string[]} levels */
export const levelOptions = (levels) => levels.map((name) => [name, LEVELS[name] ?? name]);
