// Translates the instructions without control flow to JavaScript. A browser inlines only a few calls into a function,
// so all common instructions are written out. The others call the interpreter's implementation.

import { byOpcode } from "../opcodes.js";
import { OPERATIONS } from "../operations.js";
import { I64, NONE } from "../values.js";
import { and, xor } from "./expressions.js";
import { call, unlikely } from "./linker.js";
import { FLOAT_RUNS } from "./lower-floats.js";
import { I32_RUNS } from "./lower-i32.js";
import { I64_RUNS } from "./lower-i64.js";
import { MEMORY_RUNS } from "./lower-memory.js";
import { isFloat, Value } from "./value.js";

/**
 * @typedef {import("./operands.js").Operands} Operands
 * @typedef {import("./expressions.js").Code} Code
 * @typedef {(values: Value[], operands: Operands, offset: number) => Value | void} Lowering
 * @typedef {Record<number, (Lowering | undefined | Lowering[])[]>} Runs
 */

/** @type {(Lowering | undefined)[]} */
const LOWERINGS = byOpcode({ ...MEMORY_RUNS, ...I32_RUNS, ...I64_RUNS, ...FLOAT_RUNS });

/** @type {(operands: Operands, opcode: number, offset: number) => void} */
export function lower(operands, opcode, offset) {
  const { params, result, implementation } = OPERATIONS[opcode];
  const values = operands.popMany(params.length);
  const lowering = LOWERINGS[opcode];
  if (!lowering) return invoke(operands, call(/** @type {any} */ (implementation), ...halvesOf(values)), result);
  const value = lowering(values, operands, offset);
  if (value) operands.push(value);
}

/** @type {(values: Value[]) => Code[]} */
export const halvesOf = (values) => values.flatMap((value) => value.halves());

/**
 * A statement that tells the browser the type of a variable which comes from elsewhere, so that it need not be boxed.
 * @type {(variable: Value) => string}
 */
export function annotate(variable) {
  const { type, code } = variable;
  if (isFloat(type)) return `${code}=+${code}===${code}?+${code}:${call(unlikely, code)};`;
  return `${variable.halves().map((half) => `${half}|=0`)};`;
}

/** @type {(operands: Operands, callExpression: string, result: number) => void} */
export function invoke(operands, callExpression, result) {
  if (result === NONE) return operands.effect(`${callExpression};`);
  const value = operands.temporary(result);
  const high = result === I64 ? `${value.high}=registers[0];` : "";
  operands.effect(`${value.code}=${callExpression}${isFloat(result) ? `;${annotate(value)}` : "|0;"}${high}`);
  operands.push(value);
}

/** @type {(operands: Operands) => void} */
export function select(operands) {
  const [a, b, choice] = operands.popMany(3);
  if (isFloat(a.type)) return operands.push(new Value(a.type, `(${choice.test}?${a.code}:${b.code})`));
  // This uses a bit mask. A compiler emits `select` for a hard-to-predict choice, and a browser would branch on `?:`.
  const isSet = choice.test === choice.code ? `(${choice.code}!==0|0)` : choice.code;
  const mask = operands.atom(`(0-${isSet}|0)`);
  /** @type {(first: Code, second: Code) => Code} */
  function choose(first, second) {
    const otherwise = operands.atom(second);
    return first === second ? otherwise : xor(otherwise, and(xor(first, otherwise), mask));
  }
  operands.push(new Value(a.type, choose(a.code, b.code), choose(a.high, b.high)));
}
