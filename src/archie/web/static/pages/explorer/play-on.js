// Play a hand out against master. The server holds the others' cards until the showdown.
import { ErrorNote, Loading } from "../../components/controls.js";
import { Felt, OwnHand } from "../../components/felt.js";
import { api } from "../../lib/api.js";
import { useKeys } from "../../lib/keys.js";
import { h, html, signed, useEffect, useState } from "../../lib/ui.js";
import { Offers, usePicked } from "./offers.js";

/** @import { PlayedOn, Ply } from "server" */
/** @import { Place } from "./address.js" */

const PAUSE_MS = 550;

/** `children` go beside the buttons once the hand is over. @param {{place: Place, children?: unknown}} props */
export function PlayOn({ place, children }) {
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
  if (!game) return error ? h(ErrorNote, { error }) : html`<${Loading} label="Dealing from their ranges…" />`;
  const { scene, own } = game.drawn;
  const isMine = game.is_my_turn && !sent;
  const picking = isMine && scene.drawing ? picked : null;
  const play = (/** @type {Partial<Ply>} */ ply) => setSent({ ply });
  return html`<div class="playing-on">
    ${h(Felt, { scene, own, picking, hand: deals })} ${h(OwnHand, { own })} ${h(ErrorNote, { error })}
    <div class="dock">
      ${
        game.is_over
          ? html`<div class="row over">
            <b role="status">From that point: ${signed(game.net, scene.decimals)}</b>
            ${dealAgain}<a class="button" href=${game.review}>Explore this hand</a>${children}
          </div>`
          : isMine
            ? h(Offers, { drawn: game.drawn, offers: game.offers, sizes: game.raise_range, picking, play })
            : error
              ? dealAgain
              : html`<p class="waiting muted" role="status">${scene.chairs.find((chair) => chair?.acting)?.name} is thinking…</p>`
      }
    </div>
  </div>`;
}
