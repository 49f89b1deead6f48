// The JavaScript side of src/json.rs. A call across the boundary costs more than the work on one value, so each of
// these does a whole message.

/** Decoding recurses, and a stack overflow cannot be recovered from. */
const MAX_DEPTH = 128;

/** @type {(value: unknown, depth: number) => boolean} */
const isShallow = (value, depth) =>
  typeof value !== "object" ||
  !value ||
  (depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1)));

/**
 * Throws unless `text` is JSON that Rust can take.
 * @param {string} text
 */
export function parse(text) {
  const value = JSON.parse(text);
  if (!isShallow(value, MAX_DEPTH)) throw new RangeError();
  return value;
}

/** @param {unknown} value */
export const plain = (value) => parse(JSON.stringify(value));

const [NULL, BOOLEAN, INTEGER, FLOAT, STRING, ARRAY, OBJECT] = [0, 1, 2, 3, 4, 5, 6];

/**
 * Gives two numbers for each value and key, in order: its kind, and its value or length. The strings are apart, each
 * followed by a space, so that halves of surrogate pairs stay apart too.
 * @param {unknown} root
 */
export function flatten(root) {
  /** @type {number[]} */
  const numbers = [];
  let text = "";
  const encoder = new TextEncoder();
  /** @param {any} value */
  function add(value) {
    if (typeof value === "string") {
      numbers.push(STRING, /[^ -~]/.test(value) ? encoder.encode(value).length : value.length);
      text += value + " ";
    } else if (typeof value === "number") {
      numbers.push(Number.isSafeInteger(value) ? INTEGER : FLOAT, value);
    } else if (Array.isArray(value)) {
      numbers.push(ARRAY, value.length);
      for (let at = 0; at < value.length; at++) add(value[at]);
    } else if (typeof value === "object" && value) {
      const keys = Object.keys(value);
      numbers.push(OBJECT, keys.length);
      for (let at = 0; at < keys.length; at++) {
        add(keys[at]);
        add(value[keys[at]]);
      }
    } else {
      numbers.push(typeof value === "boolean" ? BOOLEAN : NULL, value ? 1 : 0);
    }
  }
  add(root);
  return { numbers: new Float64Array(numbers), text };
}
