// Reads and looks up operations, which are the instructions that pop their operands and push at most one value.

/**
 * @template T
 * @param {Record<number, (T | T[])[]>} runs Runs of consecutive opcodes, keyed by the first. Opcodes after 0xfc
 *   count from 0x100.
 */
export function byOpcode(runs) {
  /** @type {T[]} */
  const entries = [];
  for (const [first, run] of Object.entries(runs))
    run.flat().forEach((entry, at) => (entries[Number(first) + at] = /** @type {T} */ (entry)));
  return entries;
}

/**
 * Reads the rest of an operation that starts with `byte`. Returns its opcode.
 * @param {import("./reader.js").Reader} reader
 * @param {number} byte
 */
export function readOpcode(reader, byte) {
  const opcode = byte === 0xfc ? 0x100 + reader.unsigned() : byte;
  // An alignment, or the index of the one memory. `memory.copy` names it twice.
  if (opcode <= 0x40 || opcode >= 0x10a) reader.unsigned();
  if (opcode === 0x10a) reader.unsigned();
  return opcode;
}

/**
 * Reads the offset that a load or a store adds to its address.
 * @param {import("./reader.js").Reader} reader
 * @param {number} opcode
 */
export const readOffset = (reader, opcode) => (opcode <= 0x3e ? reader.unsigned() : 0);
