// The frame around every page: navigation, appearance, and loading the page that the address names.
import { Choice, Dialog, ErrorNote, Loading } from "./components/controls.js";
import { Cards } from "./components/cards.js";
import { api } from "./lib/api.js";
import { usePreference } from "./lib/preferences.js";
import { followLink } from "./lib/router.js";
import { loadStyles } from "./lib/styles.js";
import { h, html, render, useEffect, useLayoutEffect, useState } from "./lib/ui.js";

/** @import { Me } from "server" */

/** By the first part of the address. @type {Record<string, {file: string, title: string}>} */
const PAGES = {
  "": { file: "lobby", title: "Play" },
  t: { file: "table", title: "Play" },
  study: { file: "study", title: "Study" },
  charts: { file: "charts", title: "Charts" },
  explorer: { file: "explorer", title: "Explorer" },
  lesson: { file: "lesson", title: "Lesson" },
  hands: { file: "hands", title: "Hands" },
  review: { file: "review", title: "Review" },
  drills: { file: "drills", title: "Drills" },
  results: { file: "results", title: "Results" },
};
const HOST_LINKS = ["", "explorer", "study", "charts", "hands", "drills", "results"];
const GUEST_PAGES = ["t", "hands", "review", "results"];
/** Guests may use these if the host allows, but not during a hand with other people. */
const STUDY_PAGES = ["explorer", "study", "charts", "lesson"];

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/** The component of pages/FILE.js, once css/FILE.css is in place. @param {string} file */
function loadPage(file) {
  if (!loaded.has(file)) {
    const styled = loadStyles(file);
    loaded.set(
      file,
      import(`./pages/${file}.js`).then((page) => styled.then(() => page.default)),
    );
  }
  return /** @type {Promise<any>} */ (loaded.get(file));
}

function Appearance() {
  const [open, setOpen] = useState(false);
  const [theme, setTheme] = usePreference("theme", "system");
  const [deck, setDeck] = usePreference("deck", "two");
  useLayoutEffect(() => void Object.assign(document.documentElement.dataset, { theme, deck }));
  return html`
    <button class="quiet appearance" aria-label="Appearance" onClick=${() => setOpen(true)}>
      <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
        <circle cx="10" cy="10" r="7.5" fill="none" stroke="currentColor" stroke-width="1.7" />
        <path d="M10 2.5a7.5 7.5 0 0 1 0 15z" fill="currentColor" />
      </svg>
    </button>
    ${
      open &&
      html`<${Dialog} title="Appearance" onClose=${() => setOpen(false)}>
      <${Choice} label="Theme" value=${theme} onChange=${setTheme}
        options=${[
          ["system", "As my device"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]} />
      <${Choice} label="Deck" value=${deck} onChange=${setDeck}
        options=${[
          ["two", "Two colours"],
          ["four", "Four colours"],
        ]} />
      <${Cards} cards=${["As", "Kh", "9d", "4c"]} size="large" />
    <//>`
    }
  `;
}

/** Why this person may not open a page, if they may not. @param {Me} me @param {string} section */
function refusal(me, section) {
  if (me.host || GUEST_PAGES.includes(section)) return null;
  return STUDY_PAGES.includes(section) ? me.barred : "only the host may open this page";
}

/** @param {{first: Me}} props */
function Shell({ first }) {
  const [, setAddress] = useState(location.href);
  const [me, setMe] = useState(first);
  const [shown, setShown] = useState({ file: "", component: null, error: "" });
  const [section, ...path] = location.pathname.slice(1).split("/");
  const { file, title } = PAGES[section];
  if (section === "t") sessionStorage.setItem("archie.table", location.pathname);
  if (section === "" && me.host) sessionStorage.removeItem("archie.table");
  const table = sessionStorage.getItem("archie.table");
  // From a review, Play leads back to the table.
  const play = section !== "t" && table ? table : "/";

  useEffect(() => addEventListener("popstate", () => setAddress(location.href)), []);
  useEffect(() => {
    let wanted = true;
    document.title = `${title} · Archie`;
    loadPage(file).then(
      (component) => wanted && setShown({ file, component, error: "" }),
      (error) => wanted && setShown({ file, component: null, error: error.message }),
    );
    return () => void (wanted = false);
  }, [file]);

  useEffect(() => {
    if (first.host) return;
    // What a guest may open changes from hand to hand, perhaps in another tab.
    const ask = () => api("/api/me").then(setMe, () => {});
    ask();
    addEventListener("focus", ask);
    return () => removeEventListener("focus", ask);
  }, [section]);

  const refused = refusal(me, section);
  const links = HOST_LINKS.filter(
    (name) => me.host || GUEST_PAGES.includes(name) || (me.study && STUDY_PAGES.includes(name)),
  );
  const props = {
    path: path.filter(Boolean).map(decodeURIComponent),
    query: new URLSearchParams(location.search),
    me,
  };
  /** @param {string} href @param {string} name @param {boolean} current */
  const link = (href, name, current) => html`<a href=${href} aria-current=${current ? "page" : undefined}>${name}</a>`;
  return html`
    <header class="site">
      <a class="brand" href=${me.host ? "/" : table} aria-label="Archie">
        <img src="/static/icon.svg" alt="" width="26" height="26" /><span>Archie</span>
      </a>
      <nav aria-label="Site">
        ${!me.host && table && link(table, "Table", section === "t")}
        ${links.map((name) => link(name ? `/${name}` : play, PAGES[name].title, PAGES[name].title === title))}
      </nav>
      <${Appearance} />
    </header>
    <main class=${`page-${file}`}>
      ${
        refused
          ? h(ErrorNote, { error: refused })
          : shown.file !== file
            ? html`<${Loading} />`
            : shown.component
              ? h(shown.component, props)
              : h(ErrorNote, { error: `this page did not load: ${shown.error}` })
      }
    </main>
  `;
}

document.addEventListener("click", followLink);
loadPage(PAGES[location.pathname.split("/")[1]].file);
api("/api/me").then(
  (me) => render(h(Shell, { first: me }), document.body),
  (error) => render(html`<main>${h(ErrorNote, { error: error.message })}</main>`, document.body),
);
