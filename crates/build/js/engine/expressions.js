// The values of translated code, as JavaScript expressions that have yet to be evaluated.

import { nameOf } from "./helpers.js";
import { f32FromBits, f64FromBits, isNumber } from "./nans.js";
import { take } from "./stack.js";
import { F32, F64, I32, I64 } from "./values.js";

export class Expression {
  /**
   * @param {number} type
   * @param {string} code Needs no brackets around it. For an i64 it is the low half.
   * @param {string} high The high half of an i64, which must be evaluated straight after `code`.
   */
  constructor(type, code, high = "") {
    this.type = type;
    this.code = code;
    this.high = type === I64 ? high : "";
    /** The same, as a condition. */
    this.test = code;
    /** Whether it has no effect, and no later statement can change its value. */
    this.isSettled = false;
  }

  /** As it stands among arguments. */
  halves() {
    return this.high ? `${this.code},${this.high}` : this.code;
  }

  /** @param {Expression} value */
  assign(value) {
    return `${this.code}=${value.code}${this.high && `,${this.high}=${value.high || 0}`}`;
  }

  settled() {
    this.isSettled = true;
    return this;
  }
}

/** @type {(type: number, name: string) => Expression} */
export const variable = (type, name) => new Expression(type, name, `${name}h`);

/** @type {(type: number) => boolean} */
export const isFloat = (type) => type === F32 || type === F64;

/** @type {(type: number, low: number, high: number) => Expression} From its bits. */
export function constant(type, low, high) {
  const fromBits = type === F32 ? f32FromBits : f64FromBits;
  const value = isFloat(type) ? fromBits(low, high) : low;
  const literal = value < 0 || Object.is(value, -0) ? `(-${Math.abs(value)})` : `${value}`;
  return new Expression(type, isNumber(value) ? literal : `${nameOf(fromBits)}(${low},${high})`, `${high}`).settled();
}

export const ZERO = constant(I32, 0, 0);

/** @param {string} test */
export const comparison = (test) => Object.assign(new Expression(I32, `(${test}|0)`), { test });

/** @type {(type: number, at: string | number) => Expression} A value on the interpreter's stack, by its first word. */
export const onStack = (type, at) =>
  new Expression(type, isFloat(type) ? `${nameOf(take)}(${at},${type})` : `words[${at}]`, `words[${at}+1]`);
