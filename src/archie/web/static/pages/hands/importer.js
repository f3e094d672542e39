// Send PHH files to the store, one at a time, and say how each fared.
import { Dialog, Field } from "../../components/controls.js";
import { api } from "../../lib/api.js";
import { usePreference } from "../../lib/preferences.js";
import { classes, html, useState } from "../../lib/ui.js";

/** @param {{onImported: () => void, onClose: () => void}} props */
export function Importer({ onImported, onClose }) {
  const [me, setMe] = usePreference("name-in-hands", "");
  const [reports, setReports] = useState(/** @type {{words: string, refused?: boolean}[]} */ ([]));
  const [reading, setReading] = useState("");

  /** @param {{target: HTMLInputElement}} event */
  async function send({ target }) {
    const files = Array.from(target.files ?? []);
    // So that the same file can be chosen again, once it is put right.
    target.value = "";
    setReports([]);
    for (const file of files) {
      setReading(file.name);
      const report = await api(`/api/hands/import?${new URLSearchParams({ name: file.name, me })}`, file).then(
        ({ words }) => ({ words: `${file.name}: ${words}` }),
        ({ message }) => ({
          words: message.startsWith(file.name) ? message : `${file.name}: ${message}`,
          refused: true,
        }),
      );
      setReports((earlier) => [...earlier, report]);
    }
    setReading("");
    onImported();
  }

  return html`<${Dialog} title="Import hands" onClose=${onClose}>
    <${Field} label="Your name in these hands" hint="Needed where a file does not say which player you are. Import again with it to correct hands that are stored.">
      <input value=${me} onInput=${(/** @type {{target: HTMLInputElement}} */ event) => setMe(event.target.value)} />
    <//>
    <label class="drop">
      <input type="file" multiple disabled=${Boolean(reading)} onChange=${send} />
      <b>${reading ? `Reading ${reading}…` : "Choose .phh or .phhs files, or drop them here"}</b>
      <small>A file is stored whole or refused whole, and no hand is stored twice.</small>
    </label>
    <ul class="reports" aria-live="polite">
      ${reports.map(({ words, refused }) => html`<li class=${classes("note", refused && "error")}>${words}</li>`)}
    </ul>
  <//>`;
}
