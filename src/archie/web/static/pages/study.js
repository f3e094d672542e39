// The Study page: what to keep, equity, and the referee. They share one form, and the address holds the question.
import { h, html } from "../lib/ui.js";
import { Draw } from "./study/draw.js";
import { Equity } from "./study/equity.js";
import { Referee } from "./study/referee.js";
import { useForm } from "./study/spot.js";

const TOOLS = [
  { path: "", name: "What to keep", component: Draw },
  { path: "equity", name: "Equity", component: Equity },
  { path: "referee", name: "Referee", component: Referee },
];

/** @param {import("../lib/router.js").PageProps} props */
export default function Study({ path, query }) {
  const tool = TOOLS.find((each) => each.path === path[0]) ?? TOOLS[0];
  const form = useForm(query);
  return html`
    <header class="heading">
      <h1>Study</h1>
      <nav aria-label="Study tools">
        ${TOOLS.map(
          (each) => html`<a href=${`/study${each.path && "/"}${each.path}`}
            aria-current=${each === tool ? "page" : undefined}>${each.name}</a>`,
        )}
      </nav>
    </header>
    ${h(tool.component, { form })}
  `;
}
