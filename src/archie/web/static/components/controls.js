// Form controls and notes that every page uses. Plain buttons and inputs are styled in base.css.
import { h, html, useEffect, useId, useLayoutEffect, useRef, useState } from "../lib/ui.js";

/** @typedef {import("../lib/ui.js").Children} Children */

/** A label over one input. @param {{label: string, hint?: string, children?: Children}} props */
export function Field({ label, hint, children }) {
  return html`<div class="field">
    <label><span>${label}</span>${children}</label>
    ${hint && html`<small>${hint}</small>`}
  </div>`;
}

/** @typedef {{label: string, value: any, options: any[][], onChange: (value: any) => void}} Options */

/** One of a few options, side by side. @param {Options} props */
export function Choice({ label, value, options, onChange }) {
  const name = useId();
  return html`<fieldset class="choice">
    <legend>${label}</legend>
    <div>
      ${options.map(
        ([option, words]) => html`<label>
          <input type="radio" name=${name} checked=${option === value} onChange=${() => onChange(option)} />
          <span>${words}</span>
        </label>`,
      )}
    </div>
  </fieldset>`;
}

/** One of many options, in a menu. @param {Options} props */
export function Select({ label, value, options, onChange }) {
  const id = useId();
  return html`<div class="field">
    <label for=${id}><span>${label}</span></label>
    <select id=${id} onChange=${(/** @type {any} */ event) => onChange(options[event.target.selectedIndex][0])}>
      ${options.map(([option, words]) => html`<option selected=${option === value}>${words}</option>`)}
    </select>
  </div>`;
}

/**
 * Any other attributes go to the input.
 * @param {{label: string, value: string | number, onChange: (text: string) => void, required?: boolean, autofocus?: boolean,
 *   maxlength?: number, placeholder?: string, inputmode?: string, autocomplete?: string, list?: string}} props
 */
export function TextField({ label, onChange, ...attributes }) {
  return html`<${Field} label=${label}>
    <input ...${attributes} onInput=${(/** @type {{target: HTMLInputElement}} */ event) => onChange(event.target.value)} />
  <//>`;
}

/** @param {{label: string, value: boolean, onChange: (value: boolean) => void}} props */
export function Check({ label, value, onChange }) {
  return html`<label class="check">
    <input type="checkbox" checked=${value} onChange=${() => onChange(!value)} />${label}
  </label>`;
}

/** A message from `api` or `useApi`, if there is one. @param {{error?: string | null}} props */
export function ErrorNote({ error }) {
  return error ? html`<p class="note error" role="alert">${error}</p>` : null;
}

/** It appears only if the wait is long enough to notice. @param {{label?: string, children?: undefined}} props */
export function Loading({ label = "Loading…" }) {
  return html`<p class="loading" role="status">${label}</p>`;
}

/** In place of an answer that has not come. @param {{error: string | null}} props */
export const Pending = ({ error }) => (error ? h(ErrorNote, { error }) : html`<${Loading} />`);

/** A handler for a form. @param {() => unknown} work */
export const submitting = (work) => (/** @type {Event} */ event) => {
  event.preventDefault();
  work();
};

/** A handler for a button, to which a double click is one decision and not two. @param {() => void} work */
export const once = (work) => (/** @type {MouseEvent} */ event) => event.detail < 2 && work();

/**
 * A small button that asks `question` at the first press, and acts at the second.
 * @param {{label: string, name?: string, question: string, disabled?: boolean, onConfirm: () => void}} props
 */
export function Confirm({ label, name, question, disabled, onConfirm }) {
  const [asking, setAsking] = useState(false);
  const press = once(() => {
    if (asking) onConfirm();
    setAsking(!asking);
  });
  // Safari gives a button no focus when it is pressed, so it never loses any.
  useEffect(() => {
    const timer = setTimeout(() => setAsking(false), 6000);
    return () => clearTimeout(timer);
  }, [asking]);
  return html`<button class=${asking ? "small danger" : "small"} aria-label=${asking ? undefined : name}
    disabled=${disabled} onClick=${press} onBlur=${() => setAsking(false)}>${asking ? question : label}</button>`;
}

/**
 * A modal window, open for as long as it is rendered.
 * @param {{title: string, onClose: () => void, children?: Children}} props
 */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return html`<dialog ref=${dialog} aria-label=${title} onClose=${onClose}
    onMouseDown=${(/** @type {Event} */ event) => event.target === dialog.current && close()}>
    <header>
      <h2>${title}</h2>
      <button type="button" class="quiet" aria-label="Close" onClick=${close}>✕</button>
    </header>
    <div class="stack">${children}</div>
  </dialog>`;
}
