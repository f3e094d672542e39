// A decision as the player saw it, and the controls to answer it.
import { Card, Cards, cardName } from "../../components/cards.js";
import { useKeys } from "../../lib/keys.js";
import { chips, classes, h, html, useState } from "../../lib/ui.js";
import { capital } from "./types.js";

/** @typedef {import("./types.js").Spot} Spot */
/** @typedef {import("./types.js").Move} Move */

/**
 * With `onMove`, it asks for a move. Otherwise it dims the cards in `thrown`.
 * @param {{spot: Spot, thrown?: string[] | null, onMove?: (move: Move) => void, busy?: boolean}} props
 */
export function SpotView({ spot, thrown, onMove, busy }) {
  const amount = (/** @type {number} */ count) => chips(count, spot.decimals);
  return html`<section class="spot" aria-label="The decision">
    <div class="baize">
      <p class="stage">
        <b>${capital(spot.stage)}</b>
        <span>Pot ${amount(spot.pot)}${spot.to_call > 0 && ` · ${amount(spot.to_call)} to call`}</span>
      </p>
      <ul class="seats">
        ${spot.players.map(
          (player, seat) =>
            player.live &&
            html`<li class=${classes(seat === spot.seat && "hero")}>
          <b>${player.name}</b>
          <small>${player.position !== player.name && `${player.position} · `}${player.stack ? amount(player.stack) : "all-in"}</small>
          <span>
            ${player.draws && html`<span class="drew">Draws: <span>${player.draws}</span></span>`}
            ${player.wager > 0 && html`<span class="in">${amount(player.wager)} in</span>`}
          </span>
        </li>`,
        )}
      </ul>
      ${
        onMove && spot.drawing
          ? h(Discarder, { spot, onMove, busy })
          : html`<div class="holding">
            ${spot.cards.map((card) => h(Card, { card, dim: thrown?.includes(card) }))}
          </div>${h(Reading, { spot })}`
      }
      ${onMove && !spot.drawing && h(Bettor, { spot, onMove, busy })}
    </div>
    ${
      spot.log.length > 0 &&
      html`<details class="story" open=${Boolean(onMove)}>
      <summary>The action so far</summary>
      ${spot.log.map(({ title, lines }) => html`<p><b>${capital(title)}:</b> ${lines.join(", ")}.</p>`)}
      <p class="muted">${spot.game}</p>
    </details>`
    }
  </section>`;
}

/** @param {{spot: Spot}} props */
function Reading({ spot }) {
  return html`<p class="reading">${capital(spot.reading)}</p>
    ${
      spot.discards.length > 0 &&
      html`<p class="reading">Thrown earlier ${h(Cards, { cards: spot.discards, size: "tiny" })}</p>`
    }`;
}

/** @param {{spot: Spot, onMove: (move: Move) => void, busy?: boolean}} props */
function Discarder({ spot, onMove, busy }) {
  const [discard, setDiscard] = useState(/** @type {string[]} */ ([]));
  /** @param {string} card */
  const toggle = (card) =>
    setDiscard((old) => (old.includes(card) ? old.filter((other) => other !== card) : [...old, card]));
  const draw = () => void (busy || onMove({ discard }));
  useKeys({
    ...Object.fromEntries(spot.cards.map((card, place) => [place + 1, () => toggle(card)])),
    d: draw,
    enter: draw,
  });
  return html`<div class="holding">
      ${spot.cards.map(
        (card) => html`<button aria-label=${`Throw ${cardName(card)}`}
        aria-pressed=${discard.includes(card)} disabled=${busy} onClick=${() => toggle(card)}>
        ${h(Card, { card, dim: discard.includes(card) })}
      </button>`,
      )}
    </div>
    ${h(Reading, { spot })}
    <div class="answers">
      <button disabled=${busy} onClick=${draw}>${discard.length ? `Draw ${discard.length}` : "Stand pat"}</button>
    </div>
    <p class="reading tip">Tap the cards to throw<span class="keys">, or press 1 to 5 and then D</span>.</p>`;
}

/** @param {{spot: Spot, onMove: (move: Move) => void, busy?: boolean}} props */
function Bettor({ spot, onMove, busy }) {
  const keys = spot.bets.map(([bet]) => [bet < 0 ? "f" : bet ? "r" : "c", () => busy || onMove({ bet })]);
  useKeys(Object.fromEntries(keys.reverse()));
  return html`<div class="answers">
    ${spot.bets.map(([bet, words]) => html`<button disabled=${busy} onClick=${() => onMove({ bet })}>${words}</button>`)}
  </div>`;
}
