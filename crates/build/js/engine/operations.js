// The signature and implementation of each operation: an instruction that pops its operands and pushes at most one
// value.

import { byOpcode } from "./opcodes.js";
import { float, toI32, toI64, toU32, toU64 } from "./floats.js";
import { i32, i64 } from "./integers.js";
import { copy, fill, grow, load, size, store } from "./memory.js";
import { abs, copysign, f32FromBits, f32ToBits, f64FromBits, f64ToBits, neg } from "./nans.js";
import { F32, F64, I32, I64, NONE } from "./values.js";

/**
 * An operation has no implementation if the interpreter has a step of its own for it.
 * @typedef {import("./values.js").Callable | undefined} Implementation
 * @typedef {import("./values.js").Signature & { implementation: Implementation }} Operation
 */

/** @type {Record<string, number>} */
const TYPES = { i: I32, l: I64, f: F32, d: F64, _: NONE };

/**
 * A signature such as `li:l` ends with the result.
 * @type {(signature: string, ...implementations: Implementation[]) => Operation[]}
 */
function typed(signature, ...implementations) {
  const [params, [result]] = signature.split(":").map((letters) => [...letters].map((letter) => TYPES[letter]));
  return implementations.map((implementation) => ({ params, result, implementation }));
}

/** @type {(count: number) => undefined[]} */
const ownSteps = (count) => Array(count).fill(undefined);

const { ceil, clz32, floor, fround, imul, max, min, sqrt, trunc } = Math;
const FLOAT_TESTS = [float.eq, float.ne, float.lt, float.gt, float.le, float.ge];
const FLOAT_ROUNDINGS = [abs, neg, ceil, floor, trunc, float.nearest];

/** @type {(how: "saturating" | "trapping") => Operation[]} */
const truncationsTo32 = (how) => ["f:i", "d:i"].flatMap((signature) => typed(signature, toI32[how], toU32[how]));
/** @type {(how: "saturating" | "trapping") => Operation[]} */
const truncationsTo64 = (how) => ["f:l", "d:l"].flatMap((signature) => typed(signature, toI64[how], toU64[how]));

const RUNS = {
  0x28: [typed("i:i", load.i32), typed("i:l", load.i64), typed("i:f", load.f32), typed("i:d", load.f64)],
  0x2c: [typed("i:i", load.i8, load.u8, load.i16, load.u16)],
  0x30: [typed("i:l", load.i8To64, load.u8To64, load.i16To64, load.u16To64, load.i32To64, load.u32To64)],
  0x36: [typed("ii:_", store.i32), typed("il:_", store.i64), typed("if:_", store.f32), typed("id:_", store.f64)],
  0x3a: [
    typed("ii:_", store.i8, store.i16),
    typed("il:_", store.i8, store.i16, store.i32),
    typed(":i", size),
    typed("i:i", grow),
  ],
  0x45: [typed("i:i", ...ownSteps(1)), typed("ii:i", ...ownSteps(10))],
  0x50: [
    typed("l:i", i64.eqz),
    typed("ll:i", i64.eq, i64.ne, i64.ltS, i64.ltU, i64.gtS, i64.gtU, i64.leS, i64.leU, i64.geS, i64.geU),
  ],
  0x5b: [typed("ff:i", ...FLOAT_TESTS), typed("dd:i", ...FLOAT_TESTS)],
  0x67: [
    typed("i:i", clz32, i32.ctz, i32.popcnt),
    typed("ii:i", ...ownSteps(2), imul, i32.divS, i32.divU, i32.remS, i32.remU),
  ],
  0x71: [typed("ii:i", ...ownSteps(6), i32.rotl, i32.rotr)],
  0x79: [
    typed("l:l", i64.clz, i64.ctz, i64.popcnt),
    typed("ll:l", i64.add, i64.sub, i64.mul, i64.divS, i64.divU, i64.remS, i64.remU),
  ],
  0x83: [typed("ll:l", i64.and, i64.or, i64.xor, i64.shl, i64.shrS, i64.shrU, i64.rotl, i64.rotr)],
  0x8b: [
    typed("f:f", ...FLOAT_ROUNDINGS, float.sqrt32),
    typed("ff:f", float.add32, float.sub32, float.mul32, float.div32, min, max, copysign),
  ],
  0x99: [
    typed("d:d", ...FLOAT_ROUNDINGS, sqrt),
    typed("dd:d", float.add, float.sub, float.mul, float.div, min, max, copysign),
  ],
  0xa7: [typed("l:i", ...ownSteps(1))],
  0xa8: [truncationsTo32("trapping"), typed("i:l", i64.extend, i64.extendU), truncationsTo64("trapping")],
  0xb2: [typed("i:f", fround, float.u32ToF32), typed("l:f", float.i64ToF32, float.u64ToF32), typed("d:f", fround)],
  0xb7: [
    typed("i:d", float.toF64, float.u32ToF64),
    typed("l:d", float.i64ToF64, float.u64ToF64),
    typed("f:d", float.toF64),
  ],
  0xbc: [typed("f:i", f32ToBits), typed("d:l", f64ToBits), typed("i:f", f32FromBits), typed("l:d", f64FromBits)],
  0xc0: [typed("i:i", i32.extend8, i32.extend16), typed("l:l", i64.extend8, i64.extend16, i64.extend)],
  0x100: [truncationsTo32("saturating"), truncationsTo64("saturating")],
  0x10a: [typed("iii:_", copy, fill)],
};

export const OPERATIONS = byOpcode(RUNS);
