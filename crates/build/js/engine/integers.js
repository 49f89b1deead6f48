// The integer instructions that JavaScript has no operator for. `a` and `b` are low halves, `aHigh` and `bHigh` high.

import { divideSigned, divideUnsigned } from "./division.js";
import { registers, trap, wide } from "./values.js";

/** @typedef {import("./values.js").Arithmetic} Arithmetic */

const MIN = -(2 ** 31);
const byZero = () => trap("divide by zero");
const overflow = () => trap("integer overflow");

/** @type {Arithmetic} */
const ctz = (a) => 32 - Math.clz32(~a & (a - 1));

/** @type {Arithmetic} */
function popcnt(a) {
  const pairs = a - ((a >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** @type {Record<string, Arithmetic>} */
export const i32 = {
  ctz,
  popcnt,
  divS: (a, b) => (b === 0 ? byZero() : a === MIN && b === -1 ? overflow() : (a / b) | 0),
  divU: (a, b) => (b === 0 ? byZero() : ((a >>> 0) / (b >>> 0)) | 0),
  remS: (a, b) => (b === 0 ? byZero() : (a % b) | 0),
  remU: (a, b) => (b === 0 ? byZero() : ((a >>> 0) % (b >>> 0)) | 0),
  rotl: (a, b) => (a << b) | (a >>> -b),
  rotr: (a, b) => (a >>> b) | (a << -b),
  extend8: (a) => (a << 24) >> 24,
  extend16: (a) => (a << 16) >> 16,
};

// These return the bits that a shift moves between halves. They take two steps, since JavaScript treats a shift by 32
// as a shift by 0.
/** @type {Arithmetic} */
const spiltLeft = (low, by) => (low >>> 1) >>> ~by;
/** @type {Arithmetic} */
const spiltRight = (high, by) => (high << 1) << ~by;

/** @type {Arithmetic} */
function rotl(a, aHigh, by) {
  const low = by & 32 ? aHigh : a;
  const high = by & 32 ? a : aHigh;
  return wide((low << by) | spiltLeft(high, by), (high << by) | spiltLeft(low, by));
}

/** @type {Arithmetic} */
function mul(a, aHigh, b, bHigh) {
  const low = Math.imul(a, b);
  // Without its low half, the product is a multiple of 2^32, and a double's error is far smaller than that.
  const carry = (((a >>> 0) * (b >>> 0) - (low >>> 0)) / 2 ** 32 + 0.5) | 0;
  return wide(low, (carry + Math.imul(a, bHigh) + Math.imul(aHigh, b)) | 0);
}

/**
 * @param {boolean} isSigned
 * @param {boolean} wantsRemainder
 * @returns {Arithmetic}
 */
const division = (isSigned, wantsRemainder) => (a, aHigh, b, bHigh) => {
  registers[0] = aHigh;
  registers[1] = a;
  registers[2] = bHigh;
  registers[3] = b;
  if (isSigned) divideSigned(!wantsRemainder);
  else divideUnsigned();
  return wantsRemainder ? wide(registers[3], registers[2]) : registers[1];
};

/** @type {Arithmetic} */
const ltS = (a, aHigh, b, bHigh) => +(aHigh === bHigh ? a >>> 0 < b >>> 0 : aHigh < bHigh);
/** @type {Arithmetic} */
const ltU = (a, aHigh, b, bHigh) => +(aHigh === bHigh ? a >>> 0 < b >>> 0 : aHigh >>> 0 < bHigh >>> 0);

/** @type {Record<string, Arithmetic>} */
export const i64 = {
  eqz: (a, aHigh) => +((a | aHigh) === 0),
  eq: (a, aHigh, b, bHigh) => +(a === b && aHigh === bHigh),
  ne: (a, aHigh, b, bHigh) => +(a !== b || aHigh !== bHigh),
  ltS,
  ltU,
  gtS: (a, aHigh, b, bHigh) => ltS(b, bHigh, a, aHigh),
  gtU: (a, aHigh, b, bHigh) => ltU(b, bHigh, a, aHigh),
  leS: (a, aHigh, b, bHigh) => ltS(b, bHigh, a, aHigh) ^ 1,
  leU: (a, aHigh, b, bHigh) => ltU(b, bHigh, a, aHigh) ^ 1,
  geS: (a, aHigh, b, bHigh) => ltS(a, aHigh, b, bHigh) ^ 1,
  geU: (a, aHigh, b, bHigh) => ltU(a, aHigh, b, bHigh) ^ 1,
  clz: (a, aHigh) => wide(aHigh ? Math.clz32(aHigh) : 32 + Math.clz32(a), 0),
  ctz: (a, aHigh) => wide(a ? ctz(a) : 32 + ctz(aHigh), 0),
  popcnt: (a, aHigh) => wide(popcnt(a) + popcnt(aHigh), 0),
  add: (a, aHigh, b, bHigh) => wide((a + b) | 0, (aHigh + bHigh + +((a + b) >>> 0 < a >>> 0)) | 0),
  sub: (a, aHigh, b, bHigh) => wide((a - b) | 0, (aHigh - bHigh - +(a >>> 0 < b >>> 0)) | 0),
  mul,
  divS: division(true, false),
  divU: division(false, false),
  remS: division(true, true),
  remU: division(false, true),
  and: (a, aHigh, b, bHigh) => wide(a & b, aHigh & bHigh),
  or: (a, aHigh, b, bHigh) => wide(a | b, aHigh | bHigh),
  xor: (a, aHigh, b, bHigh) => wide(a ^ b, aHigh ^ bHigh),
  shl: (a, aHigh, by) => (by & 32 ? wide(0, a << by) : wide(a << by, (aHigh << by) | spiltLeft(a, by))),
  shrS: (a, aHigh, by) =>
    by & 32 ? wide(aHigh >> by, aHigh >> 31) : wide((a >>> by) | spiltRight(aHigh, by), aHigh >> by),
  shrU: (a, aHigh, by) =>
    by & 32 ? wide((aHigh >>> by) | 0, 0) : wide((a >>> by) | spiltRight(aHigh, by), (aHigh >>> by) | 0),
  rotl,
  rotr: (a, aHigh, by) => rotl(a, aHigh, -by | 0),
  extend: (a) => wide(a, a >> 31),
  extendU: (a) => wide(a, 0),
  extend8: (a) => wide((a << 24) >> 24, (a << 24) >> 31),
  extend16: (a) => wide((a << 16) >> 16, (a << 16) >> 31),
};
