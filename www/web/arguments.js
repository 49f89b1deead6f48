// The arguments of the chosen tool, as a form or as JSON.

import { create, element, input } from "./dom.js";
import { buildForm, parseJson } from "./form.js";

/** @type {import("./form.js").Schema} */
let schema = {};
/** @type {() => Record<string, unknown>} */
let read = () => ({});

export const readArguments = () => read();

/** @param {Record<string, unknown>} values */
function showJson(values) {
  const value = JSON.stringify(values, null, 2);
  const editor = create("textarea", { ariaLabel: "Arguments", className: "json", spellcheck: false, value });
  element("arguments").replaceChildren(editor);
  read = () => {
    const parsed = parseJson(editor.value, ({ message }) => `The arguments are not JSON: ${message}`);
    if (typeof parsed !== "object" || !parsed || Array.isArray(parsed))
      throw new Error("The arguments must be a JSON object.");
    return parsed;
  };
}

/**
 * Throws if the form would change an argument, such as a null or one that the schema does not name.
 * @param {Record<string, unknown>} values
 */
function showForm(values) {
  const held = buildForm(create("div", {}), schema, values)();
  const changed = Object.keys(values).filter((name) => JSON.stringify(held[name]) !== JSON.stringify(values[name]));
  if (changed.length > 0) throw new Error(`The form cannot hold ${changed.join(", ")} as written. Change that first.`);
  read = buildForm(element("arguments"), schema, values);
}

/**
 * Resets the form to the examples of another schema. A required argument without an example is taken from `known`, just
 * as a model passes a handle from one result to its next call.
 * @param {import("./form.js").Schema} next
 * @param {Record<string, unknown>} known
 */
export function resetArguments(next, known) {
  schema = next;
  const properties = Object.entries(next.properties ?? {}).map(([name, property]) => {
    const isKnown = next.required?.includes(name) && ["string", "number"].includes(typeof known[name]);
    return [name, isKnown ? { examples: [known[name]], ...property } : property];
  });
  read = buildForm(element("arguments"), { ...next, properties: Object.fromEntries(properties) });
  if (input("as-json").checked) showJson(read());
}

/**
 * Switches between the form and JSON as the checkbox says, and reverts the checkbox if the arguments do not convert.
 */
export function switchEditor() {
  const choice = input("as-json");
  try {
    (choice.checked ? showJson : showForm)(read());
  } catch (error) {
    choice.checked = !choice.checked;
    throw error;
  }
}
