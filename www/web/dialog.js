// Questions to the person at the preview.

import { create, messageOf } from "./dom.js";
import { buildForm } from "./form.js";

/**
 * Gives the form's content, or nothing if the person declines.
 * @param {string} title
 * @param {string} detail
 * @param {Parameters<typeof buildForm>[1]} schema
 * @param {AbortSignal | undefined} signal Withdraws the question.
 * @returns {Promise<Record<string, any> | undefined>}
 */
export function ask(title, detail, schema, signal) {
  const [fields, problem] = [create("div", { className: "fields" }), create("p", { role: "alert" })];
  const [no, yes] = [create("button", {}, "Decline"), create("button", { className: "primary" }, "Allow")];
  const dialog = create(
    "dialog",
    { ariaLabel: title },
    create("h2", {}, title),
    create("pre", {}, detail),
    fields,
    problem,
    create("div", { className: "row" }, no, yes),
  );
  const read = buildForm(fields, schema);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => (dialog.remove(), resolve(undefined));
    no.onclick = () => dialog.close();
    signal?.addEventListener("abort", () => dialog.close());
    yes.onclick = () => {
      try {
        resolve(read());
        dialog.close();
      } catch (error) {
        problem.textContent = messageOf(error);
      }
    };
  });
}
