// The forms that start a spot: the table, the hero's cards, and two ranges to solve.
import { Choice, Dialog, ErrorNote, TextField } from "../../components/controls.js";
import { RulesPicker } from "../../components/rules-picker.js";
import { api } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { navigate } from "../../lib/router.js";
import { h, html, useState } from "../../lib/ui.js";
import { CardField } from "../../components/picker.js";

/** @import { Board } from "server" */
/** @import { Mark } from "./address.js" */
/** @import { RulesChoice } from "../../components/rules-picker.js" */
/** @typedef {{board: Board, edit: Edit, onClose: () => void}} DialogProps */
/** Changes the line at this point. @typedef {(what: "move" | "hero" | "table", change: object, marks?: Mark[]) => Promise<void>} Edit */

/** @param {{title: string, action: string, submit: () => Promise<unknown>, onClose: () => void, children?: unknown}} props */
function Form({ title, action, submit, onClose, children }) {
  const [error, setError] = useState("");
  /** @param {Event} event */
  function send(event) {
    event.preventDefault();
    submit().then(onClose, (failure) => setError(failure.message));
  }
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <form class="stack" onSubmit=${send}>${children}${h(ErrorNote, { error })}<button class="primary">${action}</button></form>
  <//>`;
}

/** @param {DialogProps} props */
export function TableDialog({ board, edit, onClose }) {
  const [rules, setRules] = useState(/** @type {RulesChoice} */ (board.rules));
  const [stacks, setStacks] = useState(board.stacks);
  const isResized = stacks.length !== board.stacks.length;
  const submit = () => edit("table", { rules, stacks }, isResized ? [] : undefined);
  /** @param {string} stack @param {number} seat */
  const field = (stack, seat) =>
    h(TextField, {
      label: isResized ? `Seat ${seat + 1} stack` : `${board.names[seat]} stack`,
      value: stack,
      placeholder: "100 big blinds",
      inputmode: "decimal",
      onChange: (typed) => setStacks(stacks.map((other, place) => (place === seat ? typed : other))),
    });
  return html`<${Form} title="Table" action="Use this table" submit=${submit} onClose=${onClose}>
    ${h(Choice, {
      label: "Players",
      value: stacks.length,
      options: [2, 3, 4, 5, 6, 7].map((seats) => [seats, seats]),
      onChange: (seats) => setStacks(Array.from({ length: seats }, (_, seat) => stacks[seat] ?? stacks[0])),
    })}
    ${h(RulesPicker, { value: rules, onChange: setRules })}
    <details><summary>Stacks</summary><div class="fields">${stacks.map(field)}</div></details>
    ${board.moves.length > 0 && html`<small>${isResized ? "Another number of players starts a new hand." : "The moves stay for as long as they are legal."}</small>`}
  <//>`;
}

/** @param {DialogProps} props */
export function HandDialog({ board, edit, onClose }) {
  const held = (board.drawn.own?.cards ?? []).filter(Boolean).join("");
  const [seat, setSeat] = useState(board.hero ?? board.to_act);
  const [cards, setCards] = useState(held);
  const [open, setOpen] = useState(true);
  const submit = () => edit("hero", { seat, cards });
  return html`<${Form} title="My hand" action="Done" submit=${submit} onClose=${onClose}>
    ${h(Choice, {
      label: "My seat",
      value: seat,
      options: [...board.names.map((name, place) => [place, name]), [null, "None"]],
      onChange: setSeat,
    })}
    ${
      seat !== null &&
      h(CardField, {
        label: "My cards at this point",
        value: cards,
        placeholder: "As2d3c4hKs or A234K",
        onChange: setCards,
        open,
        onOpen: setOpen,
        onFull() {},
        taken: [cards, seat === board.hero ? board.ruled_out.join("") : ""],
      })
    }
  <//>`;
}

/** @param {DialogProps} props */
export function SolveDialog({ onClose }) {
  const [form, setForm] = usePreference("explorer.solve", { first: "", second: "", pot: "100", stack: "", draws: 0 });
  const [rules, setRules] = usePreference("explorer.solve-rules", /** @type {RulesChoice} */ ({ preset: "wsop" }));
  /** @param {"first" | "second" | "pot" | "stack"} name @param {string} label @param {string} placeholder */
  const field = (name, label, placeholder) =>
    h(TextField, {
      label,
      placeholder,
      value: form[name],
      required: name !== "stack",
      autocomplete: "off",
      onChange: (typed) => setForm({ ...form, [name]: typed }),
    });
  const submit = () =>
    api("/api/explorer/duel", { ...form, ranges: [form.first, form.second], rules }).then(({ address }) =>
      navigate(address),
    );
  return html`<${Form} title="Solve two ranges" action="Solve" submit=${submit} onClose=${onClose}>
    ${field("first", "The range that acts first", "wheel, KQJ92")} ${field("second", "The range on the button", "made two pair")}
    ${h(Choice, {
      label: "From the start of",
      value: form.draws,
      options: [
        [1, "The third round"],
        [0, "The last round"],
      ],
      onChange: (draws) => setForm({ ...form, draws }),
    })}
    <div class="fields">${field("pot", "Pot", "")} ${field("stack", "Stacks behind", "100 big blinds")}</div>
    ${h(RulesPicker, { value: rules, onChange: setRules })}
  <//>`;
}

/** @param {{onClose: () => void}} props */
export function HelpDialog({ onClose }) {
  const examples = [
    "UTG limps, HJ limps, BTN to act",
    "Two limpers and I have QQ on the button",
    "Button opens, I defend the BB with 2357K. I draw 1 and miss, he takes 2. Should I bet?",
    "Heads-up, I'm BTN. I raise, he calls. He goes 3-1-pat, I go 1-1-1. x b c / x b c / he bets. I have 86432",
    "No limit 1/2, 4 players, stacks 300: BTN raises to 6, BB calls / 2 1 / BB bets 8",
  ];
  const keys = [
    ["← →", "Back and forward"],
    ["Home End", "The start and the end"],
    ["F C R", "Fold, check or call, bet or raise"],
    ["0 … 5", "Draw so many. With my cards, 1 to 5 pick and D draws"],
    ["H", "My hand"],
    ["P", "Play on from here"],
    ["/", "Type a line"],
  ];
  return html`<${Dialog} title="How to ask" onClose=${onClose}>
    <p>Click through the moves, or type them in order, as you would in a short text. Players whom you leave out fold, and suits and side cards are optional. As you type, the table shows what is read.</p>
    <ul class="lines">${examples.map((line) => html`<li><a href=${`/explorer?${new URLSearchParams({ line })}`} onClick=${onClose}>${line}</a></li>`)}</ul>
    <p>Open a group of hands to see what each move is worth to it, to try one of its hands, or to lock what it does. “Lock…” on an opponent’s range goes to that player’s last move.</p>
    <dl class="keys keyboard-only">${keys.map(([key, does]) => html`<dt><kbd>${key}</kbd></dt><dd>${does}</dd>`)}</dl>
    <p>New to Archie? Take the <a href="/lesson">lesson</a>.</p>
  <//>`;
}
