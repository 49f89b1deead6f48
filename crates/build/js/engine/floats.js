// The floating-point instructions and conversions. `| 0` truncates, and maps NaN to 0.

import { trap, wide } from "./values.js";

/** @typedef {import("./values.js").Arithmetic} Arithmetic */

const TWO_32 = 2 ** 32;

/**
 * Truncates a float to an integer from `lowest` up to, but excluding, `limit`. The largest 64-bit integers are not
 * doubles, so the upper bound cannot be applied by clamping.
 * @param {number} lowest
 * @param {number} limit
 * @returns {{ saturating: Arithmetic, trapping: Arithmetic }}
 */
function truncation(lowest, limit) {
  /** @type {Arithmetic} */
  const to32 = (x) => Math.max(lowest, Math.min(x, limit - 1)) | 0;
  /** @type {Arithmetic} */
  const to64 = (x) => {
    const whole = Math.trunc(Math.max(x, lowest));
    return x >= limit ? wide(-1, (limit / TWO_32 - 1) | 0) : wide(whole | 0, Math.floor(whole / TWO_32) | 0);
  };
  const saturating = limit > TWO_32 ? to64 : to32;
  return {
    saturating,
    trapping: (x) =>
      Math.trunc(x) >= lowest && x < limit ? saturating(x) : trap("float unrepresentable in integer range"),
  };
}

export const [toI32, toU32, toI64, toU64] = [
  truncation(-(2 ** 31), 2 ** 31),
  truncation(0, TWO_32),
  truncation(-(2 ** 63), 2 ** 63),
  truncation(0, 2 ** 64),
];

/**
 * Going through a double would round twice. Bits that a double might lose are folded into one that it keeps.
 * @type {Arithmetic}
 */
function i64ToF32(low, high) {
  const kept = Math.abs(high) >= 2 ** 21 && low & 0xfff ? (low & ~0xfff) | 0x800 : low;
  return Math.fround(high * TWO_32 + (kept >>> 0));
}

/** @type {Record<string, Arithmetic>} */
export const float = {
  eq: (x, y) => +(+x === +y),
  ne: (x, y) => +(+x !== +y),
  lt: (x, y) => +(x < y),
  gt: (x, y) => +(x > y),
  le: (x, y) => +(x <= y),
  ge: (x, y) => +(x >= y),
  add: (x, y) => x + y,
  sub: (x, y) => x - y,
  mul: (x, y) => x * y,
  div: (x, y) => x / y,
  add32: (x, y) => Math.fround(x + y),
  sub32: (x, y) => Math.fround(x - y),
  mul32: (x, y) => Math.fround(x * y),
  div32: (x, y) => Math.fround(x / y),
  sqrt32: (x) => Math.fround(Math.sqrt(x)),
  nearest: (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)),
  toF64: (x) => +x,
  u32ToF32: (x) => Math.fround(x >>> 0),
  u32ToF64: (x) => x >>> 0,
  i64ToF32,
  u64ToF32: (low, high) => i64ToF32(low, high >>> 0),
  i64ToF64: (low, high) => high * TWO_32 + (low >>> 0),
  u64ToF64: (low, high) => (high >>> 0) * TWO_32 + (low >>> 0),
};
