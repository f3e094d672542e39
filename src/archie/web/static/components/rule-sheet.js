// How to play, under one set of rules.
import { useApi } from "../lib/api.js";
import { h, html } from "../lib/ui.js";
import { Cards } from "./cards.js";
import { Pending } from "./controls.js";

const KEYS = {
  "1–5": "pick cards",
  D: "draw",
  F: "fold",
  C: "check or call",
  R: "bet or raise",
  N: "next hand",
  H: "hint",
  V: "review",
};

/** @param {string[]} lines */
const list = (lines) => html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;

/** Where a game departs from the usual rules. @param {{lines?: string[]}} props */
export function Unusual({ lines }) {
  return lines?.length ? html`<div class="note"><b>Different at this table</b>${list(lines)}</div>` : null;
}

/** @param {{url: "/api/rules/sheet", rules: object} | {url: `/api/tables/${string}/rules`, rules?: undefined}} props */
export function RuleSheet({ url, rules }) {
  const { data, error } = useApi(url, rules);
  const mayLearn = useApi("/api/me").data?.barred === null;
  if (!data) return h(Pending, { error });
  const [wins, ...rest] = data.sections.map(
    ({ title, lines }) => html`<section><h3>${title}</h3>${list(lines)}</section>`,
  );
  return html`
    <p><b>${data.title}.</b> ${data.summary}</p>
    ${location.pathname !== "/lesson" && mayLearn && html`<p>New to it? <a href="/lesson">Take the lesson</a>, which starts from nothing.</p>`}
    ${h(Unusual, { lines: data.unusual })} ${wins}
    ${data.examples.map(
      ({ cards, point, reading }) => html`<div class="example">
        ${h(Cards, { cards, size: "small" })}<span><b>${point}</b><br /><small>${reading}</small></span>
      </div>`,
    )}
    ${rest}
    <section class="keyboard-only">
      <h3>Keys</h3>
      <div class="row">${Object.entries(KEYS).map(([key, does]) => html`<span><kbd>${key}</kbd> ${does}</span>`)}</div>
    </section>
  `;
}
