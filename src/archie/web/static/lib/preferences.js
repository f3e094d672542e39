// Choices that this browser remembers.
import { useState } from "./ui.js";

/**
 * Like `useState`, but kept between visits.
 * @template T
 * @param {string} name
 * @param {T} usual
 * @returns {[T, (value: T) => void]}
 */
export function usePreference(name, usual) {
  const key = `archie.${name}`;
  const [value, setValue] = useState(() => JSON.parse(localStorage.getItem(key) ?? "null") ?? usual);
  return [
    value,
    (next) => {
      localStorage.setItem(key, JSON.stringify(next));
      setValue(next);
    },
  ];
}
