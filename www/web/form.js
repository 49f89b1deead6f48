// A form for a JSON schema's top-level properties.

import { create } from "./dom.js";
import { keepExactText } from "./exact-text.js";

/** @typedef {{ type?: string | string[], enum?: unknown[], title?: string, description?: string, default?: unknown, examples?: unknown[] }} Property */
/** @typedef {{ properties?: object, required?: string[] }} Schema */

/**
 * Refuses an integer that JavaScript would round, since the server would get another number than was typed.
 * @param {string} text
 * @param {(cause: SyntaxError) => string} describe Returns the message for a syntax error.
 */
export function parseJson(text, describe) {
  /** @type {(key: string, value: unknown, context?: { source?: string }) => unknown} */
  const check = (_, value, { source = "" } = {}) => {
    if (/^-?\d{16,}$/.test(source) && String(value) !== source)
      throw new RangeError(`${source} cannot be sent exactly, since the client is JavaScript. Use a string.`);
    return value;
  };
  try {
    return JSON.parse(text, check);
  } catch (cause) {
    throw cause instanceof SyntaxError ? new Error(describe(cause), { cause }) : cause;
  }
}

/**
 * @param {Property} property
 * @param {unknown} value
 * @returns {{ control: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement, readText?: () => string }} A
 *   control without `readText` holds JSON.
 */
function controlFor(property, value) {
  const type = [property.type].flat().find((name) => name !== "null");
  const choices = property.enum ?? (type === "boolean" ? [true, false] : undefined);
  const json = JSON.stringify(value) ?? "";
  if (choices) {
    const select = create(
      "select",
      {},
      new Option(""),
      ...choices.map((choice) => new Option(String(choice), JSON.stringify(choice))),
    );
    return { control: Object.assign(select, { value: json }) };
  }
  if (type === "integer" || type === "number")
    return { control: create("input", { inputMode: "decimal", value: json }) };
  const control = create("textarea", { rows: 1, spellcheck: false });
  if (type === "string") return { control, readText: keepExactText(control, String(value ?? "")) };
  return { control: Object.assign(control, { placeholder: "JSON", value: json }) };
}

/**
 * Fills `container` with fields, and returns the function that reads them.
 * @param {HTMLElement} container
 * @param {Schema} schema
 * @param {Record<string, unknown>} [values] Without them, the fields start from the schema's examples.
 * @returns {() => Record<string, any>}
 */
export function buildForm(container, { properties = {}, required = [] }, values) {
  const fields = Object.entries(/** @type {Record<string, Property>} */ (properties)).map(([name, property]) => {
    const value = values ? values[name] : (property.examples?.[0] ?? property.default ?? undefined);
    const { control, readText } = controlFor(property, value);
    Object.assign(control, { name, ariaRequired: String(required.includes(name)) });
    const label = create("label", {}, create("span", {}, name, required.includes(name) ? " *" : ""), control);
    return { name, control, readText, node: create("div", {}, label, create("small", {}, property.description ?? "")) };
  });
  container.replaceChildren(...fields.map(({ node }) => node));

  /** @param {(typeof fields)[number]} field */
  const read = ({ name, control, readText }) => [
    name,
    readText ? readText() : parseJson(control.value, () => `${name} must be JSON, such as 3, ["a"] or {"a": 1}.`),
  ];
  return () =>
    Object.fromEntries(
      fields
        .filter(({ name, control, readText }) => control.value !== "" || (readText && required.includes(name)))
        .map(read),
    );
}
