import { useLayoutEffect } from "./ui.js";

/**
 * Keyboard shortcuts, by the key's name in lower case. They keep out of fields and dialogs.
 * @param {Record<string, () => unknown>} shortcuts
 */
export function useKeys(shortcuts) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function press(event) {
      const shortcut = shortcuts[event.key.toLowerCase()];
      const target = /** @type {Element} */ (event.target);
      if (!shortcut || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.closest("input, select, textarea, dialog")) return;
      if (event.key === "Enter" && target.closest("a, button:enabled")) return;
      event.preventDefault();
      shortcut();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
