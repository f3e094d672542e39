// A whole range in players' groups: how much of each there is, what it does and what it beats.
import { Cards } from "../../components/cards.js";
import { classes, h, html, useState } from "../../lib/ui.js";
import { Amount, Mix, colour, share } from "./figures.js";
import { LockForm } from "./marks.js";

/** @import { Beats, Offer, RangeGroup, SeatRange } from "server" */
/** @import { Unit } from "./figures.js" */

/** @typedef {object} RangeProps
 * @property {SeatRange} range
 * @property {Offer[]} offers
 * @property {Unit} unit
 * @property {(cards: string[]) => void} [tryHand] Makes these cards the viewer's.
 * @property {{locked: string[], lock: (hands: string, mix: number[]) => void}} [locking]
 */

const RARE = 0.003;
const kind = (/** @type {string} */ made) => `holds-${made.replace(" ", "-")}`;

/** The groups by what they have made, in order. @param {SeatRange} range */
function sections({ groups }) {
  return [...new Set(groups.map((group) => group.made))].map((made) => {
    const within = groups.filter((group) => group.made === made);
    return { made, within, part: within.reduce((sum, group) => sum + group.share.value, 0) };
  });
}

/** The range at a glance. @param {{range: SeatRange}} props */
export function Summary({ range }) {
  const parts = sections(range).filter(({ part }) => part >= 0.0005);
  const { beats } = range;
  return html`<div class="summary">
    <div class="made" aria-hidden="true">${parts.map(({ made, part }) => html`<i class=${kind(made)} style=${{ flexGrow: 1000 * part }} />`)}</div>
    <p>${parts.map(({ made, part }) => html`<span><i class=${kind(made)} />${made} <b>${share(part)}</b></span>`)}</p>
    ${
      beats &&
      html`<p class="beats">
        <span>Beats you now for</span>
        <span class="for-high">high <b>${share(beats.high.value)}</b></span>
        <span class="for-low">low <b>${share(beats.low.value)}</b></span>
      </p>`
    }
  </div>`;
}

/** @param {RangeProps} props */
export function Groups(props) {
  const { range, offers, unit, locking } = props;
  const [open, setOpen] = useState("");
  const [all, setAll] = useState(false);
  const isShown = (/** @type {RangeGroup} */ group) =>
    all ||
    group.share.value >= RARE ||
    locking?.locked.includes(group.name) ||
    (range.doing && group.made !== "unmade");
  const hidden = range.groups.filter((group) => !isShown(group)).length;
  const widest = Math.max(...range.groups.map((group) => group.share.value));
  const columns = 2 + (range.doing ? 2 : 0) + (range.beats ? 1 : 0);

  /** @param {string} name */
  const opener = (
    name,
  ) => html`<button class="link" aria-expanded=${open === name} onClick=${() => setOpen(open === name ? "" : name)}>
    <span>${name}</span>${locking?.locked.includes(name) && html`<span class="badge">locked</span>`}
  </button>`;
  /** @param {RangeGroup[]} groups */
  function mixOf(groups) {
    const total = (/** @type {(group: RangeGroup) => number} */ each) =>
      groups.reduce((sum, group) => sum + group.share.value * each(group), 0);
    return offers.map((_, index) => total((group) => group.doing?.mix[index] ?? 0) / total(() => 1));
  }
  /** @param {string} name @param {RangeGroup[]} groups @param {unknown} [content] */
  const opened = (name, groups, content) =>
    open === name &&
    html`<tr class="inside"><td colspan=${columns}>
      ${content}${locking && h(LockForm, { hands: name, offers, now: mixOf(groups), lock: locking.lock })}
    </td></tr>`;

  /** @param {RangeGroup} group */
  const row = (group) => [
    html`<tr key=${group.name} class=${classes(open === group.name && "open")}>
      <th scope="row">${opener(group.name)}</th>
      <td>
        <span class=${`part ${kind(group.made)}`} style=${{ "--part": group.share.value / widest }}>${share(group.share.value)}</span>
      </td>
      ${group.doing && html`<td>${h(Mix, { mix: group.doing.mix, offers })}</td><td class="number worth">${h(Amount, { figure: group.doing.value, unit })}</td>`}
      ${group.beats && html`<td class="number beats">${h(Beaten, { beats: group.beats })}</td>`}
    </tr>`,
    opened(group.name, [group], h(Inside, { ...props, group })),
  ];

  return html`
    ${
      range.doing &&
      html`<p class="by-move legend">
        ${range.doing.mix.map((chance, index) => chance >= 0.0005 && html`<span><i class=${colour(offers, index)} />${offers[index].label} <b>${share(chance)}</b></span>`)}
      </p>`
    }
    <table class=${classes("groups", range.doing && "acting")}>
      <thead>
        <tr>
          <th>Hands</th><th>Of range</th>
          ${range.doing && html`<th class="does">Does</th><th class="number worth">Value</th>`}
          ${range.beats && html`<th class="number beats"><div>Beats your</div><span class="for-high">high</span><span class="for-low">low</span></th>`}
        </tr>
      </thead>
      ${sections(range).map(
        ({ made, within, part }) =>
          within.some(isShown) &&
          html`<tbody key=${made}>
            <tr class="section"><th scope="rowgroup">${locking ? opener(made) : made}</th><td colspan=${columns - 1}>${share(part)}</td></tr>
            ${opened(made, within)} ${within.filter(isShown).map(row)}
          </tbody>`,
      )}
      ${
        range.doing &&
        html`<tbody>
          <tr class="section total">
            <th scope="row">${locking ? opener("every hand") : "every hand"}</th><td />
            <td>${h(Mix, { mix: range.doing.mix, offers })}</td>
            <td class="number worth">${h(Amount, { figure: range.doing.value, unit })}</td>
            ${range.beats && html`<td class="number beats">${h(Beaten, { beats: range.beats })}</td>`}
          </tr>
          ${opened("every hand", range.groups)}
        </tbody>`
      }
    </table>
    ${hidden > 0 && html`<button class="small quiet" onClick=${() => setAll(true)}>${hidden} rarer ${hidden > 1 ? "groups" : "group"}</button>`}
  `;
}

/** @param {{beats: Beats}} props */
function Beaten({ beats }) {
  return /** @type {const} */ (["high", "low"]).map(
    (way) => html`<span class=${`for-${way}`}>${beats[way].value ? share(beats[way].value) : "–"}</span>`,
  );
}

/** One group opened up: what each bet is worth to it, and its commonest hands. @param {RangeProps & {group: RangeGroup}} props */
function Inside({ group, offers, unit, tryHand }) {
  const { doing, beats } = group;
  return html`
    <p class="by-move">
      <span>${share(group.share.value)} of the range</span>
      ${doing?.values.map(
        (figure, index) =>
          html`<span><i class=${colour(offers, index)} />${offers[index].label} ${h(Amount, { figure, unit })}</span>`,
      )}
      ${beats && html`<span>beats your high ${share(beats.high.value)}, your low ${share(beats.low.value)}</span>`}
    </p>
    <div class="examples">
      ${group.examples.map(({ cards, mix }) => {
        const face = [h(Cards, { cards, size: "tiny" }), mix.length > 0 && h(Mix, { mix, offers })];
        return tryHand
          ? html`<button class="example" title="Make this my hand" onClick=${() => tryHand(cards)}>${face}</button>`
          : html`<span class="example">${face}</span>`;
      })}
    </div>
  `;
}
