// Translates loads and stores to JavaScript. They use a `DataView`, which accepts any alignment and checks bounds.
// Typed arrays are no faster.

import { load, store } from "../memory.js";
import { F32, F64 } from "../values.js";
import { add } from "./expressions.js";
import { call } from "./linker.js";
import { unlessNaN } from "./lower-floats.js";
import { signExtended } from "./lower-i64.js";
import { int, long } from "./value.js";

/**
 * @typedef {import("./lowering.js").Lowering} Lowering
 * @typedef {import("./expressions.js").Code} Code
 */

/** @type {(kind: string) => string} */
const byteOrder = (kind) => (kind.endsWith("8") ? "" : ",true");

/** @type {(kind: string, address: Code) => Code} */
const get = (kind, address) => `memory.get${kind}(${address}${byteOrder(kind)})`;

/** @type {(kind: string, address: Code, value: Code) => string} */
const set = (kind, address, value) => `memory.set${kind}(${address},${value}${byteOrder(kind)});`;

/** @type {(lower: Lowering) => Lowering} */
const reading = (lower) => (values, operands, offset) => {
  operands.hasReadState = true;
  return lower(values, operands, offset);
};

/** @type {(kind: string) => Lowering} */
const loadI32 =
  (kind) =>
  ([base], _, offset) =>
    int(get(kind, add(base.code, offset)));

/** @type {Lowering} */
function loadI64([base], operands, offset) {
  const at = operands.atom(base.code);
  return long(get("Int32", add(at, offset)), get("Int32", add(at, offset + 4)));
}

/** @type {(kind: string) => Lowering[]} Signed and unsigned. */
const loadsIntoI64 = (bits) => [
  ([base], operands, offset) => signExtended(get(`Int${bits}`, add(base.code, offset)), operands),
  ([base], _, offset) => long(get(bits === "32" ? "Int32" : `Uint${bits}`, add(base.code, offset)), 0),
];

/** @type {(type: number, kind: string, helper: import("../values.js").Callable) => Lowering} */
const loadFloat =
  (type, kind, helper) =>
  ([base], operands, offset) => {
    const address = add(operands.atom(base.code), offset);
    return unlessNaN(type, get(kind, address), call(helper, address));
  };

/** @type {(kind: string) => Lowering} */
const storeInteger =
  (kind) =>
  ([base, value], operands, offset) =>
    operands.effect(set(kind, add(base.code, offset), value.code));

/** @type {Lowering} */
function storeI64([base, value], operands, offset) {
  const at = operands.atom(base.code);
  const low = operands.atom(value.code);
  operands.effect(set("Int32", add(at, offset + 4), value.high) + set("Int32", add(at, offset), low));
}

/** @type {(kind: string, helper: import("../values.js").Callable) => Lowering} */
const storeFloat =
  (kind, helper) =>
  ([base, value], operands, offset) => {
    const address = add(operands.atom(base.code), offset);
    const a = operands.atom(value.code, "y");
    operands.effect(`if(+${a}===${a})${set(kind, address, a)}else ${call(helper, address, a)};`);
  };

/** @type {import("./lowering.js").Runs} */
export const MEMORY_RUNS = {
  0x28: [
    loadI32("Int32"),
    loadI64,
    loadFloat(F32, "Float32", load.f32),
    loadFloat(F64, "Float64", load.f64),
    ...["Int8", "Uint8", "Int16", "Uint16"].map(loadI32),
    ...["8", "16", "32"].flatMap(loadsIntoI64),
  ].map(reading),
  0x36: [
    [storeInteger("Int32"), storeI64, storeFloat("Float32", store.f32), storeFloat("Float64", store.f64)],
    ["Int8", "Int16", "Int8", "Int16", "Int32"].map(storeInteger),
  ],
};
