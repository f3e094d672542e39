// Keyboard play. A key presses the button that names it in aria-keyshortcuts.

/** @param {KeyboardEvent} event */
export function pressShortcut(event) {
  const typing =
    event.target instanceof Element && event.target.matches("input:not([type=range], [type=checkbox]), select");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`);
  if (button instanceof HTMLElement) {
    event.preventDefault();
    button.click();
  }
}
