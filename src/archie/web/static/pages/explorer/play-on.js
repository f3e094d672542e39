// Play a hand out against master. The server holds the others' cards until the showdown.
import { ErrorNote, Loading } from "../../components/controls.js";
import { Felt, OwnHand } from "../../components/felt.js";
import { api } from "../../lib/api.js";
import { useKeys } from "../../lib/keys.js";
import { navigate } from "../../lib/router.js";
import { h, html, signed, useEffect, useState } from "../../lib/ui.js";
import { Offers, usePicked } from "./offers.js";

/** @import { PlayedOn, Ply } from "server" */
/** @import { Place } from "./address.js" */

const PAUSE_MS = 550;

/**
 * `children` go beside the buttons once the hand is over. With `replace`, the Back button skips
 * this page after the hand is explored, since it would deal another.
 * @param {{place: Place, replace?: boolean, children?: unknown}} props
 */
export function PlayOn({ place, replace, children }) {
  const [deals, setDeals] = useState(0);
  const [game, setGame] = useState(/** @type {PlayedOn | null} */ (null));
  const [error, setError] = useState("");
  /** The move that is with the server: the hero's, or with null an opponent's. */
  const [sent, setSent] = useState(/** @type {{ply: Partial<Ply> | null} | null} */ (null));
  const picked = usePicked(`${game?.id} ${game?.drawn.scene.round}`);

  /** Show the answer, unless another question has been asked since. @param {Promise<PlayedOn>} answer */
  function follow(answer) {
    let wanted = true;
    answer.then(
      (next) => {
        if (!wanted) return;
        setGame(next);
        setSent(next.is_over || next.is_my_turn ? null : { ply: null });
      },
      (failure) => {
        if (!wanted) return;
        setError(failure.message);
        setSent(null);
      },
    );
    setError("");
    return () => void (wanted = false);
  }
  useEffect(() => follow(api("/api/explorer/games", place)), [deals, JSON.stringify(place)]);
  useEffect(() => {
    if (!sent || !game) return;
    const pause = new Promise((done) => setTimeout(done, sent.ply ? 0 : PAUSE_MS));
    return follow(api(`/api/explorer/games/${game.id}`, sent).then((next) => pause.then(() => next)));
  }, [sent]);

  function again() {
    setSent(null);
    setGame(null);
    setDeals(deals + 1);
  }
  useKeys(game?.is_over ? { n: again } : {});

  const dealAgain = html`<button class="primary" aria-keyshortcuts="N" onClick=${again}>Deal again</button>`;
  if (!game && error) return html`${h(ErrorNote, { error })}<p>${dealAgain}</p>`;
  if (!game) return html`<${Loading} label="Dealing cards that fit the play so far…" />`;
  const explore = (/** @type {Event} */ event) => (event.preventDefault(), navigate(game.review, { replace }));
  const { scene, own } = game.drawn;
  const isMine = game.is_my_turn && !sent;
  const picking = isMine && scene.drawing ? picked : null;
  const play = (/** @type {Partial<Ply>} */ ply) => setSent({ ply });
  return html`<div class="playing-on">
    ${h(Felt, { scene, own, picking, hand: deals })} ${h(OwnHand, { own })} ${h(ErrorNote, { error })} ${error && html`<p>${dealAgain}</p>`}
    <div class="dock">
      ${
        game.is_over
          ? html`<div class="row over">
            <b role="status">From that point: ${signed(game.net, scene.decimals)}</b>
            ${dealAgain}<a class="button" href=${game.review} onClick=${explore}>Explore this hand</a>${children}
          </div>`
          : isMine
            ? h(Offers, { drawn: game.drawn, offers: game.offers, sizes: game.raise_range, picking, play })
            : !error &&
              html`<p class="waiting muted" role="status">${scene.chairs.find((chair) => chair?.acting)?.name} is thinking…</p>`
      }
    </div>
  </div>`;
}
