// Translates the common float instructions to JavaScript. A NaN whose bits matter goes through a helper.

import { toI32, toU32 } from "../floats.js";
import { abs, f32FromBits, f32ToBits, f64FromBits, f64ToBits, neg } from "../nans.js";
import { F32, F64 } from "../values.js";
import { unsigned } from "./expressions.js";
import { call } from "./linker.js";
import { condition, int, long, Value } from "./value.js";

/**
 * @typedef {import("./lowering.js").Lowering} Lowering
 * @typedef {import("./expressions.js").Code} Code
 */

/** @type {(type: number, number: Code, ifNaN: Code) => Value} The value of `number`, unless that is a NaN. */
export const unlessNaN = (type, number, ifNaN) =>
  Object.assign(new Value(type, `((float=${number})===float?float:${ifNaN})`), { number });

/** @type {(type: number, code: Code) => Value} */
const rounded = (type, code) => new Value(type, type === F32 ? call(Math.fround, code) : `(${code})`);

/** @type {Lowering[]} */
const COMPARISONS = ["===", "!==", "<", ">", "<=", ">="].map(
  (operator) =>
    ([a, b]) =>
      condition(`(+${a.number}${operator}+${b.number})`),
);

/** @type {(helper: import("../values.js").Callable, ofNumber: (a: Code) => Code) => Lowering} */
const signChange =
  (helper, ofNumber) =>
  ([{ type, code }], operands) => {
    const a = operands.atom(code, "y");
    return unlessNaN(type, ofNumber(a), call(helper, a));
  };

/** @type {(helper: import("../values.js").Callable) => Lowering} Its result needs no rounding. */
const exact = (helper) => (values) => new Value(values[0].type, call(helper, ...values.map(({ number }) => number)));

/** @type {(type: number) => (Lowering | undefined)[]} */
const arithmetic = (type) => [
  signChange(abs, (a) => `Math.abs(${a})`),
  signChange(neg, (a) => `(-${a})`),
  ...[Math.ceil, Math.floor, Math.trunc].map(exact),
  undefined,
  ([a]) => rounded(type, call(Math.sqrt, a.number)),
  ...["+", "-", "*", "/"].map(
    (operator) => /** @type {Lowering} */ (([a, b]) => rounded(type, `${a.number}${operator}${b.number}`)),
  ),
  ...[Math.min, Math.max].map(exact),
];

/** @type {(helper: import("../values.js").Callable, lowest: number) => Lowering} */
const saturation =
  (helper, lowest) =>
  ([value], operands) => {
    const a = operands.atom(value.number, "y");
    return int(`(${a}>=${lowest}&&${a}<${lowest + 2 ** 32}?${a}|0:${call(helper, a)}|0)`);
  };
const SATURATIONS = [saturation(toI32.saturating, -(2 ** 31)), saturation(toU32.saturating, 0)];

/** @type {(type: number) => Lowering[]} */
const fromI32 = (type) => [([a]) => rounded(type, a.code), ([a]) => rounded(type, unsigned(a.code))];

/** @type {Lowering} */
function bitsOfF32([{ code }], operands) {
  const a = operands.atom(code, "y");
  return int(`(+${a}===${a}?(asF32[0]=${a},bits[0]):${call(f32ToBits, a)}|0)`);
}

/** @type {Lowering} Typed arrays have the machine's order of bytes, which is little-endian wherever browsers run. */
function bitsOfF64([{ code }], operands) {
  const a = operands.atom(code, "y");
  operands.emit(`if(+${a}===${a})asF64[0]=${a};else bits[0]=${call(f64ToBits, a)},bits[1]=registers[0];`);
  return long(operands.evaluate("bits[0]"), operands.evaluate("bits[1]"));
}

/** @type {Lowering} */
function f32OfBits([{ code }], operands) {
  const bits = operands.atom(code);
  return unlessNaN(F32, `(bits[0]=${bits},asF32[0])`, call(f32FromBits, bits));
}

/** @type {Lowering} */
function f64OfBits([value], operands) {
  const [low, high] = operands.atoms(value);
  return unlessNaN(F64, `(bits[0]=${low},bits[1]=${high},asF64[0])`, call(f64FromBits, low, high));
}

/** @type {import("./lowering.js").Runs} */
export const FLOAT_RUNS = {
  0x5b: [COMPARISONS, COMPARISONS],
  0x8b: arithmetic(F32),
  0x99: arithmetic(F64),
  0xb2: fromI32(F32),
  0xb6: [
    ([a]) => rounded(F32, a.number),
    fromI32(F64),
    ([a]) => rounded(F64, `${a.high}*${2 ** 32}+${unsigned(a.code)}`),
    ([a]) => rounded(F64, `${unsigned(a.high)}*${2 ** 32}+${unsigned(a.code)}`),
    ([a]) => rounded(F64, `+${a.number}`),
    [bitsOfF32, bitsOfF64, f32OfBits, f64OfBits],
  ],
  0x100: [SATURATIONS, SATURATIONS],
};
