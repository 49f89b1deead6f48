// A form for a JSON schema's top-level properties.

import { create } from "./dom.js";

/** @typedef {{ type?: string | string[], enum?: unknown[], title?: string, description?: string, default?: unknown, examples?: unknown[] }} Property */

/**
 * @param {Property} property
 * @param {unknown} value
 * @returns {[control: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement, isText: boolean]}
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
    return [Object.assign(select, { value: json }), false];
  }
  if (type === "integer" || type === "number") return [create("input", { inputMode: "decimal", value: json }), false];
  const isText = type === "string";
  return [
    create("textarea", {
      rows: 1,
      spellcheck: false,
      placeholder: isText ? "" : "JSON",
      value: isText ? String(value ?? "") : json,
    }),
    isText,
  ];
}

/**
 * Fills `container` with fields that start from the schema's examples, and gives the function that reads them.
 * @param {HTMLElement} container
 * @param {{ properties?: object, required?: string[] }} schema
 * @returns {() => Record<string, any>}
 */
export function buildForm(container, { properties = {}, required = [] }) {
  const fields = Object.entries(/** @type {Record<string, Property>} */ (properties)).map(([name, property]) => {
    const [control, isText] = controlFor(property, property.examples?.[0] ?? property.default ?? undefined);
    Object.assign(control, { name, ariaRequired: String(required.includes(name)) });
    const label = create("label", {}, create("span", {}, name, required.includes(name) ? " *" : ""), control);
    return { name, control, isText, node: create("div", {}, label, create("small", {}, property.description ?? "")) };
  });
  container.replaceChildren(...fields.map(({ node }) => node));

  /** @param {(typeof fields)[number]} field */
  const read = ({ name, control: { value }, isText }) => {
    try {
      return [name, isText ? value : JSON.parse(value)];
    } catch (cause) {
      throw new Error(`${name} must be JSON, such as 3, ["a"] or {"a": 1}.`, { cause });
    }
  };
  return () =>
    Object.fromEntries(
      fields
        .filter(({ name, control, isText }) => control.value !== "" || (isText && required.includes(name)))
        .map(read),
    );
}
