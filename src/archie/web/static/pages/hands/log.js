// What happened, a line for each event.
import { classes, html, useLayoutEffect, useRef } from "../../lib/ui.js";

/**
 * Lines after the first `told` are still to come. With `onPick`, a click on a line goes to it.
 * @param {{log: import("server").LogSection[], told?: number, onPick?: (line: number) => void}} props
 */
export function Log({ log, told = Infinity, onPick }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const latest = /** @type {HTMLElement | null} */ (box.current?.querySelector(".latest"));
    box.current?.scrollTo(0, latest ? latest.offsetTop - box.current.clientHeight / 2 : box.current.scrollHeight);
  }, [told, log]);
  let count = 0;
  /** @param {string[]} line */
  function item([name, words]) {
    const number = ++count;
    return html`<li class=${classes(number === told && "latest", number > told && "later")}
      onClick=${() => onPick?.(number)}><bdi>${name}</bdi> ${words}</li>`;
  }
  return html`<div ref=${box} class=${classes("story", onPick && "pickable")} role="region" aria-label="Action log" tabindex="0">
    ${log.map(({ title, lines }) => html`<h2>${title}</h2><ol>${lines.map(item)}</ol>`)}
  </div>`;
}
