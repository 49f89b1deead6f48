// The interpreter's stack, and calls between it and JavaScript. Each value has two words: an i32 is in the first, and a
// float of either width is a double across both. The globals come first.

import { getHigh, I32, I64, NONE, wide } from "./values.js";

export const words = new Int32Array(1 << 20);
export const floats = new Float64Array(words.buffer);

/** The arguments of a call that is about to be made. With `null`, the array is ready for numbers of any kind. */
const halves = Array(16).fill(null);

/** @type {(at: number, type: number, value: number, high: number) => void} */
export function put(at, type, value, high) {
  if (type === I32 || type === I64) {
    words[at] = value;
    words[at + 1] = high;
  } else if (type !== NONE) {
    floats[at >> 1] = value;
  }
}

/** @type {(at: number, type: number) => number} */
export const take = (at, type) =>
  type === I32 ? words[at] : type === I64 ? wide(words[at], words[at + 1]) : floats[at >> 1];

/**
 * Calls `callee` with the arguments from `base` on, and leaves its result at `base`.
 * @type {(callee: import("./values.js").Callable, signature: import("./values.js").Signature, base: number) => void}
 */
export function callScript(callee, { params, result }, base) {
  let count = 0;
  for (let at = 0; at < params.length; at++) {
    const type = params[at];
    halves[count++] = type === I32 || type === I64 ? words[base + 2 * at] : floats[(base >> 1) + at];
    if (type === I64) halves[count++] = words[base + 2 * at + 1];
  }
  put(base, result, spread(callee, count), getHigh());
}

/** @type {(callee: import("./values.js").Callable, count: number) => number} Several times as quick as `...`. */
function spread(callee, count) {
  switch (count) {
    case 0:
      return callee();
    case 1:
      return callee(halves[0]);
    case 2:
      return callee(halves[0], halves[1]);
    case 3:
      return callee(halves[0], halves[1], halves[2]);
    case 4:
      return callee(halves[0], halves[1], halves[2], halves[3]);
    default:
      return callee(...halves.slice(0, count));
  }
}

/** @type {(params: number[], given: number[], base: number) => void} */
export function putArguments(params, given, base) {
  for (let at = 0, next = 0; at < params.length; at++)
    put(base + 2 * at, params[at], given[next++], params[at] === I64 ? given[next++] : 0);
}
