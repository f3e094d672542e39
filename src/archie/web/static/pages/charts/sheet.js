// The two pages to learn. A phone shows one part of a page at a time.
import { Choice, ErrorNote, Loading } from "../../components/controls.js";
import { useApi } from "../../lib/api.js";
import { classes, h, html, useRef, useState } from "../../lib/ui.js";

/** @type {Record<string, string>} */
const ACTIONS = { R: "raise", C: "call", X: "check", F: "fold" };
const PARTS = ["First in", "Raised", "Crowded", "Keep"];
const ROUNDS = ["Draw 1", "Draw 2", "Last bet", "Pat?"];
const FITTING = "Fitting the page to these rules, once. It takes up to a minute…";

/** @param {string} section */
const partOf = (section) => (section === "First in" ? 0 : section.endsWith(" raise") ? 1 : 2);
const explore = (/** @type {string} */ line) => `/explorer?${new URLSearchParams({ line })}`;
/** @template T @param {T[]} items @param {(item: T) => string} name @returns {[string, T[]][]} */
const grouped = (items, name) =>
  [...new Set(items.map(name))].map((key) => [key, items.filter((item) => name(item) === key)]);

/** A chooser, and the class for each part that hides it on a phone. @param {string[]} names */
function useParts(names) {
  const [shown, show] = useState(0);
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  const onChange = (/** @type {number} */ part) => (show(part), top.current?.scrollIntoView());
  const options = names.map((name, part) => [part, name]);
  return {
    chooser: html`<div class="parts" ref=${top}>${h(Choice, { label: "Part", value: shown, options, onChange })}</div>`,
    away: (/** @type {number[]} */ ...parts) => !parts.includes(shown) && "away",
  };
}

/** @param {{game: string, hand: string}} props */
export function SheetPage({ game, hand }) {
  const { data: sheet, error, loading } = useApi(`/api/charts/sheet?${game}`);
  const found = useApi(hand ? `/api/charts/sheet/rows?${game}&${new URLSearchParams({ hand })}` : null);
  const { chooser, away } = useParts(PARTS);
  if (!sheet) return error ? h(ErrorNote, { error }) : html`<${Loading} label=${FITTING} />`;
  const { columns, rows, keeps, notes } = sheet;
  const places = loading || found.loading ? null : found.data;
  const sections = grouped(columns, ({ section }) => section);
  const starts = sections.map(([, [first]]) => first);
  const place = (/** @type {number} */ n) => [
    away(partOf(columns[n].section)),
    starts.includes(columns[n]) && "starts",
  ];
  const draw = (/** @type {number} */ cards) => (cards ? `draw ${cards}` : "stand pat");
  return html`${h(ErrorNote, { error: found.error })} ${loading && html`<${Loading} label=${FITTING} />`}
  <section class=${classes("page sheet panel", loading && "stale")}>
    <header><h2>${sheet.title}</h2>${sheet.price && html`<p class="muted">${sheet.price}</p>`}</header>
    ${
      places &&
      html`<p class="found" aria-live="polite">
        <b>${hand}</b> is in the row <b>${places.rows.map((n) => rows[n].name).join(", or ")}</b>, and keeps
        ${" "}<b>${places.keeps.map((n) => keeps[n].name).join(", or ")}</b>.
      </p>`
    }
    ${chooser}
    <div class=${classes("bets", away(0, 1, 2))}>
      <table>
        <thead>
          <tr>
            <td></td>
            ${sections.map(([name, { length }]) => html`<th colspan=${length} class=${classes("starts", away(partOf(name)))}>${name}</th>`)}
          </tr>
          <tr>
            <th scope="col">Hand</th>
            ${columns.map(
              ({ section, seat, line }, n) => html`<th scope="col" class=${classes(...place(n))}>
                <a href=${explore(line)} aria-label=${`${section}, ${seat}`} title="Open this spot in the Explorer">${seat}</a>
              </th>`,
            )}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            ({ name, actions, changed }, row) => html`<tr aria-current=${places?.rows.includes(row) || undefined}>
              <th scope="row">${name}</th>
              ${[...actions].map(
                (
                  action,
                  n,
                ) => html`<td class=${classes(ACTIONS[action === "X" ? "C" : action], ...place(n))} title=${ACTIONS[action]}>
                  ${action}${changed.includes(n) && "*"}
                </td>`,
              )}
            </tr>`,
          )}
        </tbody>
      </table>
      <p><small>${notes[0]} ${notes.slice(2).join(" ")}</small></p>
    </div>
    <div class=${classes("keeping", away(3))}>
      <h3>What to keep</h3>
      <ol>
        ${keeps.map(
          ({ name, draws, changed }, n) => html`<li aria-current=${places?.keeps.includes(n) || undefined}>
            ${name}${changed && "*"} <span class="muted">${draw(draws)}</span>
          </li>`,
        )}
      </ol>
      <p><small>${notes[1]}</small></p>
    </div>
    <p class="onward"><a class="button small" href="/drills?kind=sheet">Drill the sheet</a></p>
  </section>`;
}

/** @param {{game: string}} props */
export function LaterPage({ game }) {
  const { data: page, error, loading } = useApi(`/api/charts/later?${game}`);
  const { chooser, away } = useParts(ROUNDS);
  if (!page) return error ? h(ErrorNote, { error }) : html`<${Loading} label=${FITTING} />`;
  return html`${loading && html`<${Loading} label=${FITTING} />`}
  <section class=${classes("page later panel", loading && "stale")}>
    <header><h2>${page.title}</h2></header>
    ${chooser}
    ${grouped(page.thresholds, ({ part }) => part).map(([title, thresholds], part) => {
      const rows = grouped(thresholds, ({ against }) => against);
      return html`<table class=${classes(away(part))}>
        <caption>${title}</caption>
        <thead><tr><th scope="col">Opponents</th>${rows[0][1].map(({ play }) => html`<th scope="col">${play}</th>`)}</tr></thead>
        <tbody>
          ${rows.map(
            ([against, entries]) => html`<tr>
              <th scope="row">${against}</th>
              ${entries.map(({ hands, line }) => html`<td><a href=${explore(line)}>${hands}</a></td>`)}
            </tr>`,
          )}
        </tbody>
      </table>`;
    })}
    <p><small>${page.notes.join(" ")} <span class="onward">Each entry opens its spot in the Explorer.</span></small></p>
  </section>`;
}
