// The frame that the three tools share: the question on one side, and its answer on the other.
import { Choice, ErrorNote, Loading } from "../../components/controls.js";
import { RulesPicker } from "../../components/rules-picker.js";
import { classes, h, html, useEffect, useRef, useState } from "../../lib/ui.js";
import { CardField } from "../../components/picker.js";
import { address } from "./spot.js";

const MOST_PLAYERS = 7;
const DEAD = -1;

/** @typedef {import("../../lib/ui.js").Children} Children */

/** @import { Question, Typed } from "./spot.js" */

/**
 * @template Answer
 * @typedef {object} ToolProps
 * @property {{spot: Typed, change: (changes: Partial<Typed>) => void, link: string, edited: boolean, ask: () => void,
 *   answer: {data: Answer | null, error: string | null, loading: boolean}}} asking
 * @property {(seat: number) => {label: string, placeholder: string, optional?: boolean, dim?: boolean,
 *   buttons?: Children}} seat
 * @property {number[]} [draws] The choices of draws left. Without them there are no dead cards either.
 * @property {Children} [fields]
 * @property {string} action
 * @property {(data: Answer) => Children} show
 * @property {Children} welcome
 */

/** Each tool calls this as a function, so that `show` is checked against its route. @template Answer @param {ToolProps<Answer>} props */
export function useTool({ asking, seat, draws, fields, action, show, welcome }) {
  const { spot, change, link, ask, answer, edited } = asking;
  const { seats } = spot;
  const [open, setOpen] = useState(
    /** @type {number | null} */ (seats[0].hand || location.search.includes("hand=") ? null : 0),
  );
  const result = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const top = result.current?.getBoundingClientRect().top ?? 0;
    const shown = answer.loading || answer.data || answer.error;
    if (shown && (top < 0 || top > innerHeight / 2)) result.current?.scrollIntoView();
  }, [answer.loading]);

  /** @param {number} place */
  const pack = (place) => ({
    taken: [...seats.map(({ hand }) => hand), draws ? spot.dead : ""],
    open: open === place,
    onOpen: (/** @type {boolean} */ wanted) => setOpen(wanted ? place : null),
  });
  /** @param {number} place */
  function remove(place) {
    change({ seats: seats.toSpliced(place, 1) });
    setOpen(null);
  }
  function add() {
    change({ seats: [...seats, { hand: "" }] });
    setOpen(seat(seats.length).optional ? null : seats.length);
  }
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    setOpen(null);
    ask();
  }

  /** @param {Typed["seats"][number]} held @param {number} place */
  function box(held, place) {
    const { buttons, label, placeholder, dim } = seat(place);
    const needed = (/** @type {number} */ other) => !seat(other).optional && !seat(other).dim;
    const next = seats.findIndex(({ hand }, other) => other > place && !hand && needed(other));
    return h(
      CardField,
      {
        ...pack(place),
        label,
        placeholder,
        dim,
        value: held.hand,
        onChange: (hand) => change({ seats: seats.with(place, { ...held, hand, folded: false }) }),
        onFull: () => setOpen(next < 0 ? null : next),
      },
      buttons,
      seats.length > 2 &&
        place > 0 &&
        html`<button type="button" class="quiet small" aria-label=${`Remove ${label}`} onClick=${() => remove(place)}>✕</button>`,
    );
  }

  return html`<div class="tool">
    <form class="panel stack" onSubmit=${submit}>
      ${seats.map(box)}
      ${seats.length < MOST_PLAYERS && html`<button type="button" class="small add" onClick=${add}>Add a player</button>`}
      ${
        draws && [
          h(CardField, {
            ...pack(DEAD),
            label: "Dead cards",
            placeholder: "Earlier discards",
            value: spot.dead,
            onChange: (dead) => change({ dead }),
          }),
          h(Choice, {
            label: "Draws to come",
            value: Math.max(spot.draws, Math.min(...draws)),
            options: draws.map((left) => /** @type {[number, string]} */ ([left, String(left)])),
            onChange: (/** @type {any} */ left) => change({ draws: left }),
          }),
        ]
      }
      ${fields}
      ${h(RulesPicker, { value: spot.rules, onChange: (rules) => change({ rules }), betting: false })}
      <button class="primary">${action}</button>
    </form>
    <section ref=${result} class=${classes("answer panel stack", answer.data && (edited || answer.loading) && "stale")}
      aria-label="Answer" aria-live="polite" aria-busy=${answer.loading}>
      ${h(ErrorNote, { error: answer.error })}
      ${answer.loading && html`<${Loading} label="Working it out…" />`}
      ${answer.data ? [show(answer.data), h(CopyLink, { link, key: link })] : !answer.loading && welcome}
    </section>
  </div>`;
}

/** The link is to what the form holds now. @param {{link: string}} props */
function CopyLink({ link }) {
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(location.origin + link).then(() => setCopied(true));
  return html`<p class="row link">
    ${
      navigator.clipboard
        ? html`<button type="button" class="small" onClick=${copy}>${copied ? "Copied" : "Copy link"}</button>`
        : html`<a href=${link}>Link to this spot</a>`
    }
    <small>The link reopens the spot.</small>
  </p>`;
}

/** @param {{rules: Question["rules"], examples: [string, Omit<Question, "rules">][]}} props */
export function Examples({ rules, examples }) {
  return html`<ul class="examples">
    ${examples.map(([words, question]) => html`<li><a href=${address({ ...question, rules })}>${words}</a></li>`)}
  </ul>`;
}

const RANGES = [
  ["9c9d", "Keeps these cards, and draws to five"],
  ["A234x, 99+", "Keeps these ranks, in any suits"],
  ["trips, flush draw, 7 draw", "Keeps a named class"],
  ["76 low, made 7+, straight", "Holds five cards"],
  ["top 20%, typical", "The best deals; a usual opponent"],
  ["99+, 2346:0.5, !AA", "A weight and an exclusion"],
  ["pat:KcKd9s8s6c", "Never draws"],
  ["keep any low:2346", "Never breaks a low"],
  ["face-up:9c9d", "The others draw knowing these cards"],
];

export function RangeHelp() {
  return html`<h3>Writing a hand or a range</h3>
    <table class="data"><tbody>
      ${RANGES.map(([text, meaning]) => html`<tr><td><code>${text}</code></td><td>${meaning}</td></tr>`)}
    </tbody></table>`;
}
