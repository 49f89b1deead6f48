// Shows questions to the preview's user in a modal dialog, one at a time.

import { create, messageOf } from "./dom.js";
import { buildForm } from "./form.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} detail
 * @property {Record<string, string>} answers The buttons' labels, by answer. The answer `allow` submits the form.
 * @property {Parameters<typeof buildForm>[1]} [schema] Of the form.
 */

/** For this long after an answer, a second click or tap is taken to be meant for the same question. */
const DOUBLE_CLICK_MS = 500;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let answeredAt = -Infinity;

/**
 * Keeps the rest of a double click, or a key that is held down, from answering a question that has just appeared.
 * @param {HTMLButtonElement[]} buttons
 */
function ignoreRepeats(buttons) {
  const wait = answeredAt + DOUBLE_CLICK_MS - performance.now();
  if (wait > 0) {
    for (const button of buttons) button.ariaDisabled = "true";
    setTimeout(() => buttons.forEach((button) => (button.ariaDisabled = null)), wait);
  }
  for (const button of buttons) {
    /** @param {MouseEvent} event */
    const guard = (event) => (event.detail > 1 || button.ariaDisabled) && event.stopImmediatePropagation();
    button.addEventListener("click", guard, { capture: true });
    button.addEventListener("keydown", (event) => event.repeat && event.key !== "Tab" && event.preventDefault());
  }
}

/**
 * Runs `askOne` once every earlier question has been answered.
 * @template T
 * @param {() => Promise<T>} askOne
 */
export function inTurn(askOne) {
  const turn = queue.then(askOne);
  queue = turn.catch(() => {});
  return turn;
}

/**
 * There is no answer if the person presses Escape, or the question is withdrawn.
 * @param {Question} question
 * @param {AbortSignal | undefined} signal Withdraws the question.
 * @returns {Promise<{ answer?: string, content?: Record<string, any> }>}
 */
export async function ask({ title, detail, answers, schema = {} }, signal) {
  if (signal?.aborted) return {};
  const fields = create("div", { className: "fields" });
  const problem = create("p", { role: "alert" });
  const readForm = buildForm(fields, schema);
  /** @type {Record<string, any> | undefined} */
  let content;

  function readRequired() {
    const values = readForm();
    const missing = schema.required?.filter((name) => !Object.hasOwn(values, name)) ?? [];
    if (missing.length > 0) throw new Error(`Fill in ${missing.join(", ")}.`);
    return values;
  }

  /** @param {string} answer */
  function choose(answer) {
    try {
      if (answer === "allow") content = readRequired();
      answeredAt = performance.now();
      dialog.close(answer);
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }
  const buttons = Object.entries(answers).map(([answer, label]) => {
    const className = answer === "allow" ? "primary" : "";
    // A key that was meant for the widget must not approve anything.
    const autofocus = answer === "decline" && !schema.properties;
    return create("button", { className, autofocus, onclick: () => choose(answer) }, label);
  });
  ignoreRepeats(buttons);
  const dialog = create(
    "dialog",
    { ariaLabel: title },
    create("h2", {}, title),
    create("pre", {}, detail),
    fields,
    problem,
    create("div", { className: "row" }, ...buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  signal?.addEventListener("abort", () => dialog.close());
  await new Promise((resolve) => (dialog.onclose = resolve));
  dialog.remove();
  return { answer: dialog.returnValue || undefined, content };
}
