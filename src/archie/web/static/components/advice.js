// The line that starts every answer.
import { classes, html } from "../lib/ui.js";
import { withSuits } from "./cards.js";

/** @param {{advice: import("server").Headline, busy?: boolean}} props */
export function Advice({ advice: { play, why }, busy }) {
  return html`<p class=${classes("note the-play", busy && "busy")}><b>${withSuits(play)}.</b> ${withSuits(why)}</p>`;
}
