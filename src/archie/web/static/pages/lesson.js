// The lesson: the rules, learnt by tapping cards, and then seven hands to play.
import { Dialog } from "../components/controls.js";
import { RuleSheet } from "../components/rule-sheet.js";
import { useApi } from "../lib/api.js";
import { usePreference } from "../lib/preferences.js";
import { navigate } from "../lib/router.js";
import { loadStyles } from "../lib/styles.js";
import { h, html, useEffect, useState } from "../lib/ui.js";
import { Exercise } from "./lesson/exercise.js";
import { Table } from "./lesson/hand.js";
import { Waiting, prose } from "./lesson/parts.js";

await loadStyles("explorer");

/** @import { Step } from "server" */

/** Where a step's result is stored. A hand's address counts from 1, and its result from 0. @param {Step} step */
const keyOf = (step) => (step.hand ? Number(step.id) - 1 : step.id);

/** @param {Step | undefined} step */
const addressOf = (step) => `/lesson/${step?.id ?? "end"}`;

/** @param {import("../lib/router.js").PageProps} props */
export default function Lesson({ path: [id], me }) {
  const asked = useApi("/api/lesson");
  const [results, setResults] = usePreference("lesson", /** @type {Record<string, boolean>} */ ({}));
  const [dialog, setDialog] = useState("");
  const steps = asked.data ?? [];
  const place = steps.findIndex((step) => step.id === id);
  const isLost = steps.length > 0 && place < 0 && id !== "end";
  useEffect(() => {
    if (isLost) navigate(addressOf(steps.find((step) => !(keyOf(step) in results))), { replace: true });
  }, [isLost]);
  if (!asked.data || isLost) return h(Waiting, { asked });

  const step = steps[place];
  /** @param {Step} step */
  const result = (step) => (keyOf(step) in results ? (results[keyOf(step)] ? "right" : "wrong") : "");
  /** @param {Step} each @param {number} index */
  const link = (each, index) => html`<a href=${addressOf(each)} class=${result(each)} title=${each.title}
    aria-label=${[`${index + 1}. ${each.title}`, result(each)].filter(Boolean).join(": ")}
    aria-current=${each === step ? "step" : undefined} data-starts-part=${each.part !== steps[index - 1]?.part} />`;
  const props = step && {
    key: step.id,
    step,
    next: addressOf(steps[place + 1]),
    onDone: (/** @type {boolean} */ isRight) => setResults({ ...results, [keyOf(step)]: isRight }),
  };
  const onClose = () => setDialog("");
  return html`
    <header>
      <h1>${step?.part ?? "The lesson"} ${step && html`<small>${place + 1} of ${steps.length}</small>`}</h1>
      <button class="small quiet" onClick=${() => setDialog("words")}>Words</button>
      <button class="small quiet" onClick=${() => setDialog("rules")}>How to play</button>
      <nav aria-label="Steps">${steps.map(link)}</nav>
    </header>
    ${
      step
        ? h(step.exercise ? Exercise : Table, props)
        : html`<section class="panel stack ending">
          <h2>What to take to the table</h2>
          <ol>${steps.map((each) => each.hand && html`<li class=${result(each)}><a href=${addressOf(each)}>${each.hand.moral}</a></li>`)}</ol>
          <div class="row">
            ${me.member && html`<a class="button primary" href="/">Play</a>`}
            <a class="button" href="/explorer">Ask about a hand of your own</a>
            <a class="button quiet" href=${addressOf(steps[0])} onClick=${() => setResults({})}>Start again</a>
          </div>
        </section>`
    }
    ${dialog === "words" && h(Dialog, { title: "Words", onClose }, explanations(steps))}
    ${dialog === "rules" && h(Dialog, { title: "How to play", onClose }, h(RuleSheet, { url: "/api/rules/sheet", rules: {} }))}
  `;
}

/** Every sentence that explains a word. @param {Step[]} steps */
function explanations(steps) {
  const sentences = steps.flatMap((step) => [...step.text, step.why]).flatMap((text) => text.split(/(?<=\.) /));
  return sentences.filter((sentence) => sentence.includes("*")).map((sentence) => html`<p>${prose(sentence)}</p>`);
}
