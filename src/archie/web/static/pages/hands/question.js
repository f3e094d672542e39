// One of the server's questions about a live hand, with only the legal answers on offer.
import { CardPicker, DiscardPicker } from "../../components/picker.js";
import { chips, classes, h, html, useState } from "../../lib/ui.js";

/** @typedef {{question: import("server").Prompt, onAnswer: (actions: string[]) => void}} Props */

/** @param {Props} props */
export function Question({ question, onAnswer }) {
  const { asks, prefix, choices, held, count } = question;
  const [naming, setNaming] = useState(false);
  const name = (/** @type {string[]} */ cards) => onAnswer([`${prefix} ${cards.join("")}`]);
  /** @param {import("server").Answer[]} answers */
  const buttons = (answers) =>
    html`<div class=${classes("answers", !asks && answers.length > 5 && "counts")}>
      ${answers.map(({ label, actions }) => html`<button onClick=${() => onAnswer(actions)}>${label}</button>`)}
    </div>`;
  const swap = html`<button class="small quiet" onClick=${() => setNaming(!naming)}>${naming ? "Say it in words" : "Name the cards"}</button>`;

  if (asks === "cards" || naming)
    return html`${h(CardPicker, { held, count, ruledOut: question.ruled_out, onDone: name })} ${naming && swap}`;
  if (asks === "discards") return h(DiscardPicker, { held, onDone: name });
  return html`
    ${buttons(choices)}
    ${question.rare_choices.length > 0 && html`<details><summary>It was a tie</summary>${buttons(question.rare_choices)}</details>`}
    ${asks === "amount" && h(Amount, { question, onAnswer })}
    ${asks === "hand" && html`${h(Words, { question, onAnswer })} ${swap}`}
  `;
}

/** A form's one typed value. @param {(typed: string) => void} use */
const typed = (use) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  use(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("typed")).trim());
};

/** @param {Props} props */
function Amount({ question: { prefix, amounts }, onAnswer }) {
  const [least, most] = amounts ?? [0, 0];
  return html`<form class="typed" onSubmit=${typed((amount) => onAnswer([`${prefix} ${Number(amount)}`]))}>
    <input name="typed" type="number" inputmode="decimal" step="0.01" required min=${least} max=${most}
      aria-label="Another amount" placeholder=${`Or any total, ${chips(least)} to ${chips(most)}`} />
    <button>Enter</button>
  </form>`;
}

/** @param {Props} props */
function Words({ question: { prefix, count }, onAnswer }) {
  return html`<form class="typed" onSubmit=${typed((words) => words && onAnswer([`${prefix} ${"??".repeat(count)} # ${words}`]))}>
    <input name="typed" required maxlength="100" autocapitalize="off" aria-label="The hand in words" placeholder="Or type: trip kings" />
    <button>Enter</button>
  </form>`;
}
