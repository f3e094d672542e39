// What every step of the lesson is made of.
import { ErrorNote, Loading } from "../../components/controls.js";
import { h, html, useEffect, useRef } from "../../lib/ui.js";

/** @import { Step } from "server" */
/** @typedef {{step: Step, next: string, onDone: (isRight: boolean) => void}} StepProps */

/** Text in which a word between stars is being explained. @param {string} text */
export const prose = (text) => text.split("*").map((part, index) => (index % 2 ? html`<dfn>${part}</dfn>` : part));

/** @param {{step: Step}} props */
export function Teaching({ step }) {
  return html`<section class="teaching">
    <h2>${step.title}</h2>
    ${step.text.map((text) => html`<p>${prose(text)}</p>`)}
    ${step.question && html`<p class="question">${step.question} ${step.hand && "What do you do?"}</p>`}
  </section>`;
}

/**
 * In place of what `useApi` has not brought. After a failure, it offers to ask again.
 * @param {{asked: {error: string | null, reload: () => void}, label?: string}} props
 */
export function Waiting({ asked: { error, reload }, label }) {
  if (!error) return html`<${Loading} label=${label} />`;
  return html`<div class="failed">${h(ErrorNote, { error })}<button onClick=${reload}>Ask again</button></div>`;
}

/**
 * The answer to a step. It comes into view, and reports the result, as it appears.
 * @param {{isRight: boolean, headline: string, onDone: StepProps["onDone"], children?: unknown}} props
 */
export function Outcome({ isRight, headline, onDone, children }) {
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    onDone(isRight);
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return html`<section class=${`panel stack outcome ${isRight ? "right" : "wrong"}`} aria-label="The answer" tabindex="-1" ref=${panel}>
    <h3>${headline}</h3>
    ${children}
  </section>`;
}
