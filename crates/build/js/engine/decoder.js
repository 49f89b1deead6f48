// Turns a function's body into the interpreter's steps.

import { readConstant, readLocals } from "./module.js";
import { byOpcode, readOffset, readOpcode } from "./opcodes.js";
import { OPERATIONS } from "./operations.js";
import * as step from "./steps.js";
import { getHigh, NONE } from "./values.js";

/** @type {(number | undefined)[]} */
const OWN_STEPS = byOpcode({
  0x28: [step.LOAD, step.LOAD_64, step.LOAD, step.LOAD_64],
  0x2d: [step.LOAD_U8],
  0x36: [step.STORE, step.STORE_64, step.STORE, step.STORE_64, step.STORE_8],
  0x46: [step.EQ, step.NE, step.LT_S, step.LT_U, step.GT_S, step.GT_U, step.LE_S, step.LE_U, step.GE_S, step.GE_U],
  0x6a: [step.ADD, step.SUB, step.MUL],
  0x71: [step.AND, step.OR, step.XOR, step.SHL, step.SHR_S, step.SHR_U],
});

/**
 * @typedef {object} Block
 * @property {number} height Of the stack at its start, in values.
 * @property {number} results
 * @property {number} loop The step at which a loop starts again, or 0.
 * @property {number} otherwise The word to patch with the target of an `if` that is not taken, or 0.
 * @property {number[]} exits The words to patch with the position of the block's end.
 */

export class Decoder {
  /** @param {import("./module.js").Module} module */
  constructor(module) {
    this.module = module;
    this.reader = module.reader;
    /** The output buffer, of which the first `length` words are in use. */
    this.words = new Int32Array(0);
    this.length = 0;
    /** @type {Block[]} */
    this.blocks = [];
    this.height = 0;
    this.greatestHeight = 0;
  }

  /**
   * Returns the steps, preceded by two words: the size of the locals and the size of the whole frame.
   * @param {import("./module.js").Func} func
   */
  decode(func) {
    // The buffer is sized for the worst case per input byte, which is an entry of `br_table`.
    if (this.words.length < 8 * func.size) this.words = new Int32Array(16 * func.size);
    const locals = readLocals(this.reader, func).length;
    this.length = 2;
    this.height = this.greatestHeight = 0;
    this.open(func.result);
    while (this.blocks.length > 0) this.instruction(this.reader.byte());
    this.emit(step.RETURN, 0);
    this.words[0] = 2 * locals;
    this.words[1] = 2 * (locals + this.greatestHeight + 1);
    return this.words.slice(0, this.length);
  }

  /** @param {number} opcode */
  instruction(opcode) {
    const { reader } = this;
    switch (opcode) {
      case 0x00:
        return this.emit(step.UNREACHABLE, 0);
      case 0x01:
        return;
      case 0x02:
        return void this.open(reader.byte());
      case 0x03:
        this.open(reader.byte()).loop = this.length;
        return this.emitWith(step.LOOP, reader.at, 0);
      case 0x04:
        this.emitWith(step.JUMP_UNLESS, 0, -1);
        this.open(reader.byte()).otherwise = this.length - 1;
        return;
      case 0x05:
        return this.otherwise(this.block(0));
      case 0x0b:
        return this.close(/** @type {Block} */ (this.blocks.pop()));
      case 0x0c:
        return this.branch(this.block(reader.unsigned()));
      case 0x0d:
        return this.branchIf(this.block(reader.unsigned()), false);
      case 0x0e:
        return this.branchTable();
      case 0x0f:
        return this.emit(step.RETURN, 0);
      case 0x10: {
        const index = reader.unsigned();
        return this.emitWith(step.CALL, index, growth(this.module.funcs[index]));
      }
      case 0x11:
        this.emit(step.OPERATE, growth(this.module.signatures[reader.unsigned()]) - 1);
        return this.emitWith(opcode, reader.unsigned(), 0);
      case 0x1a:
        return this.emit(step.DROP, -1);
      case 0x1b:
        return this.emit(step.SELECT, -2);
      case 0x20:
        return this.get(2 * reader.unsigned());
      case 0x21:
        return this.emitWith(step.SET, 2 * reader.unsigned(), -1);
      case 0x22:
        return this.emitWith(step.TEE, 2 * reader.unsigned(), 0);
      case 0x23:
        return this.emitWith(step.GET_GLOBAL, 2 * reader.unsigned(), 1);
      case 0x24:
        return this.emitWith(step.SET_GLOBAL, 2 * reader.unsigned(), -1);
      case 0x41:
        return this.constant(reader.signed());
      case 0x45:
        return reader.skips(0x0d) ? this.branchIf(this.block(reader.unsigned()), true) : this.emit(step.EQZ, 0);
      case 0x43:
        return this.emitWith(step.CONSTANT, readConstant(reader, opcode), 1);
      case 0x42:
      case 0x44:
        this.emitWith(step.WIDE_CONSTANT, readConstant(reader, opcode), 1);
        return this.emit(getHigh(), 0);
      case 0xad:
        return this.emit(step.EXTEND_U, 0);
      // `i32.wrap_i64` and the reinterpretations leave the bits where they are.
      case 0xa7:
      case 0xbc:
      case 0xbd:
      case 0xbe:
      case 0xbf:
        return;
      default:
        return this.operate(readOpcode(reader, opcode));
    }
  }

  /** @type {(word: number, growth: number) => void} */
  emit(word, growth) {
    this.words[this.length++] = word;
    if ((this.height += growth) > this.greatestHeight) this.greatestHeight = this.height;
  }

  /** @type {(word: number, argument: number, growth: number) => void} */
  emitWith(word, argument, growth) {
    this.words[this.length++] = word;
    this.emit(argument, growth);
  }

  /**
   * Emits `local.get`. Like a constant, it makes one step with what most often follows it, because most of a step's
   * cost is choosing it.
   * @type {(local: number) => void}
   */
  get(local) {
    const { reader } = this;
    if (reader.skips(0x28)) {
      const offset = readOffset(reader, readOpcode(reader, 0x28));
      const isKept = reader.skips(0x22);
      this.emitWith(isKept ? step.GET_LOAD_AND_TEE : step.GET_AND_LOAD, local, 1);
      return isKept ? this.emitWith(offset, 2 * reader.unsigned(), 0) : this.emit(offset, 0);
    }
    if (reader.skips(0x20)) {
      this.emitWith(step.GET_TWO, local, 2);
      return this.emit(2 * reader.unsigned(), 0);
    }
    if (!reader.skips(0x41)) return this.emitWith(step.GET, local, 1);
    const value = reader.signed();
    const isAdded = reader.skips(0x6a);
    this.emitWith(isAdded ? step.GET_PLUS_CONSTANT : step.GET, local, 1);
    return isAdded ? this.emit(value, 0) : this.constant(value);
  }

  /** @param {number} value */
  constant(value) {
    const { reader } = this;
    if (reader.skips(0x6a)) return this.emitWith(step.ADD_CONSTANT, value, 0);
    const next = OWN_STEPS[reader.bytes[reader.at]] ?? 0;
    if (next < step.EQ) return this.emitWith(step.CONSTANT, value, 1);
    reader.at++;
    this.emitWith(step.COMBINE_CONSTANT, next, 0);
    this.emit(value, 0);
  }

  /** @param {number} opcode */
  operate(opcode) {
    const own = OWN_STEPS[opcode];
    const offset = readOffset(this.reader, opcode);
    this.emit(own ?? step.OPERATE, growth(OPERATIONS[opcode]));
    if (own === undefined) this.emitWith(opcode, offset, 0);
    else if (own <= step.STORE_8) this.emit(offset, 0);
  }

  /** @param {number} outward */
  block(outward) {
    return this.blocks[this.blocks.length - 1 - outward];
  }

  /** @param {number} type */
  open(type) {
    /** @type {Block} */
    const block = { height: this.height, results: +(type !== NONE), loop: 0, otherwise: 0, exits: [] };
    this.blocks.push(block);
    return block;
  }

  /** @param {Block} block */
  otherwise(block) {
    this.jump(step.JUMP, block);
    this.words[block.otherwise] = this.length;
    block.otherwise = 0;
    this.height = block.height;
  }

  /** @param {Block} block */
  close({ height, results, otherwise, exits }) {
    if (otherwise) this.words[otherwise] = this.length;
    for (let at = 0; at < exits.length; at++) this.words[exits[at]] = this.length;
    this.height = height + results;
  }

  /** @type {(kind: number, block: Block) => void} */
  jump(kind, { loop, exits }) {
    this.emitWith(kind, loop, 0);
    if (!loop) exits.push(this.length - 1);
  }

  /**
   * How many values a branch leaves behind.
   * @param {Block} block
   */
  surplus({ height, results, loop }) {
    return this.height - height - (loop ? 0 : results);
  }

  /** @param {Block} block */
  branch(block) {
    const surplus = this.surplus(block);
    if (surplus > 0) {
      // `UNWIND` always keeps the top value, so a branch that carries no value drops it afterwards.
      const drops = +(block.loop > 0 || block.results === 0);
      this.emitWith(step.UNWIND, 2 * (surplus - drops), 0);
      if (drops) this.emit(step.DROP, 0);
    }
    this.jump(step.JUMP, block);
  }

  /** @type {(block: Block, isNegated: boolean) => void} */
  branchIf(block, isNegated) {
    this.height--;
    if (this.surplus(block) === 0) return this.jump(isNegated ? step.JUMP_UNLESS : step.JUMP_IF, block);
    this.emitWith(isNegated ? step.JUMP_IF : step.JUMP_UNLESS, 0, 0);
    const notTaken = this.length - 1;
    this.branch(block);
    this.words[notTaken] = this.length;
  }

  branchTable() {
    const count = this.reader.unsigned();
    this.emitWith(step.JUMP_TABLE, count, -1);
    const first = this.length;
    this.length += count + 1;
    for (let entry = 0; entry <= count; entry++) {
      this.words[first + entry] = this.length;
      this.branch(this.block(this.reader.unsigned()));
    }
  }
}

/** @param {import("./values.js").Signature} signature */
const growth = ({ params, result }) => +(result !== NONE) - params.length;
