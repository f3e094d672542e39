// A page of stored hands, newest first.
import { Cards } from "../../components/cards.js";
import { ErrorNote, Loading } from "../../components/controls.js";
import { useApi } from "../../lib/api.js";
import { chips, classes, h, html, signed, useState } from "../../lib/ui.js";
import { Importer } from "./importer.js";

/** @param {{page: number, host: boolean}} props */
export function HandList({ page, host }) {
  const { data, error, reload } = useApi(`/api/hands?page=${page}`);
  const [importing, setImporting] = useState(false);
  return html`<div class="stack">
    <header class="heading">
      <h1>Hands ${data && data.total > 0 && html`<small>${chips(data.total)}</small>`}</h1>
      <div class="row">
        ${host && html`<a class="button primary" href="/hands/new">Enter a live hand</a>`}
        ${host && html`<button onClick=${() => setImporting(true)}>Import</button>`}
        ${data?.total > 0 && html`<a class="button" href="/api/hands.phhs" download>Export all</a>`}
      </div>
    </header>
    ${h(ErrorNote, { error })} ${!data && !error && h(Loading, null)}
    ${
      data?.total === 0 &&
      html`<div class="panel empty">
      <h2>No hands yet</h2>
      <p class="muted">Every hand that you play, here or in the terminal, is kept for you to replay and review.</p>
      ${host && html`<a class="button" href="/">Play a hand</a>`}
    </div>`
    }
    ${data && data.hands.length > 0 && html`<ol class="panel hand-list">${data.hands.map(row)}</ol>`}
    ${
      (data?.pages > 1 || page > 1) &&
      html`<nav class="pager" aria-label="Pages">
      <a class="button" href=${`/hands?page=${page - 1}`} aria-hidden=${page === 1}>Newer</a>
      <span class="muted">Page ${chips(page)} of ${chips(data?.pages ?? page)}</span>
      <a class="button" href=${`/hands?page=${page + 1}`} aria-hidden=${page >= data?.pages}>Older</a>
    </nav>`
    }
    ${importing && h(Importer, { onImported: reload, onClose: () => setImporting(false) })}
  </div>`;
}

/** @param {any} hand */
function row(hand) {
  const { id, net, position } = hand;
  const cards = hand.cards.length ? hand.cards : Array(5).fill(null);
  return html`<li key=${id}>
    <a href=${`/hands/${id}`}>
      ${h(Cards, { cards, size: "small", dim: hand.folded })}
      <span class="what">
        <b>${position || hand.players.join(", ")}</b>
        <small>${hand.players.length} players, ${hand.stakes}</small>
      </span>
      <span class="where"><span>${hand.place}</span><small>${hand.date}</small></span>
      <span class="mark">${hand.reviewed && html`<span class="badge">Reviewed</span>`}</span>
      ${
        net === null
          ? html`<small class="net">${position && "Unfinished"}</small>`
          : html`<b class=${classes("net number", net > 0 && "good", net < 0 && "bad")}>${signed(net)}</b>`
      }
    </a>
  </li>`;
}
