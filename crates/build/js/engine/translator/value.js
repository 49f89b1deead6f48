// A value of translated code: expressions that have yet to be evaluated, and have no effect.

import { f32FromBits, f64FromBits, isNumber } from "../nans.js";
import { F32, F64, I32, I64 } from "../values.js";
import { bit } from "./expressions.js";
import { call } from "./linker.js";

/** @typedef {import("./expressions.js").Code} Code */

/**
 * `v` is a local and `h` its high half, `t` a temporary, `x` a float local, `y` a float temporary, and `e0` the frame
 * of a resumed call.
 */
export const VARIABLES = /\b[vhtxye]\d+\b/g;

/** @type {(code: Code) => string[]} */
export const variablesIn = (code) => `${code}`.match(VARIABLES) ?? [];

export class Value {
  /**
   * @param {number} type
   * @param {Code} code For an i64, the low half.
   * @param {Code} high
   */
  constructor(type, code, high = 0) {
    this.type = type;
    this.code = code;
    this.high = high;
    /** The value as a condition. */
    this.test = code;
    /** The value for use in arithmetic, where the bits of a NaN do not matter. */
    this.number = code;
    /** Whether it reads memory or a global. */
    this.readsState = false;
    /** @type {string[]} The variables that the value refers to, while it is on the stack. */
    this.variables = [];
  }

  /** Returns the value as a list of arguments: two for an i64, and otherwise one. */
  halves() {
    return this.type === I64 ? [this.code, this.high] : [this.code];
  }
}

/** @type {(code: Code) => Value} */
export const int = (code) => new Value(I32, code);

/** @type {(low: Code, high: Code) => Value} */
export const long = (low, high) => new Value(I64, low, high);

/** @type {(test: Code, code?: Code) => Value} */
export const condition = (test, code = bit(test)) => Object.assign(int(code), { test });

export const ZERO = int(0);

/** @type {(type: number) => boolean} */
export const isFloat = (type) => type === F32 || type === F64;

/** @type {(type: number, index: number) => Value} */
export const local = (type, index) =>
  new Value(type, `${isFloat(type) ? "x" : "v"}${index}`, type === I64 ? `h${index}` : 0);

/** @type {(type: number, low: number, high: number) => Value} From its bits. */
export function constant(type, low, high) {
  if (!isFloat(type)) return new Value(type, low, type === I64 ? high : 0);
  const fromBits = type === F32 ? f32FromBits : f64FromBits;
  const float = fromBits(low, high);
  if (!isNumber(float)) return new Value(type, call(fromBits, low, high));
  return new Value(type, Object.is(float, -0) ? "(-0)" : `(${float})`);
}
