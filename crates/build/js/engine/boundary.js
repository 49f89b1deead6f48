// Converts the values that pass between the module and the glue, as WebAssembly's JavaScript interface does.

import { F32, F64, fromBigInt, getHigh, I32, I64, NONE, toBigInt } from "./values.js";

/**
 * @typedef {import("./values.js").Signature} Signature
 * @typedef {import("./values.js").Callable} Callable
 */

/** @type {Record<number, Callable>} */
const INWARD = {
  [I32]: (value) => value | 0,
  [I64]: (value) => fromBigInt(BigInt(value)),
  [F32]: Math.fround,
  [F64]: Number,
};

/**
 * Lets the module call the glue.
 * @type {(glue: Callable, signature: Signature) => Callable}
 */
export function imported(glue, { params, result }) {
  /** @type {Callable} */
  const converting = (...halves) =>
    glue(...params.map((type) => (type === I64 ? toBigInt(halves.shift(), halves.shift()) : +halves.shift())));
  const adapted = params.every((type) => type === I32) ? glue : converting;
  const convert = INWARD[result];
  return convert ? (...values) => convert(adapted(...values)) : adapted;
}

/**
 * Lets the glue call the module.
 * @type {(callee: Callable, signature: Signature) => Callable}
 */
export const exported =
  (callee, { params, result }) =>
  (...values) => {
    const halves = [];
    for (let at = 0; at < params.length; at++) {
      halves.push(INWARD[params[at]](values[at]));
      if (params[at] === I64) halves.push(getHigh());
    }
    const value = callee(...halves);
    if (result === I64) return toBigInt(value, getHigh());
    return result === NONE ? undefined : +value;
  };
