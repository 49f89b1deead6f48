// Reads a module's sections. The bodies of its functions are left until they are called.

import { Reader } from "./reader.js";
import { fromBigInt, getHigh, NONE, wide } from "./values.js";

const HEADER_BYTES = 8;

/**
 * A function of the module, with what the engine keeps about it.
 * @typedef {object} Func
 * @property {number} index
 * @property {number[]} params
 * @property {number} result
 * @property {number} start Where its body is in the module.
 * @property {number} size
 * @property {boolean} isScript Whether it is an import or has been translated, and so is not interpreted.
 * @property {Int32Array | undefined} steps
 * @property {number} threshold How many steps to interpret before it is worth translating.
 * @property {number} budget How many of those are left.
 */

/** @type {(index: number, signature: import("./values.js").Signature) => Func} */
export const newFunc = (index, { params, result }) => ({
  index,
  params,
  result,
  start: 0,
  size: 0,
  isScript: false,
  steps: undefined,
  threshold: 0,
  budget: 0,
});

/**
 * Returns the bits of `i32.const`, `i64.const`, `f32.const` or `f64.const`.
 * @param {Reader} reader
 * @param {number} opcode
 */
export function readConstant(reader, opcode) {
  if (opcode === 0x41) return reader.signed();
  if (opcode === 0x42) return fromBigInt(reader.signed64());
  return opcode === 0x43 ? reader.word() : wide(reader.word(), reader.word());
}

/**
 * Moves the reader to a function's first instruction, and returns the types of its parameters and other locals.
 * @param {Reader} reader
 * @param {Func} func
 */
export function readLocals(reader, func) {
  reader.at = func.start;
  const types = func.params.slice();
  for (let groups = reader.unsigned(); groups > 0; groups--) {
    for (let count = reader.unsigned(), type = reader.byte(); count > 0; count--) types.push(type);
  }
  return types;
}

/** @typedef {ReturnType<typeof readModule>} Module */

/** @param {Uint8Array} bytes */
export function readModule(bytes) {
  const reader = new Reader(bytes);
  /** @type {Record<number, number>} */
  const starts = {};
  for (reader.at = HEADER_BYTES; reader.at < bytes.length;) {
    const id = reader.byte();
    const size = reader.unsigned();
    starts[id] = reader.at;
    reader.at += size;
  }

  /** @type {<T>(id: number, readEntry: () => T) => T[]} */
  const section = (id, readEntry) => (starts[id] ? ((reader.at = starts[id]), reader.list(readEntry)) : []);
  const byte = () => reader.byte();
  const unsigned = () => reader.unsigned();
  const decoder = new TextDecoder();
  const name = () => decoder.decode(reader.take(unsigned()));
  const constant = () => ({ value: readConstant(reader, byte()), high: getHigh(), end: byte() });

  const signatures = section(1, () => ({
    form: byte(),
    params: reader.list(byte),
    result: reader.list(byte)[0] ?? NONE,
  }));
  /** @type {Func[]} */
  const funcs = [];
  const func = () => (funcs[funcs.length] = newFunc(funcs.length, signatures[unsigned()]));
  const imports = section(2, () => ({ module: name(), name: name(), kind: byte(), func: func() }));
  section(3, func);
  let next = imports.length;
  section(10, () => {
    const body = funcs[next++];
    body.size = unsigned();
    body.start = reader.at;
    reader.at += body.size;
  });

  // Only a build for threads, which the builder refuses, has passive segments or imports that are not functions.
  return {
    reader,
    signatures,
    funcs,
    imports,
    memories: section(5, () => (byte() ? [unsigned(), unsigned()] : [unsigned()])),
    globals: section(6, () => ({ type: byte(), mutability: byte(), ...constant() })),
    exports: section(7, () => ({ name: name(), kind: byte(), index: unsigned() })),
    elements: section(9, () => ({ flags: unsigned(), at: constant().value, indices: reader.list(unsigned) })),
    data: section(11, () => ({ flags: unsigned(), at: constant().value, bytes: reader.take(unsigned()) })),
  };
}
