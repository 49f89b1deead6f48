// The numeric instructions that wasm2js cannot translate, or translates wrongly. `| 0` truncates and maps NaN to 0.

import { setHigh } from "./boundary.js";

const TWO_32 = 2 ** 32;

/** @param {number} x */
const toI32 = (x) => Math.max(-(2 ** 31), Math.min(x, 2 ** 31 - 1)) | 0;

/** @param {number} x */
const toU32 = (x) => Math.max(0, Math.min(x, TWO_32 - 1)) | 0;

/**
 * The greatest 64-bit integers are not doubles, so the upper bound cannot be a clamp.
 * @param {number} x
 * @param {number} lowest
 * @param {number} limit The first value that is too great.
 */
function to64(x, lowest, limit) {
  if (x >= limit) {
    setHigh(limit / TWO_32 - 1);
    return -1;
  }
  const whole = Math.trunc(Math.max(x, lowest));
  setHigh(Math.floor(whole / TWO_32));
  return whole | 0;
}

/** @param {number} x */
const toI64 = (x) => to64(x, -(2 ** 63), 2 ** 63);

/** @param {number} x */
const toU64 = (x) => to64(x, 0, 2 ** 64);

/**
 * Going through a double would round twice. Bits that a double might lose are folded into one that it keeps.
 * @param {number} low
 * @param {number} high
 */
function toF32(low, high) {
  const kept = Math.abs(high) >= 2 ** 21 && low & 0xfff ? (low & ~0xfff) | 0x800 : low;
  return Math.fround(high * TWO_32 + (kept >>> 0));
}

/** Named as in `stand_in` of translate.rs. */
export const instructions = {
  f32ToI32: toI32,
  f64ToI32: toI32,
  f32ToU32: toU32,
  f64ToU32: toU32,
  f32ToI64: toI64,
  f64ToI64: toI64,
  f32ToU64: toU64,
  f64ToU64: toU64,
  i64ToF32: toF32,
  /** @type {(low: number, high: number) => number} */
  u64ToF32: (low, high) => toF32(low, high >>> 0),
};
