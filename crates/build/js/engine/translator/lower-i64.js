// Translates the instructions on 64-bit integers to JavaScript. Each `i64` is two variables, one for each half.

import { divideSigned, divideUnsigned } from "../division.js";
import { add, and, bit, compare, compareUnsigned, or, shiftLeft, shiftSigned, shiftUnsigned } from "./expressions.js";
import { subtract, unsigned, xor } from "./expressions.js";
import { call } from "./linker.js";
import { multiply } from "./lower-i32.js";
import { condition, long } from "./value.js";

/**
 * @typedef {import("./lowering.js").Lowering} Lowering
 * @typedef {import("./expressions.js").Code} Code
 * @typedef {import("./expressions.js").Operator} Operator
 */

/** @type {(low: Code, operands: import("./operands.js").Operands) => import("./value.js").Value} */
export function signExtended(low, operands) {
  const atom = operands.atom(low);
  return long(atom, shiftSigned(atom, 31));
}

/** @type {(operator: Operator) => Lowering} */
const bitwise =
  (operator) =>
  ([a, b]) =>
    long(operator(a.code, b.code), operator(a.high, b.high));

/** @type {(operator: string) => Lowering} */
const equality =
  (operator) =>
  ([a, b]) =>
    condition(compare(or(xor(a.code, b.code), xor(a.high, b.high)), operator, 0));

/** @type {(operator: string, compareHigh: typeof compare) => Lowering} */
const ordering =
  (operator, compareHigh) =>
  ([a, b], operands) => {
    if (b.code === 0 && (operator === "<" || operator === ">="))
      return condition(compareHigh(a.high, operator, b.high));
    const aHigh = operands.atom(a.high);
    const bHigh = operands.atom(b.high);
    const ofHigh = compareHigh(aHigh, operator[0], bHigh);
    const ofLow = compareUnsigned(a.code, operator, b.code);
    return condition(`(${aHigh}===${bHigh}?${ofLow}:${ofHigh})`, `(${ofHigh}|${aHigh}===${bHigh}&${ofLow})`);
  };

/** @type {Lowering} */
function sum([a, b], operands) {
  if (a.code === 0 || b.code === 0) return long(add(a.code, b.code), add(a.high, b.high));
  const second = operands.atom(b.code);
  const low = operands.atom(add(a.code, second));
  return long(low, add(a.high, b.high, bit(compareUnsigned(low, "<", second))));
}

/** @type {Lowering} */
function difference([a, b], operands) {
  const first = operands.atom(a.code);
  const second = operands.atom(b.code);
  return long(subtract(first, second), subtract(subtract(a.high, b.high), bit(compareUnsigned(first, "<", second))));
}

/** @type {Lowering} */
function product([a, b], operands) {
  const first = operands.atom(a.code);
  const second = operands.atom(b.code);
  const low = operands.atom(multiply(first, second));
  // Without its low half, the product is a multiple of 2^32, and a double's error is far smaller than that.
  const carry = `((${unsigned(first)}*${unsigned(second)}-${unsigned(low)})*${2 ** -32}+.5|0)`;
  return long(low, add(carry, multiply(first, b.high), multiply(a.high, second)));
}

/** @type {(isSigned: boolean, wantsQuotient: boolean) => Lowering} */
const division =
  (isSigned, wantsQuotient) =>
  ([a, b], operands) => {
    const stores = [a.high, a.code, b.high, b.code].map((half, at) => `registers[${at}]=${half};`);
    operands.emit(`${stores.join("")}${isSigned ? call(divideSigned, wantsQuotient) : call(divideUnsigned)};`);
    const at = wantsQuotient ? 0 : 2;
    return long(operands.evaluate(`registers[${at + 1}]`), operands.evaluate(`registers[${at}]`));
  };

// These return the bits that a shift by up to 31 moves between halves. JavaScript treats a shift by 32 as one by 0.
/** @type {Operator} */
function carriedUp(low, by) {
  if (typeof by !== "number") return `(${low}>>>1>>>~${by})`;
  return by === 0 ? 0 : shiftUnsigned(low, 32 - by);
}
/** @type {Operator} */
function carriedDown(high, by) {
  if (typeof by !== "number") return `(${high}<<1<<~${by})`;
  return by === 0 ? 0 : shiftLeft(high, 32 - by);
}

/** @typedef {(low: Code, high: Code, by: Code) => Code[]} Shift Returns both halves. */

/** @type {(short: Shift, past32: Shift) => Lowering} */
const shift =
  (short, past32) =>
  ([value, count], operands) => {
    const by = operands.atom(count.code);
    if (typeof by === "number") {
      const [low, high] = (by & 32 ? past32 : short)(...operands.atoms(value), by & 31);
      return long(low, high);
    }
    const halves = operands.atoms(value);
    const near = short(...halves, by);
    const far = past32(...halves, by);
    return long(`(${by}&32?${far[0]}:${near[0]})`, `(${by}&32?${far[1]}:${near[1]})`);
  };

/** @type {(shiftHigh: Operator, filling: (high: Code) => Code) => Lowering} */
const shiftRight = (shiftHigh, filling) =>
  shift(
    (low, high, by) => [or(shiftUnsigned(low, by), carriedDown(high, by)), shiftHigh(high, by)],
    (_, high, by) => [shiftHigh(high, by), filling(high)],
  );

/** @type {(move: Operator, carried: Operator) => Lowering} */
function rotation(move, carried) {
  /** @type {Shift} */
  const short = (low, high, by) => [or(move(low, by), carried(high, by)), or(move(high, by), carried(low, by))];
  return shift(short, (low, high, by) => short(high, low, by));
}

/** @type {Lowering} */
function leadingZeros([a], operands) {
  const high = operands.atom(a.high);
  return long(`(${high}?${call(Math.clz32, high)}:${add(32, call(Math.clz32, a.code))})`, 0);
}

/** @type {Lowering} */
function trailingZeros([a], operands) {
  const [low, high] = operands.atoms(a);
  /** @type {(half: Code, width: number) => Code} */
  const count = (half, width) => subtract(width, call(Math.clz32, `~${half}&${half}-1`));
  return long(`(${low}?${count(low, 32)}:${count(high, 64)})`, 0);
}

/** @type {(bits: number) => Lowering} */
const extension =
  (bits) =>
  ([a], operands) =>
    signExtended(shiftSigned(shiftLeft(a.code, 32 - bits), 32 - bits), operands);

/** @type {import("./lowering.js").Runs} */
export const I64_RUNS = {
  0x50: [
    ([a]) => condition(compare(or(a.code, a.high), "===", 0)),
    [equality("==="), equality("!==")],
    ["<", ">", "<=", ">="].flatMap((operator) => [ordering(operator, compare), ordering(operator, compareUnsigned)]),
  ],
  0x79: [leadingZeros, trailingZeros],
  0x7c: [
    [sum, difference, product],
    [division(true, true), division(false, true), division(true, false), division(false, false)],
    [and, or, xor].map(bitwise),
    shift(
      (low, high, by) => [shiftLeft(low, by), or(shiftLeft(high, by), carriedUp(low, by))],
      (low, _, by) => [0, shiftLeft(low, by)],
    ),
    [shiftRight(shiftSigned, (high) => shiftSigned(high, 31)), shiftRight(shiftUnsigned, () => 0)],
    [rotation(shiftLeft, carriedUp), rotation(shiftUnsigned, carriedDown)],
  ],
  0xac: [extension(32), ([a]) => long(a.code, 0)],
  0xc2: [8, 16, 32].map(extension),
};
