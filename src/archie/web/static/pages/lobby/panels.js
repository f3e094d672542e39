// The front page's lists: tables, the season and my progress.
import { Dialog } from "../../components/controls.js";
import { Net, Season } from "../../components/ledger.js";
import { useApi } from "../../lib/api.js";
import { chips, day, h, html, signed, useState } from "../../lib/ui.js";

/** @import { ListedTable } from "server" */

const LEADERS = 5;

/** @param {ListedTable} table */
const isOpenGame = ({ practice, ended }) => !practice && !ended;

/** @param {ListedTable} table */
function listed({ id, name, game, practice, players, bots, hands, saved, ended }) {
  const kind = new Set(bots).size > 1 ? "mixed" : bots[0];
  const against = bots.length && `Against ${bots.length} ${kind} bot${bots.length > 1 ? "s" : ""}`;
  const about = practice || ended ? [day(saved), practice ? against : players.join(", ")] : [game, players.join(", ")];
  return html`<a href=${`/t/${id}`}>
    <span><b><bdi>${name}</bdi></b> <span class="badge">${ended ? "ended" : hands ? `hand ${hands}` : "not started"}</span></span>
    <small>${about.filter(Boolean).join(" · ")}</small>
  </a>`;
}

/** @param {{tables: ListedTable[], me: import("server").Me}} props */
export function OpenTables({ tables, me }) {
  const open = tables.filter(isOpenGame);
  if (!open.length) return me.host ? null : html`<p class="panel muted idle">The club has no table open just now.</p>`;
  /** @param {ListedTable} table */
  const action = ({ id, name, seated, closed }) =>
    seated || closed
      ? html`<a class=${seated ? "button primary" : "button"} href=${`/t/${id}`}>${seated ? "Return" : "Watch"}</a>`
      : html`<a class="button primary" href=${`/t/${id}?sit`} aria-label=${`Sit down at ${name}`}>Sit down</a>`;
  return html`<section class="panel">
    <h2>Open tables</h2>
    <ul class="games">${open.map((table) => html`<li key=${table.id}>${listed(table)}${action(table)}</li>`)}</ul>
  </section>`;
}

/** @param {{tables: ListedTable[]}} props */
export function OtherTables({ tables }) {
  const others = tables.filter((table) => !isOpenGame(table));
  if (!others.length) return null;
  return html`<section class="panel">
    <h2>Your tables</h2>
    <ul class="games">${others.map((table) => html`<li key=${table.id}>${listed(table)}</li>`)}</ul>
  </section>`;
}

/** The leaders of the latest season, and the way to each in full. @param {{seasons: [string, string][]}} props */
export function Seasons({ seasons }) {
  const [shown, setShown] = useState("");
  const { data } = useApi(`/api/tables/${seasons[0][1]}/season`, undefined, { every: 30 });
  return html`<section class="panel stack">
    <h2>The season</h2>
    <table class="data"><tbody>
      ${data?.standings
        .slice(0, LEADERS)
        .map(
          ({ name, net }) =>
            html`<tr><th><bdi>${name}</bdi></th><td class="number">${h(Net, { amount: net, decimals: data.decimals })}</td></tr>`,
        )}
    </tbody></table>
    ${seasons.map(([name, id]) => html`<button onClick=${() => setShown(id)}><span>Season: <bdi>${name}</bdi></span></button>`)}
    ${shown && h(Dialog, { title: "Season", onClose: () => setShown("") }, h(Season, { id: shown }))}
  </section>`;
}

/** @param {import("server").MyProgress} props */
export function Progress({ winnings: { hands, per_100, ci95 }, answers, correct, learning }) {
  const rate = ci95 !== null && `${signed(Math.round(per_100))} ± ${Math.round(ci95)} big bets per 100`;
  /** @param {string} href @param {string} title @param {string | false} words */
  const line = (href, title, words) => html`<li><a href=${href}><b>${title}</b><small>${words}</small></a></li>`;
  return html`<section class="panel">
    <h2>Your progress</h2>
    <ul class="games">
      ${line("/results", `${chips(hands)} hand${hands === 1 ? "" : "s"} played`, rate || "Too few to tell your win rate")}
      ${line(
        "/drills",
        answers ? `${chips(correct)} of ${chips(answers)} drills right` : "No drills yet",
        learning ? `${chips(learning)} still to learn` : "Short questions, and your own mistakes",
      )}
      ${line("/lesson", "The lesson", "Archie from nothing, by tapping cards")}
    </ul>
  </section>`;
}
