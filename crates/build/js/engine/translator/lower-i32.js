// Translates the instructions on 32-bit integers to JavaScript.

import { trap } from "../values.js";
import { add, and, compare, compareUnsigned, or, shiftLeft, shiftSigned, shiftUnsigned } from "./expressions.js";
import { subtract, unsigned, xor } from "./expressions.js";
import { call } from "./linker.js";
import { condition, int } from "./value.js";

/**
 * @typedef {import("./lowering.js").Lowering} Lowering
 * @typedef {import("./expressions.js").Operator} Operator
 */

/** @type {Operator} */
export const multiply = (a, b) => (a === 0 || b === 0 ? 0 : call(Math.imul, a, b));

/** @type {(operator: Operator) => Lowering} */
const binary =
  (operator) =>
  ([a, b]) =>
    int(operator(a.code, b.code));

/** @type {(operator: string, how?: typeof compare) => Lowering} */
const comparison =
  (operator, how = compare) =>
  ([a, b]) =>
    condition(how(a.code, operator, b.code));

/** @type {(operator: "/" | "%", isSigned: boolean) => Lowering} */
const division =
  (operator, isSigned) =>
  ([dividend, divisor], operands) => {
    const a = operands.atom(dividend.code);
    const b = operands.atom(divisor.code);
    if (typeof b !== "number" || b === 0) operands.emit(`if(${b}===0)${call(trap, '"divide by zero"')};`);
    if (isSigned && operator === "/" && (typeof b !== "number" || b === -1))
      operands.emit(`if(${b}===-1&&${a}===${1 << 31})${call(trap, '"integer overflow"')};`);
    return int(isSigned ? `(${a}${operator}${b}|0)` : `(${unsigned(a)}${operator}${unsigned(b)}|0)`);
  };

/** @type {(forward: string, back: string) => Lowering} */
const rotation =
  (forward, back) =>
  ([value, count], operands) => {
    const a = operands.atom(value.code);
    const by = operands.atom(count.code);
    return int(`(${a}${forward}${by}|${a}${back}${typeof by === "number" ? -by & 31 : `(32-${by})`})`);
  };

/** @type {(bits: number) => Lowering} */
const extension =
  (bits) =>
  ([a]) =>
    int(shiftSigned(shiftLeft(a.code, 32 - bits), 32 - bits));

/** @type {import("./lowering.js").Runs} */
export const I32_RUNS = {
  0x45: [
    ([a]) => condition(`(!${a.test})`),
    [comparison("==="), comparison("!==")],
    ["<", ">", "<=", ">="].flatMap((operator) => [comparison(operator), comparison(operator, compareUnsigned)]),
  ],
  0x67: [([a]) => int(call(Math.clz32, a.code))],
  0x6a: [
    [add, subtract, multiply].map(binary),
    [division("/", true), division("/", false), division("%", true), division("%", false)],
    [and, or, xor, shiftLeft, shiftSigned, shiftUnsigned].map(binary),
    [rotation("<<", ">>>"), rotation(">>>", "<<")],
  ],
  0xa7: [([a]) => int(a.code)],
  0xc0: [extension(8), extension(16)],
};
