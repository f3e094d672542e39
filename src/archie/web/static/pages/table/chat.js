// Table talk.
import { html, useEffect, useLayoutEffect, useRef, useState } from "../../lib/ui.js";

/** @import { AtTable } from "./connection.js" */

const SHOWN_MS = 5000;

/** @param {AtTable} props */
export function Chat({ table, you, send }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [text, setText] = useState("");
  const last = table.chat.at(-1);
  useLayoutEffect(() => void box.current?.scrollTo(0, box.current.scrollHeight), [last?.[2]]);
  // What was typed stays until the table has it, so a refusal loses nothing.
  const sent = useRef("");
  useLayoutEffect(() => {
    if (last?.[0] === (you.name ?? "The host")) setText((typed) => (typed === sent.current ? "" : typed));
  }, [last?.[2]]);
  /** @param {Event} event */
  function say(event) {
    event.preventDefault();
    if (text.trim()) send({ do: "say", text: (sent.current = text) });
  }
  const isMuted = !you.host && (table.muted || you.muted);
  return html`<div class="chat">
    <div ref=${box} aria-live="polite" role="group" aria-label="Chat">
      ${table.chat.map(([name, said, time]) => html`<p key=${time}><bdi>${name}</bdi> <bdi>${said}</bdi></p>`)}
    </div>
    ${
      (you.name || you.host) &&
      html`<form onSubmit=${say}>
        <input aria-label="Say something" maxlength="200" enterkeyhint="send" autocomplete="off" disabled=${isMuted}
          placeholder=${isMuted ? "Muted by the host" : "Say something"} value=${text}
          onInput=${(/** @type {{target: HTMLInputElement}} */ event) => setText(event.target.value)} />
      </form>`
    }
  </div>`;
}

/** On a phone the chat is out of sight, so a new remark shows over the table for a moment. @param {AtTable} props */
export function LatestRemark({ table, you }) {
  const last = table.chat.at(-1);
  const [read, setRead] = useState(last?.[2] ?? 0);
  useEffect(() => {
    const timer = setTimeout(() => setRead(Math.max(read, last?.[2] ?? 0)), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [last?.[2]]);
  if (!last || last[2] <= read || last[0] === you.name) return null;
  return html`<p class="remark" aria-hidden="true"><b><bdi>${last[0]}</bdi></b> <bdi>${last[1]}</bdi></p>`;
}
