// What the host does at a table.
import {
  Check,
  Choice,
  Confirm,
  ErrorNote,
  Pending,
  Select,
  TextField,
  once,
  submitting,
} from "../../components/controls.js";
import { BANKS, CLOCKS, levelOptions, termsFields } from "../../components/table-options.js";
import { useApi } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { h, html, useEffect, useState } from "../../lib/ui.js";

/** @import { Props } from "./dialogs.js" */
/** @import { Chair, TermsForm } from "server" */

/** @param {Props} props */
export function AddBot({ send, chair, close }) {
  const levels = useApi("/api/tables").data?.levels;
  const [level, setLevel] = usePreference("level", "");
  if (!levels) return null;
  const chosen = levels.includes(level) ? level : levels[0];
  /** @param {number | null} where */
  function add(where) {
    send({ do: "add_bots", level: chosen, chair: where });
    close();
  }
  return html`
    ${h(Select, { label: "Bot", value: chosen, options: levelOptions(levels), onChange: setLevel })}
    <div class="row">
      ${chair !== null && html`<button class="primary" onClick=${() => add(chair)}>Add to this seat</button>`}
      <button onClick=${() => add(null)}>Fill every free seat</button>
    </div>
  `;
}

/** @param {Props} props */
export function Manage({ me, table, you, send, open, close, refusal }) {
  const [sure, setSure] = useState(false);
  /** @param {"paused" | "locked" | "quick" | "approving" | "straddles" | "muted" | "club"} name @param {string} label */
  const toggle = (name, label) => h(Check, { label, value: table[name], onChange: (on) => send({ do: name, on }) });
  function end() {
    send({ do: "end" });
    close();
  }
  /** @param {Chair} chair */
  function player({ name, bot, status }) {
    const isMuted = table.muted_players.includes(name);
    return html`<tr key=${name}>
      <th><bdi>${name}</bdi> <small>${status ?? bot}</small></th>
      <td><div class="row">
        ${
          !bot &&
          name !== you.name &&
          html`<button class="small" aria-label=${`${isMuted ? "Unmute" : "Mute"} ${name}`}
            onClick=${once(() => send({ do: "mute", name, on: !isMuted }))}>${isMuted ? "Unmute" : "Mute"}</button>
          <button class="small" aria-label=${`Mark ${name} as away`} disabled=${status === "Away" || status === "Leaving"}
            onClick=${once(() => send({ do: "mark_away", name }))}>Away</button>`
        }
        ${h(Confirm, {
          label: "Remove",
          name: `Remove ${name}`,
          question: table.tournament ? "Put them out?" : "Cash them out?",
          disabled: status === "Leaving",
          onConfirm: () => send({ do: "remove", name }),
        })}
      </div></td>
    </tr>`;
  }
  return html`
    ${h(ErrorNote, { error: refusal })}
    <div>
      ${toggle("paused", "Pause the game")} ${toggle("locked", "Close the table to new players")}
      ${toggle("quick", "Quick bots and short pauses")}
    </div>
    ${
      !table.practice &&
      h(Choice, {
        label: "Clock",
        value: table.clock,
        options: CLOCKS,
        onChange: (seconds) => send({ do: "clock", seconds }),
      })
    }
    <table class="data players"><tbody>${table.scene.chairs.map((chair) => chair && player(chair))}</tbody></table>
    <details>
      <summary>More</summary>
      <div class="stack">
        <div>
          ${!table.tournament && toggle("straddles", "Allow straddles")}
          ${!table.practice && [toggle("approving", "I approve every buy"), toggle("muted", "Mute the chat")]}
          ${!table.practice && me.host && toggle("club", "Show it to the club’s members")}
        </div>
        ${table.clock && h(Select, { label: "Time bank", value: table.bank, options: BANKS, onChange: (seconds) => send({ do: "bank", seconds }) })}
        ${!table.practice && me.host && h(SeasonName, { name: table.season, send })}
        <div class="row">
          <button onClick=${() => open("change")}>Change stakes or rules</button>
          ${!table.tournament && html`<button onClick=${() => open("correct")}>Correct a stack</button>`}
        </div>
      </div>
    </details>
    <div class="row">
      <button class="danger" disabled=${sure || table.ending} onClick=${() => setSure(true)}>End the game</button>
      ${sure && html`<button class="primary" onClick=${once(end)}>Yes, end it${table.playing && " after this hand"}</button>`}
    </div>
  `;
}

/** @param {{name: string, send: Props["send"]}} props */
function SeasonName({ name, send }) {
  const [typed, setTyped] = useState(name);
  return html`<form class="fields two" onSubmit=${submitting(() => send({ do: "season", name: typed }))}>
    ${h(TextField, { label: "Season", required: true, maxlength: 40, value: typed, onChange: setTyped })}
    <button disabled=${typed === name}>Move this night</button>
  </form>`;
}

/** Sends a command, and closes the dialog once the table has taken it. @param {Props} props */
function useSending({ table, send, close, refusal }) {
  const [before, setBefore] = useState("");
  const told = JSON.stringify([table.news, table.notices]);
  useEffect(() => void (refusal ? setBefore("") : before && before !== told && close()), [told, refusal]);
  return (/** @type {import("./connection.js").Command} */ command) => {
    setBefore(told);
    send(command);
  };
}

/** @param {Props} props */
export function Change(props) {
  const { data, error } = useApi(`/api/tables/${props.id}/terms`);
  const [edited, setEdited] = useState(/** @type {TermsForm | null} */ (null));
  const send = useSending(props);
  const form = edited ?? data;
  if (!form) return h(Pending, { error });
  const { stakes, stack, range, rules } = termsFields(form, setEdited);
  return html`<form class="stack" onSubmit=${submitting(() => send({ do: "change", ...form }))}>
    <p class="muted">
      ${props.table.tournament && "These are the first level’s stakes. "}The change starts with the next hand, and everyone is told.
    </p>
    <div class="fields two">${stakes}${!props.table.tournament && [stack("Buy-in"), range]}</div>
    ${rules}
    <div class="submit">${h(ErrorNote, { error: props.refusal })}<button class="primary">Change the game</button></div>
  </form>`;
}

/** @param {Props} props */
export function Correct(props) {
  const names = Object.keys(props.table.nets);
  const [form, setForm] = useState({ chips: "", giver: /** @type {string | null} */ (null), taker: names[0] });
  const send = useSending(props);
  const options = [...names.map((name) => [name, name]), [null, "The bank"]];
  return html`<form class="stack" onSubmit=${submitting(() => send({ do: "correct", ...form }))}>
    ${h(TextField, { label: "Chips", required: true, autofocus: true, inputmode: "decimal", value: form.chips, onChange: (chips) => setForm({ ...form, chips }) })}
    <div class="fields two">
      ${h(Select, { label: "From", value: form.giver, options, onChange: (giver) => setForm({ ...form, giver }) })}
      ${h(Select, { label: "To", value: form.taker, options, onChange: (taker) => setForm({ ...form, taker }) })}
    </div>
    <p class="muted">
      Chips from or to the bank change that player’s buy-in, not their result. Everyone sees a correction in the log and
      the ledger. It waits for any hand in progress.
    </p>
    ${h(ErrorNote, { error: props.refusal })}
    <div class="row"><button class="primary">Correct</button></div>
  </form>`;
}
