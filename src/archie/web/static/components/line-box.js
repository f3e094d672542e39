// A box for a hand in one line. It shows the hand as read so far, and offers what may come next.
import { useApi } from "../lib/api.js";
import { classes, h, html, useState } from "../lib/ui.js";
import { withSuits } from "./cards.js";
import { Felt } from "./felt.js";
import { CardPicker, DiscardPicker } from "./picker.js";

/** @import { LineOffer, LineRead, LiveHand } from "server" */

/** How the server reads `line`. `hand` is the form that it starts from. @param {string | null} line @param {LiveHand} [hand] */
export const useReading = (line, hand) => useApi(line === null ? null : "/api/hands/line", { line, hand });

/**
 * Enter submits its form. Until it is `open`, it is one row high.
 * @param {{value: string, onChange: (line: string) => void, open: boolean, invalid: boolean}} props
 */
export function LineInput({ value, onChange, open, invalid }) {
  /** @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
  function press(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.target.form?.requestSubmit();
  }
  /** On a phone, leave room under the box for what it has read. @param {{target: HTMLElement}} event */
  const rise = ({ target }) => matchMedia("(max-width: 600px)").matches && target.scrollIntoView();
  return html`<textarea class=${classes("line", open && "open")} rows="1" maxlength="4000" value=${value}
    aria-label="The hand in one line" aria-invalid=${invalid} enterkeyhint="go"
    placeholder="Type a hand: I open BTN with A234K, BB calls and draws 3" autocomplete="off" autocapitalize="off" spellcheck=${false}
    onFocus=${rise} onKeyDown=${press} onInput=${(/** @type {{target: HTMLTextAreaElement}} */ event) => onChange(event.target.value)} />`;
}

/** What was filled in. @param {{notes: string[]}} props */
export function LineNotes({ notes }) {
  return notes.length > 0 && html`<p class="note" role="status">${withSuits(notes.join(" "))}</p>`;
}

/**
 * `onKeep` goes on with what was read, and `stale` is true while a newer line is being read.
 * @param {{reading: LineRead, stale: boolean, onChange: (line: string) => void, onKeep: (line: string) => void}} props
 */
export function LineSoFar({ reading, stale, onChange, onKeep }) {
  const { parts, problem, notes, offers, table } = reading;
  const [before, word, after] = parts;
  const [chosen, setChosen] = useState(/** @type {LineOffer | null} */ (null));
  const picking = offers.find((offer) => offer.line === chosen?.line);
  const add = (/** @type {string[]} */ cards) =>
    picking && onChange(cards.length ? picking.line + cards.join("") : picking.line.replace(/(s?) $/, "$1 0 cards"));
  /** @param {LineOffer} offer */
  const button = (offer) => html`<button type="button" aria-pressed=${offer.count ? offer === picking : undefined}
    onClick=${() => stale || (offer.count ? setChosen(offer === picking ? null : offer) : onChange(offer.line))}>${offer.label}</button>`;

  return html`<section class="so-far" aria-label="As read so far" aria-busy=${stale}>
    ${
      problem &&
      html`<div class="note error" role="alert">
        ${word && html`<p class="echo">${before}<mark>${word}</mark><span class="muted">${after}</span></p>`}${problem}
      </div>`
    }
    ${h(LineNotes, { notes })}
    <div class="offers" role="group" aria-label="What may come next">
      ${offers.map(button)}
      ${problem && html`<button type="button" class="primary" onClick=${() => onKeep(reading.line)}>Keep what was read</button>`}
    </div>
    ${
      picking &&
      html`<div class="panel stack" key=${picking.line}>
        ${
          picking.among.length
            ? h(DiscardPicker, { held: picking.among, onDone: add })
            : h(CardPicker, { held: [], count: picking.count, ruledOut: picking.ruled_out, onDone: add })
        }
      </div>`
    }
    ${h(Felt, table)}
  </section>`;
}
