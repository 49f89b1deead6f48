// The JavaScript side of src/json/tape.rs, which has the format. A call across the boundary costs more than the work on
// one value, so this does a whole message, in one walk.

/** Decoding recurses, and a stack overflow cannot be recovered from. It ends a cycle too. */
const MAX_DEPTH = 128;

const [NULL, BOOLEAN, INTEGER, FLOAT, STRING, ARRAY, OBJECT] = [0, 1, 2, 3, 4, 5, 6];

/** @param {unknown} value */
const isJson = (value) => value !== undefined && typeof value !== "function" && typeof value !== "symbol";

/**
 * `postMessage` also carries dates, maps and the like. They count as what JSON text would make of them.
 * @param {unknown} value
 * @returns {any}
 */
function plain(value) {
  if (typeof value === "bigint") throw new TypeError();
  if (typeof value !== "object" || !value || Array.isArray(value)) return value;
  return Object.getPrototypeOf(value) === Object.prototype ? value : JSON.parse(JSON.stringify(value));
}

/**
 * Throws unless `root` can be JSON.
 * @param {unknown} root
 */
export function flatten(root) {
  /** @type {number[]} */
  const words = [];
  let [text, bytes] = ["", 0];
  const [encoder, float] = [new TextEncoder(), new Float64Array(1)];
  const halves = new Uint32Array(float.buffer);

  /** @param {string} string */
  function addString(string) {
    const end = bytes + (/[^ -~]/.test(string) ? encoder.encode(string).length : string.length);
    words.push(STRING, bytes, end);
    // The space keeps halves of surrogate pairs apart.
    text += string + " ";
    bytes = end + 1;
  }

  /** @type {(given: unknown, depth: number) => void} */
  function add(given, depth) {
    const value = plain(given);
    if (typeof value === "string") return addString(value);
    if (Number.isFinite(value)) {
      float[0] = value;
      return void words.push(Number.isSafeInteger(value) ? INTEGER : FLOAT, halves[0], halves[1]);
    }
    if (typeof value === "boolean") return void words.push(BOOLEAN, Number(value), 0);
    if (typeof value !== "object" || !value) return void words.push(NULL, 0, 0);
    if (depth === MAX_DEPTH) throw new RangeError();

    const start = words.length;
    let count = 0;
    if (Array.isArray(value)) {
      words.push(ARRAY, 0, 0);
      for (; count < value.length; count++) add(value[count], depth + 1);
    } else {
      words.push(OBJECT, 0, 0);
      const keys = Object.keys(value);
      for (let at = 0; at < keys.length; at++) {
        const field = value[keys[at]];
        if (!isJson(field)) continue;
        addString(keys[at]);
        add(field, depth + 1);
        count++;
      }
    }
    words[start + 1] = count;
    words[start + 2] = words.length;
  }

  add(root, 0);
  return { words: new Uint32Array(words), text };
}
