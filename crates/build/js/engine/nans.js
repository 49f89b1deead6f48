// Converts between floats and their bits. JavaScript may change the bits of a NaN, and the compiler moves integers
// through floats, as for `enum { Int(i64), Float(f64) }`. Every NaN except the canonical one is therefore held as its
// bits, which survive loads, stores, locals, arguments, `select` and reinterpretation. The canonical NaN is
// JavaScript's own, and is the one that arithmetic produces.

import { wide } from "./values.js";

/** @typedef {import("./values.js").Arithmetic} Arithmetic */

const SIGN = 1 << 31;
const CANONICAL_HIGH = 0x7ff80000;
const scratch = new DataView(new ArrayBuffer(8));

/** A NaN held as the bits of an f64. The bits of an f32 are moved to the corresponding positions. */
class ExactNaN {
  /**
   * @param {number} low
   * @param {number} high
   */
  constructor(low, high) {
    this.low = low;
    this.high = high;
  }

  /** Makes every operator except `===` treat this object as a NaN. */
  valueOf() {
    return NaN;
  }
}

/** @type {(low: number, high: number) => any} */
const nan64 = (low, high) => (low === 0 && high === CANONICAL_HIGH ? NaN : new ExactNaN(low, high));

/** @type {Arithmetic} */
const nan32 = (bits) => nan64(bits << 29, (bits & SIGN) | 0x7ff00000 | ((bits & 0x7fffff) >>> 3));

/** @type {(nan: any) => number} */
const lowOf = (nan) => nan.low ?? 0;
/** @type {(nan: any) => number} */
const highOf = (nan) => nan.high ?? CANONICAL_HIGH;

/** @type {(float: number) => boolean} False for a NaN of either kind. */
export const isNumber = (float) => +float === float;

/** @type {Arithmetic} */
export function f32FromBits(bits) {
  scratch.setInt32(0, bits);
  const float = scratch.getFloat32(0);
  return isNumber(float) ? float : nan32(bits);
}

/** @type {Arithmetic} */
export function f64FromBits(low, high) {
  scratch.setInt32(0, high);
  scratch.setInt32(4, low);
  const float = scratch.getFloat64(0);
  return isNumber(float) ? float : nan64(low, high);
}

/** @type {Arithmetic} */
export function f32ToBits(float) {
  if (!isNumber(float)) {
    const high = highOf(float);
    return (high & SIGN) | 0x7f800000 | ((high & 0xfffff) << 3) | (lowOf(float) >>> 29);
  }
  scratch.setFloat32(0, float);
  return scratch.getInt32(0);
}

/** @type {Arithmetic} */
export function f64ToBits(float) {
  if (!isNumber(float)) return wide(lowOf(float), highOf(float));
  scratch.setFloat64(0, float);
  return wide(scratch.getInt32(4), scratch.getInt32(0));
}

// These three change the sign alone, at either width.

/** @type {Arithmetic} */
export const neg = (float) => (isNumber(float) ? -float : nan64(lowOf(float), highOf(float) ^ SIGN));

/** @type {Arithmetic} */
export const abs = (float) => (isNumber(float) ? Math.abs(float) : nan64(lowOf(float), highOf(float) & ~SIGN));

/** @type {Arithmetic} */
export function copysign(float, sign) {
  const isNegative = isNumber(sign) ? sign < 0 || Object.is(sign, -0) : highOf(sign) < 0;
  return isNegative ? neg(abs(float)) : abs(float);
}
