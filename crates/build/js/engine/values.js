// How JavaScript holds WebAssembly's values. An i32 is a signed number, and an f32 a rounded one. An i64 is two
// i32s: they are passed low half first, and a function returns the low half and leaves the other for `getHigh`. For
// NaN, see nans.js.

export const I32 = 0x7f;
export const I64 = 0x7e;
export const F32 = 0x7d;
export const F64 = 0x7c;
/** The result type of a function or a block that returns nothing. */
export const NONE = 0x40;

/**
 * @typedef {{ params: number[], result: number }} Signature
 * @typedef {(...values: any[]) => any} Callable
 * @typedef {(...operands: number[]) => number} Arithmetic
 */

/**
 * Scratch registers, of which the first backs `getHigh`. A plain variable would make the browser allocate any number of
 * over 31 bits.
 */
export const registers = new Int32Array(4);

export const getHigh = () => registers[0];

/** @type {(low: number, high: number) => number} */
export const wide = (low, high) => ((registers[0] = high), low);

/** @type {(low: number, high: number) => bigint} */
export const toBigInt = (low, high) => (BigInt(high) << 32n) | BigInt(low >>> 0);

/** @param {bigint} value */
export const fromBigInt = (value) => wide(Number(BigInt.asIntN(32, value)), Number(BigInt.asIntN(32, value >> 32n)));

/**
 * Throws an error with the name of `WebAssembly.RuntimeError`, which the browser may not have.
 * @param {string} cause
 * @returns {never}
 */
export function trap(cause) {
  throw Object.assign(new Error(cause), { name: "RuntimeError" });
}
