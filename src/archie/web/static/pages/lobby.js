import { html } from "../lib/ui.js";

export default function Lobby() {
  return html`<h1>Play</h1>`;
}
