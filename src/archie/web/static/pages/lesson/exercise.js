// A step that is answered by tapping cards. The server marks it.
import { Cards, cardName } from "../../components/cards.js";
import { useApi } from "../../lib/api.js";
import { classes, h, html, useState } from "../../lib/ui.js";
import { Outcome, Teaching, Waiting, prose } from "./parts.js";

/** @import { Exercise as Task } from "server" */

/** A low such as 7-5-4-3-2 stays on one line. @param {string} note */
const unbroken = (note) =>
  note.split(/(\w(?:-\w){4})/).map((part, index) => (index % 2 ? html`<span>${part}</span>` : part));

/** @param {import("./parts.js").StepProps} props */
export function Exercise({ step, next, onDone }) {
  const { ask, choices, held } = /** @type {Task} */ (step.exercise);
  const [picks, setPicks] = useState(/** @type {number[]} */ ([]));
  const [sent, setSent] = useState(false);
  const asked = useApi(sent ? `/api/lesson/exercises/${step.id}` : null, { picks });
  const marking = asked.loading ? null : asked.data;
  const isDraw = ask === "draw";

  /** @param {number} index */
  function tap(index) {
    const others = picks.filter((pick) => pick !== index);
    setPicks(ask === "best" ? [index] : picks.includes(index) ? others : [...picks, index]);
    setSent(ask === "best");
  }
  function again() {
    setSent(false);
    setPicks([]);
  }
  /** @param {string} choice @param {number} index */
  function option(choice, index) {
    const cards = choice.split(" ");
    const isPicked = picks.includes(index);
    const isWanted = marking?.wanted.includes(index);
    const look = classes("option", marking && (isWanted ? "wanted" : isPicked ? "unwanted" : "other"));
    const note = marking && !isDraw && marking.notes[index];
    return html`<button class=${look} aria-pressed=${isPicked} disabled=${Boolean(marking)} onClick=${() => tap(index)}
      aria-label=${[cards.map(cardName).join(", "), note].filter(Boolean).join(": ")}>
      ${h(Cards, { cards })}
      <span class="tick" aria-hidden="true">${isDraw || (marking && !isWanted) ? "✕" : "✓"}</span>
      ${!isDraw && html`<span class="remark">${note && unbroken(note)}</span>`}
    </button>`;
  }

  const send = isDraw ? (picks.length ? `Draw ${picks.length}` : "Stand pat") : "Done";
  return html`<div class="chapter">
    ${h(Teaching, { step })}
    <div class=${classes("board", !marking && "asking")}>
      <div class=${classes("baize", isDraw ? "throws" : held ? "catches" : "hands")}>
        ${held && html`<div class="kept"><small>You keep</small>${h(Cards, { cards: [...held.split(" "), null] })}</div>`}
        <div class="options" role="group" aria-label="Choices">${choices.map(option)}</div>
        ${
          isDraw &&
          marking &&
          html`<div class="kept drawn">
            <small>Now you have</small>${h(Cards, { cards: marking.drawn })}<span class="remark">${marking.notes[0]}</span>
          </div>`
        }
      </div>
      ${asked.error && h(Waiting, { asked })}
      ${
        !marking &&
        !asked.error &&
        ask !== "best" &&
        html`<button class="primary wide" disabled=${!isDraw && !picks.length} onClick=${() => setSent(true)}>${send}</button>`
      }
    </div>
    ${
      marking &&
      html`<${Outcome} isRight=${marking.right} onDone=${onDone}
        headline=${marking.right ? "Right." : `Not quite. ${isDraw && !marking.wanted.length ? "Keep all five." : "The answer is in green."}`}>
        <p>${prose(step.why)}</p>
        <div class="row onward">
          <a class="button primary" href=${next}>Next</a>
          ${!marking.right && html`<button onClick=${again}>Try again</button>`}
        </div>
      <//>`
    }
  </div>`;
}
