// The interpreter's stack, and calls between it and JavaScript. Each value is held as its bits, in two words, the low
// one first. The globals come first.

import { f32FromBits, f32ToBits, f64FromBits, f64ToBits } from "./nans.js";
import { F32, F64, getHigh, I32, I64, NONE, wide } from "./values.js";

export const words = new Int32Array(1 << 20);

/** Holds the base of a frame plus 1 while translated code is about to take over its call from the interpreter. */
export const resumedFrame = new Int32Array(1);

/** The arguments of the next call. Filling the array with `null` prepares it for values of any type. */
const halves = Array(16).fill(null);

/** @type {(at: number, type: number, value: number, high: number) => void} */
export function put(at, type, value, high) {
  if (type === NONE) return;
  words[at] = type === F64 ? f64ToBits(value) : type === F32 ? f32ToBits(value) : value;
  words[at + 1] = type === F64 ? getHigh() : high;
}

/** @type {(at: number, type: number) => number} */
export function take(at, type) {
  if (type === I32) return words[at];
  if (type === I64) return wide(words[at], words[at + 1]);
  return type === F32 ? f32FromBits(words[at]) : f64FromBits(words[at], words[at + 1]);
}

/**
 * Calls `callee` with the arguments from `base` on, and leaves its result at `base`.
 * @type {(callee: import("./values.js").Callable, signature: import("./values.js").Signature, base: number) => void}
 */
export function callScript(callee, { params, result }, base) {
  let count = 0;
  for (let at = 0; at < params.length; at++) {
    const type = params[at];
    halves[count++] = take(base + 2 * at, type);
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
