// Division of 64-bit integers. The operands are in `registers`, high half first: the dividend, and then the divisor.
// The quotient and the remainder take their places.

import { registers, trap } from "./values.js";

const TWO_32 = 2 ** 32;
/** Offsets the rounding errors of three doubles, so that an estimate is the quotient or one less. */
const JUST_UNDER_ONE = 1 - 2 ** -50;

export function divideUnsigned() {
  const low = registers[1];
  const byLow = registers[3];
  const byHigh = registers[2];
  let high = registers[0];
  if ((byLow | byHigh) === 0) trap("divide by zero");

  // After this step of long division, the rest of the quotient has 32 bits.
  let quotientHigh = 0;
  if (byHigh === 0) {
    quotientHigh = ((high >>> 0) / (byLow >>> 0)) | 0;
    high = (high - Math.imul(quotientHigh, byLow)) | 0;
  }
  const ratio = ((high >>> 0) * TWO_32 + (low >>> 0)) / ((byHigh >>> 0) * TWO_32 + (byLow >>> 0));
  let quotient = (ratio * JUST_UNDER_ONE) | 0;

  const product = Math.imul(quotient, byLow);
  const carry = (((quotient >>> 0) * (byLow >>> 0) - (product >>> 0)) / TWO_32 + 0.5) | 0;
  let rest = (low - product) | 0;
  let restHigh = (high - carry - Math.imul(quotient, byHigh) - +(low >>> 0 < product >>> 0)) | 0;
  if (restHigh === byHigh ? rest >>> 0 >= byLow >>> 0 : restHigh >>> 0 > byHigh >>> 0) {
    restHigh = (restHigh - byHigh - +(rest >>> 0 < byLow >>> 0)) | 0;
    rest = (rest - byLow) | 0;
    quotient = (quotient + 1) | 0;
  }
  registers[0] = quotientHigh;
  registers[1] = quotient;
  registers[2] = restHigh;
  registers[3] = rest;
}

/** @type {(at: number, sign: number) => void} Negates the pair of registers at `at` if `sign` is -1. */
function applySign(at, sign) {
  const low = registers[at + 1];
  registers[at] = (registers[at] ^ sign) + (sign & +(low === 0));
  registers[at + 1] = (low ^ sign) - sign;
}

/** @param {boolean} wantsQuotient Only a quotient can overflow. */
export function divideSigned(wantsQuotient) {
  const dividendSign = registers[0] >> 31;
  const divisorSign = registers[2] >> 31;
  applySign(0, dividendSign);
  applySign(2, divisorSign);
  divideUnsigned();
  if (wantsQuotient && dividendSign === divisorSign && registers[0] < 0) trap("integer overflow");
  applySign(0, dividendSign ^ divisorSign);
  applySign(2, dividendSign);
}
