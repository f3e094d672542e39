// The frame that the three tools share: the question on one side, and its answer on the other.
import { Choice, ErrorNote, Loading } from "../../components/controls.js";
import { RulesPicker } from "../../components/rules-picker.js";
import { classes, h, html, useEffect, useRef, useState } from "../../lib/ui.js";
import { CardField } from "./picker.js";
import { address } from "./spot.js";

const MOST_PLAYERS = 7;
const DEAD = -1;

/** @typedef {import("../../lib/ui.js").Children} Children */

/**
 * @typedef {object} ToolProps
 * @property {import("./spot.js").Asking} asking
 * @property {(seat: number) => {label: string, placeholder: string, buttons?: Children}} seat
 * @property {string} [another] What a new seat starts with.
 * @property {number[]} [draws] The choices of draws left. Without them there are no dead cards either.
 * @property {Children} [fields]
 * @property {string} action
 * @property {(data: any) => Children} show
 * @property {Children} welcome
 */

/** @param {ToolProps} props */
export function Tool({ asking, seat, another = "", draws, fields, action, show, welcome }) {
  const { spot, change, ask, answer, edited } = asking;
  const [open, setOpen] = useState(/** @type {number | null} */ (spot.hands[0] ? null : 0));
  const result = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const top = result.current?.getBoundingClientRect().top ?? 0;
    if ((answer.data || answer.error) && top > innerHeight / 2) result.current?.scrollIntoView();
  }, [answer.data, answer.error]);

  /** @param {number} place */
  const pack = (place) => ({
    taken: [...spot.hands, spot.dead],
    open: open === place,
    onOpen: (/** @type {boolean} */ wanted) => setOpen(wanted ? place : null),
  });
  /** @param {number} place */
  function remove(place) {
    const others = (/** @type {string[]} */ list) => list.filter((_, index) => index !== place);
    change({ hands: others(spot.hands), paid: others(spot.paid) });
    setOpen(null);
  }
  function add() {
    change({ hands: [...spot.hands, another], paid: spot.paid.length ? [...spot.paid, ""] : [] });
    setOpen(another ? null : spot.hands.length);
  }
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    setOpen(null);
    ask();
  }

  /** @param {string} value @param {number} place */
  function hand(value, place) {
    const { buttons, label, placeholder } = seat(place);
    const next = spot.hands.findIndex((other, index) => index > place && !other);
    return h(
      CardField,
      {
        ...pack(place),
        label,
        placeholder,
        value,
        onChange: (/** @type {string} */ text) => change({ hands: spot.hands.with(place, text) }),
        onFull: () => setOpen(next < 0 ? null : next),
      },
      buttons,
      spot.hands.length > 2 &&
        place > 0 &&
        html`<button type="button" class="quiet small" aria-label=${`Remove ${label}`} onClick=${() => remove(place)}>✕</button>`,
    );
  }

  return html`<div class="tool">
    <form class="panel stack" onSubmit=${submit}>
      ${spot.hands.map(hand)}
      ${spot.hands.length < MOST_PLAYERS && html`<button type="button" class="small add" onClick=${add}>Add a player</button>`}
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
            value: spot.draws,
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
      ${answer.data ? [show(answer.data), h(CopyLink, { key: location.href })] : !answer.loading && welcome}
    </section>
  </div>`;
}

function CopyLink() {
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(location.href).then(() => setCopied(true));
  return html`<p class="row">
    ${navigator.clipboard && html`<button type="button" class="small" onClick=${copy}>${copied ? "Copied" : "Copy link"}</button>`}
    <small>This page's address reopens the spot.</small>
  </p>`;
}

/** @param {{examples: [string, Partial<import("./spot.js").Spot>][]}} props */
export function Examples({ examples }) {
  return html`<ul class="examples">
    ${examples.map(([words, spot]) => html`<li><a href=${location.pathname + address(spot)}>${words}</a></li>`)}
  </ul>`;
}

const RANGES = [
  ["9c9d", "Keeps these cards, and draws to five"],
  ["2346, 99+", "Keeps these ranks, in any suits"],
  ["two pair, trips, flush draw", "Keeps a named class"],
  ["made 7+, made 99+, straight", "Holds five cards"],
  ["top 20%, typical", "The best deals; a usual opponent"],
  ["99+, 2346:0.5, !AA", "A weight and an exclusion"],
  ["pat:KcKd9s8s6c", "Never draws"],
  ["keep any low:2346", "Never breaks a low"],
];

export function RangeHelp() {
  return html`<h3>Writing a hand or a range</h3>
    <table class="data"><tbody>
      ${RANGES.map(([text, meaning]) => html`<tr><td><code>${text}</code></td><td>${meaning}</td></tr>`)}
    </tbody></table>`;
}
