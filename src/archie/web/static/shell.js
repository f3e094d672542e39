// The frame around every page: the menu, and loading the page that the address names.
import { ErrorNote, Loading, TextField, submitting } from "./components/controls.js";
import { Menu } from "./components/menu.js";
import { api } from "./lib/api.js";
import { followLink } from "./lib/router.js";
import { loadStyles } from "./lib/styles.js";
import { h, html, render, useEffect, useState } from "./lib/ui.js";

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
  club: { file: "club", title: "Club" },
  join: { file: "join", title: "Join" },
};
const MENU = ["", "explorer", "study", "charts", "lesson", "hands", "drills", "results", "club"];
const GUEST_PAGES = ["t", "hands", "review", "results", "club", "join"];
/** Guests may use these if the host allows. Nobody may during a hand with other people. */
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

/** Why this person may not open a page, if they may not. @param {Me} me @param {string} section */
function refusal(me, section) {
  if (STUDY_PAGES.includes(section)) return me.barred;
  return me.member || GUEST_PAGES.includes(section)
    ? null
    : "this is for the club’s members: ask the host for its link";
}

/** An installed app has no address bar to paste a link into. @param {{error: string}} props */
function SignedOut({ error }) {
  const [link, setLink] = useState("");
  // Only its path is used, so that this leads nowhere else.
  const open = () => location.assign(link.trim().match(/\/(host|join|me|t)\/.*/)?.[0] ?? "/");
  return html`<main class="message panel stack">
    <h1>Archie</h1>
    ${h(ErrorNote, { error })}
    <form class="stack" onSubmit=${submitting(open)}>
      ${h(TextField, { label: "Your link", required: true, inputmode: "url", value: link, onChange: setLink })}
      <button class="primary">Open it</button>
    </form>
  </main>`;
}

/** @param {{first: Me}} props */
function Shell({ first }) {
  const [, setAddress] = useState(location.href);
  const [me, setMe] = useState(first);
  const [shown, setShown] = useState({ file: "", component: null, error: "" });
  const [section, ...path] = location.pathname.slice(1).split("/");
  const { file, title } = PAGES[section];
  if (section === "t") sessionStorage.setItem("archie.table", location.pathname);
  if (section === "" && me.member) sessionStorage.removeItem("archie.table");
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
    // What a person may open changes from hand to hand, perhaps in another tab.
    const ask = () => api("/api/me").then(setMe, () => {});
    ask();
    addEventListener("focus", ask);
    return () => removeEventListener("focus", ask);
  }, [section]);

  const refused = refusal(me, section);
  const links = MENU.filter(
    (name) => me.member || GUEST_PAGES.includes(name) || (me.study && STUDY_PAGES.includes(name)),
  ).map((name) => ({
    href: name ? `/${name}` : play,
    title: name === "club" && !me.host ? "You" : PAGES[name].title,
    isCurrent: PAGES[name].title === title,
  }));
  if (!me.member && table) links.unshift({ href: table, title: "Table", isCurrent: section === "t" });
  const props = {
    path: path.filter(Boolean).map(decodeURIComponent),
    query: new URLSearchParams(location.search),
    me,
  };
  return html`
    ${section !== "join" && h(Menu, { links })}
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
  (error) => render(h(SignedOut, { error: error.message }), document.body),
);
navigator.serviceWorker?.register("/worker.js").catch(() => {});
