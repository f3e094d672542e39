// The site's menu: across the top of a wide screen, and under the thumb on a phone.
import { usePreference } from "../lib/preferences.js";
import { classes, h, html, useLayoutEffect, useState } from "../lib/ui.js";
import { Cards } from "./cards.js";
import { Choice, Dialog } from "./controls.js";

/** @typedef {{href: string, title: string, isCurrent: boolean}} Link */

/** The links that a phone's bar has room for, with their pictures. @type {Record<string, string>} */
const TABS = {
  Play: "M10 2.5C7 6 3.5 8 3.5 11a3.3 3.3 0 0 0 6.5.8 3.3 3.3 0 0 0 6.5-.8c0-3-3.5-5-6.5-8.5zM10 12v5.5M7.5 17.5h5",
  Table: "M6.5 5h7a5 5 0 0 1 0 10h-7a5 5 0 0 1 0-10zM8 10h4",
  Explorer: "M8.5 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM12.5 12.5l5 5",
  Hands: "M7.5 3h9v12h-9zM4 6v11.5h8.5",
  Drills: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM6.5 10.2l2.5 2.5 4.5-5",
  Results: "M3 3v14h14M6 13l3.5-4 3 2L17 5.5",
};
const MORE = "M3.5 5h13M3.5 10h13M3.5 15h13";
const HALF_FILLED = "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15v15M12 3v14M13.5 4v12M15 5v10M16.5 7v6";

/** @param {string} path */
const icon = (path) => html`<svg viewBox="0 0 20 20" aria-hidden="true"><path d=${path} /></svg>`;

/** @param {{links: Link[]}} props */
export function Menu({ links }) {
  const [dialog, setDialog] = useState("");
  const [theme, setTheme] = usePreference("theme", "system");
  const [deck, setDeck] = usePreference("deck", "two");
  useLayoutEffect(() => void Object.assign(document.documentElement.dataset, { theme, deck }));
  const others = links.filter(({ title }) => !TABS[title]);
  const onClose = () => setDialog("");
  const themes = [
    ["system", "As my device"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  const decks = [
    ["two", "Two colours"],
    ["four", "Four colours"],
  ];
  return html`
    <header class="site">
      <a class="brand" href=${links[0]?.href} aria-label="Archie">
        <img src="/static/icon.svg" alt="" width="26" height="26" /><span>Archie</span>
      </a>
      <nav aria-label="Site">
        ${links.map(
          ({ href, title, isCurrent }) =>
            html`<a href=${href} class=${TABS[title] && "tab"} aria-current=${isCurrent ? "page" : undefined}>
              ${TABS[title] && icon(TABS[title])}${title}
            </a>`,
        )}
        <button class=${classes("tab", others.some((link) => link.isCurrent) && "current")} onClick=${() => setDialog("Menu")}>
          ${icon(MORE)}Menu
        </button>
      </nav>
      <button class="quiet appearance" aria-label="Appearance" onClick=${() => setDialog("Appearance")}>${icon(HALF_FILLED)}</button>
    </header>
    ${
      dialog &&
      html`<${Dialog} title=${dialog} onClose=${onClose}>
        ${h(Choice, { label: "Theme", value: theme, onChange: setTheme, options: themes })}
        ${h(Choice, { label: "Deck", value: deck, onChange: setDeck, options: decks })}
        ${h(Cards, { cards: ["As", "Kh", "9d", "4c"], size: "medium" })}
        ${
          dialog === "Menu" &&
          html`<div class="fields two">
            ${others.map(({ href, title }) => html`<a class="button" href=${href} onClick=${onClose}>${title}</a>`)}
          </div>`
        }
      <//>`
    }
  `;
}
