// A failed request, and the way to make it again.
import { ErrorNote } from "../../components/controls.js";
import { h, html } from "../../lib/ui.js";

/** @param {{error: string | null, onRetry: () => void}} props */
export const Failure = ({ error, onRetry }) =>
  error
    ? html`${h(ErrorNote, { error })}<div class="row"><button type="button" onClick=${onRetry}>Try again</button></div>`
    : null;
