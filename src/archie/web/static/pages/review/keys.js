import { useLayoutEffect } from "../../lib/ui.js";

/** Run `actions[key]` when that key is pressed outside a form field. @param {Record<string, () => void>} actions */
export function useKeys(actions) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function press(event) {
      const taken = event.key === "Enter" ? "button, a, summary, select, dialog" : "select, dialog";
      const busy = event.target instanceof Element && event.target.closest(taken);
      const arrows = event.key.startsWith("Arrow") && event.target instanceof HTMLInputElement;
      if (busy || arrows || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
      event.preventDefault();
      actions[event.key]();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
