// A page of stored hands.
import { Cards } from "../../components/cards.js";
import { Check, Choice, ErrorNote, Loading } from "../../components/controls.js";
import { api, useApi } from "../../lib/api.js";
import { navigate } from "../../lib/router.js";
import { chips, classes, h, html, signed, useEffect, useState } from "../../lib/ui.js";
import { Filters, filtersIn } from "./filters.js";
import { Importer } from "./importer.js";
import { Failure } from "./retry.js";

const ORDERS = [
  ["newest", "Newest"],
  ["costliest", "Costliest mistakes"],
];

/** @param {number} count */
const several = (count) => `${chips(count)} hand${count === 1 ? "" : "s"}`;

/** @param {{query: URLSearchParams, member: boolean}} props */
export function HandList({ query, member }) {
  const filters = filtersIn(query);
  const filtered = String(filters) !== "";
  const page = Number(query.get("page")) || 1;
  const order = query.get("order") === "costliest" ? "costliest" : "newest";
  /** @param {Record<string, string>} changes */
  const show = (changes) => {
    const next = Object.entries({ ...Object.fromEntries(filters), order, ...changes }).filter(([, value]) => value);
    navigate(`/hands?${new URLSearchParams(next)}`, { replace: true });
  };
  /** @param {number} page */
  const at = (page) => new URLSearchParams([...filters, ["order", order], ["page", String(page)]]);
  const { data, error, loading, reload } = useApi(`/api/hands?${at(page)}`);
  const [importing, setImporting] = useState(false);
  // Null until Select is pressed. "all" is every hand that the filters let through, on any page.
  const [picked, setPicked] = useState(/** @type {number[] | "all" | null} */ (null));
  const [deleteError, setDeleteError] = useState("");
  useEffect(() => setPicked(null), [String(filters)]);
  const total = data?.total ?? 0;
  const count = picked === "all" ? total : (picked?.length ?? 0);

  /** @param {number} id */
  function toggle(id) {
    const ids = picked === "all" ? (data?.hands ?? []).map((hand) => hand.id) : (picked ?? []);
    setPicked(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
  }
  function remove() {
    if (!confirm(`Delete ${several(count)} for good?`)) return;
    api(`/api/hands/delete?${filters}`, picked === "all" ? { total } : { ids: picked })
      .then(
        () => (setPicked(null), setDeleteError("")),
        ({ message }) => setDeleteError(message),
      )
      .finally(reload);
  }
  /** @param {import("server").Listing} hand */
  const item = (hand) =>
    html`<li key=${hand.id}>
      ${
        picked
          ? html`<label>
            <input type="checkbox" aria-label=${`Hand ${hand.id}`} checked=${picked === "all" || picked.includes(hand.id)} onChange=${() => toggle(hand.id)} />
            ${row(hand)}
          </label>`
          : html`<a href=${`/hands/${hand.id}`}>${row(hand)}</a>`
      }
    </li>`;

  return html`<div class="stack">
    <header class="heading">
      <h1>Hands ${total > 0 && html`<small>${chips(total)}</small>`}</h1>
      <div class="row">
        ${member && html`<a class="button primary" href="/hands/new">Enter a live hand</a>`}
        ${member && html`<button onClick=${() => setImporting(true)}>Import</button>`}
        ${total > 0 && html`<a class="button" href=${`/api/hands.phhs?${filters}`} download>Export ${filtered ? "these" : "all"}</a>`}
        ${member && total > 0 && !picked && html`<button onClick=${() => setPicked([])}>Select</button>`}
      </div>
    </header>
    ${data && (total > 0 || filtered) && h(Filters, { filters, choices: data.choices })}
    ${
      data &&
      (total > 0 || filtered) &&
      html`<div class="row ordering">
        ${h(Choice, { label: "Order", value: order, options: ORDERS, onChange: (order) => show({ order }) })}
        ${h(Check, { label: "Only hands with mistakes", value: filters.has("mistakes"), onChange: (on) => show({ mistakes: on ? "1" : "" }) })}
      </div>`
    }
    ${h(Failure, { error, onRetry: reload })} ${!data && !error && h(Loading, null)}
    ${h(ErrorNote, { error: deleteError })}
    ${
      picked &&
      html`<div class="row picking">
        <button class="danger" disabled=${!count || loading} onClick=${remove}>Delete ${several(count)}</button>
        <button onClick=${() => setPicked("all")}>Select all ${chips(total)}</button>
        <button class="quiet" onClick=${() => setPicked(null)}>Cancel</button>
      </div>`
    }
    ${data && !total && filtered && html`<p class="panel empty muted">No hand fits these filters.</p>`}
    ${
      data &&
      !total &&
      !filtered &&
      html`<div class="panel empty">
      <h2>No hands yet</h2>
      <p class="muted">Every hand that you play, here or in the terminal, is kept for you to replay and review.</p>
      ${member && html`<a class="button" href="/">Play a hand</a>`}
    </div>`
    }
    ${data && data.hands.length > 0 && html`<ol class="panel hand-list">${data.hands.map(item)}</ol>`}
    ${
      data &&
      (data.pages > 1 || page > 1) &&
      html`<nav class="pager" aria-label="Pages">
      <a class="button" href=${`/hands?${at(page - 1)}`} aria-hidden=${page === 1}>${order === "newest" ? "Newer" : "Previous"}</a>
      <span class="muted">Page ${chips(page)} of ${chips(data.pages)}</span>
      <a class="button" href=${`/hands?${at(page + 1)}`} aria-hidden=${page >= data.pages}>${order === "newest" ? "Older" : "Next"}</a>
    </nav>`
    }
    ${importing && h(Importer, { onImported: reload, onClose: () => setImporting(false) })}
  </div>`;
}

/** @param {import("server").Listing} hand */
function row(hand) {
  const { net, position, decimals } = hand;
  if (hand.damage)
    return html`<span class="damage bad">Hand ${hand.id} is damaged. Import it again, or delete it.</span>`;
  const cards = hand.cards.length ? hand.cards : Array(5).fill(null);
  return html`<span class="hand">
    ${h(Cards, { cards, size: "small", dim: hand.folded })}
    <span class="what">
      <b>${position || hand.players.join(", ")}</b>
      <small>${hand.stakes}, ${hand.players.length} players</small>
    </span>
    <span class="where"><span>${hand.place}</span><small>${hand.date}</small></span>
    <span class="mark">${
      hand.mistakes > 0
        ? html`<span class="badge grade-mistake">${hand.mistakes} mistake${hand.mistakes > 1 && "s"}: ${hand.cost.toFixed(2)} big bets</span>`
        : hand.reviewed && html`<small class="muted">No mistake found</small>`
    }</span>
    ${
      net === null
        ? html`<small class="net">${position && "Unfinished"}</small>`
        : html`<b class=${classes("net number", net > 0 && "good", net < 0 && "bad")}>${signed(Math.round(net * 10 ** decimals), decimals)}</b>`
    }
  </span>`;
}
