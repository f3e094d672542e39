// Numbers and bars that the explorer's panels share.
import { classes, html } from "../../lib/ui.js";

/** @import { Estimate, Offer } from "server" */

/** What values are divided by, and what that is called. @typedef {{size: number, name: string}} Unit */

/** A share, with a decimal where it is small. @param {number} part */
export const share = (part) =>
  part > 0 && part < 0.0005 ? "<0.1%" : `${(100 * part).toFixed(part > 0 && part < 0.0995 ? 1 : 0)}%`;

/** @param {Estimate} figure */
export const shareWithError = ({ value, ci95 }) => `${(100 * value).toFixed(1)}% ± ${(100 * ci95).toFixed(1)}`;

/** @param {number} amount */
export const twoPlaces = (amount) => amount.toFixed(2).replace("-0.00", "0.00").replace("-", "−");

/** @param {{figure: Estimate | null | undefined, unit: Unit}} props */
export function Amount({ figure, unit }) {
  if (!figure) return html`<small title="Too few were sampled. Look deeper.">rare</small>`;
  return html`<span class="amount">${twoPlaces(figure.value / unit.size)} <small>±${twoPlaces(figure.ci95 / unit.size)}</small></span>`;
}

/** The class that colours one of the offers. Bigger raises are darker. @param {Offer[]} offers @param {number} index */
export function colour(offers, index) {
  const { tone } = offers[index];
  return `tone-${tone} tone-${tone}-${index - offers.findIndex((offer) => offer.tone === tone)}`;
}

/** How often each of the offers is taken. @param {{mix: number[], offers: Offer[]}} props */
export function Mix({ mix, offers }) {
  const used = mix.map((chance, index) => ({ chance, index })).filter(({ chance }) => chance >= 0.005);
  const words = used.map(({ chance, index }) => `${offers[index].label} ${share(chance)}`).join(", ");
  return html`<span class="mix" role="img" aria-label=${words} title=${words}>
    ${used.map(
      ({ chance, index }) =>
        html`<i class=${colour(offers, index)} style=${{ flexGrow: 1000 * chance }}>${chance >= 0.2 && Math.round(100 * chance)}</i>`,
    )}
  </span>`;
}

/** A panel that dims while its next answer is worked out.
 * @param {{title: string, busy: boolean, aside?: unknown, children?: unknown}} props */
export function Panel({ title, busy, aside, children }) {
  return html`<section class=${classes("panel answer", busy && "busy")} aria-label=${title} aria-busy=${busy}>
    <header><h2>${title}</h2>${aside}</header>
    <div class="body" inert=${busy}>${children}</div>
  </section>`;
}
