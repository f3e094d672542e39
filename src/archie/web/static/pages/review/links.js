// From a decision to the explorer.
import { html } from "../../lib/ui.js";

/** `spot` is the explorer's address for the decision. @param {{spot: Record<string, string | number>}} props */
export function ExplorerLinks({ spot }) {
  const address = `/explorer?${new URLSearchParams(Object.entries(spot).map(([name, value]) => [name, `${value}`]))}`;
  return html`<a class="button small" href=${address}>Open in the explorer</a>
    <a class="button small" href=${`${address}&play=1`}>Play on from here</a>`;
}
