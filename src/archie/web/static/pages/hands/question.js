// One of the server's questions about a live hand, with only the legal answers on offer.
import { Card } from "../../components/cards.js";
import { chips, classes, h, html, useState } from "../../lib/ui.js";
import { CardKeys } from "./card-keys.js";

/** @typedef {{question: any, onAnswer: (answers: string[]) => void}} Props */

/** @param {Props} props */
export function Question({ question, onAnswer }) {
  const { asks, prefix, choices, held, count } = question;
  const name = (/** @type {string[]} */ cards) => onAnswer([`${prefix} ${cards.join("")}`]);
  return html`
    ${
      asks === "cards" &&
      h(CardKeys, { held, count, ruledOut: question.ruled_out, mayForget: question.may_forget, onDone: name })
    }
    ${asks === "discards" && h(Discards, { held, onDone: name })}
    ${
      choices.length > 0 &&
      html`<div class=${classes("answers", choices.length > 5 && "counts")}>
      ${choices.map((/** @type {any} */ { label, answers }) => html`<button onClick=${() => onAnswer(answers)}>${label}</button>`)}
    </div>`
    }
    ${asks === "amount" && h(Amount, { question, onAnswer })}
  `;
}

/** @param {{held: string[], onDone: (cards: string[]) => void}} props */
function Discards({ held, onDone }) {
  const [picked, setPicked] = useState(held.map(() => false));
  const thrown = held.filter((_, place) => picked[place]);
  return html`
    <div class="tray">
      ${held.map(
        (card, place) => html`<button aria-pressed=${picked[place]}
          onClick=${() => setPicked(picked.map((was, other) => was !== (other === place)))}>
          ${h(Card, { card, dim: picked[place] })}
        </button>`,
      )}
    </div>
    <div class="answers">
      <button class="primary" onClick=${() => onDone(thrown)}>${thrown.length ? `Drew ${thrown.length}` : "Stood pat"}</button>
    </div>
  `;
}

/** @param {Props} props */
function Amount({
  question: {
    prefix,
    amounts: [least, most],
  },
  onAnswer,
}) {
  /** @param {any} event */
  function submit(event) {
    event.preventDefault();
    onAnswer([`${prefix} ${event.target.amount.valueAsNumber}`]);
  }
  return html`<form class="amount" onSubmit=${submit}>
    <input name="amount" type="number" inputmode="numeric" required min=${least} max=${most}
      aria-label="Another amount" placeholder=${`Or any total, ${chips(least)} to ${chips(most)}`} />
    <button>Enter</button>
  </form>`;
}
