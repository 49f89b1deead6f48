// Translates one function, in one pass. Operands nest into expressions for as long as no statement comes between them.

import { comparison, constant, Expression, isFloat, onStack, variable, ZERO } from "./expressions.js";
import { nameOf, select } from "./helpers.js";
import { i64 } from "./integers.js";
import { readConstant, readLocals } from "./module.js";
import { OPERATIONS, readOffset, readOpcode } from "./operations.js";
import { put } from "./stack.js";
import { getHigh, I32, I64, NONE, trap, wide } from "./values.js";

/** The high half of the i64 that has just been computed. */
const HIGH = `${nameOf(getHigh)}()`;

// A browser parses JavaScript only so deep.
/** A `match` nests a block for each arm. */
const MAX_BLOCK_DEPTH = 500;
/** In characters, of which each level of nesting takes a few. */
const MAX_EXPRESSION_LENGTH = 500;

/**
 * @typedef {object} Block
 * @property {string} label
 * @property {number} depth The height of the stack at its start.
 * @property {Expression} [result] The variable that takes its value.
 * @property {boolean} isLoop
 * @property {number} start Where it opens in the source.
 * @property {number} armStart Where its statements start, or those of its `else`.
 */

/**
 * Gives a function expression, or nothing if its blocks nest too deep.
 * @param {import("./module.js").Module} module
 * @param {import("./module.js").Routine} routine
 * @param {number} loop The place of one in the module. The function then takes over a call from the interpreter at the
 *   loop's start, and its one argument is the base of the call's frame.
 */
export const translate = (module, routine, loop = 0) => new Translator(module, loop).translate(routine);

class Translator {
  /**
   * @param {import("./module.js").Module} module
   * @param {number} entry
   */
  constructor(module, entry) {
    this.module = module;
    this.reader = module.reader;
    this.entry = entry;
    this.source = "";
    /** @type {Expression[]} */
    this.stack = [];
    /** @type {Block[]} */
    this.blocks = [];
    /** @type {Expression[]} */
    this.locals = [];
    /** @type {Expression[]} The stack's variables: for each depth, one of each type. */
    this.slots = [];
    /** @type {string[]} What takes over the interpreter's frame. */
    this.resumed = [];
    /** Code that cannot be reached may pop what is not there. */
    this.floor = 0;
  }

  /** @param {import("./module.js").Routine} routine */
  translate(routine) {
    const locals = (this.locals = readLocals(this.reader, routine).map((type, at) => variable(type, `v${at}`)));
    this.open("{", routine.result, false);
    while (this.blocks.length > 0) {
      if (this.blocks.length > MAX_BLOCK_DEPTH) return undefined;
      this.instruction(this.reader.byte());
      if ((this.stack.at(-1)?.code.length ?? 0) > MAX_EXPRESSION_LENGTH) this.settle();
    }

    const count = routine.params.length;
    const params = this.entry ? ["base"] : locals.slice(0, count).map((local) => local.halves());
    const variables = this.entry
      ? ["entering=1", ...this.resumed]
      : locals.slice(count).map((local) => local.assign(ZERO));
    this.slots.forEach((slot) => variables.push(slot.halves()));
    const value = this.stack.pop();
    const result = value?.high ? `${nameOf(wide)}(${value.halves()})` : (value?.code ?? "");
    return `(function(${params}){${variables.length > 0 ? `var ${variables};` : ""}${this.source}return ${result}})`;
  }

  /** @param {number} opcode */
  instruction(opcode) {
    const { reader, stack } = this;
    switch (opcode) {
      case 0x00:
        return this.leave(`${nameOf(trap)}("unreachable")`);
      case 0x01:
        return;
      case 0x02:
        return this.open("{", reader.byte(), false);
      case 0x03:
        this.open("for(;;){", reader.byte(), true);
        return reader.at === this.entry ? this.enterHere() : undefined;
      case 0x04:
        return this.open("if(" + this.pop().test + "){", reader.byte(), false);
      case 0x05:
        return this.endArm(this.block(0), "}else{");
      case 0x0b:
        return this.close();
      case 0x0c:
        return this.leave(this.branch(this.block(reader.unsigned())));
      case 0x0d:
        return this.branchIf(this.block(reader.unsigned()));
      case 0x0e:
        return this.branchTable();
      case 0x0f:
        return this.leave(this.branch(this.blocks[0]));
      case 0x10: {
        const { index, params, result } = this.module.routines[reader.unsigned()];
        return this.call(`f[${index}]`, params.length, result);
      }
      case 0x11:
        return this.callIndirect();
      case 0x1a:
        return this.statement(this.pop().code);
      case 0x1b:
        return this.select(stack.at(-2) ?? ZERO);
      case 0x20:
        return void stack.push(this.locals[reader.unsigned()]);
      case 0x21:
        return this.statement(this.locals[reader.unsigned()].assign(this.pop()));
      case 0x22: {
        const local = this.locals[reader.unsigned()];
        return void stack.push(
          new Expression(local.type, `(${local.assign(this.pop())}${local.high && `,${local.code}`})`, local.high),
        );
      }
      case 0x23:
        return void stack.push(this.global(reader.unsigned()));
      case 0x24:
        return this.setGlobal(reader.unsigned());
      case 0x41:
      case 0x42:
      case 0x43:
      case 0x44:
        return void stack.push(constant(I32 - (opcode - 0x41), readConstant(reader, opcode), getHigh()));
      case 0xa7:
        return void stack.push(new Expression(I32, this.pop().code));
      default:
        return this.operate(readOpcode(reader, opcode));
    }
  }

  /** @param {number} index */
  global(index) {
    return onStack(this.module.globals[index].type, 2 * index);
  }

  /** @param {number} index */
  setGlobal(index) {
    const [global, value] = [this.global(index), this.pop()];
    const { type } = global;
    this.statement(isFloat(type) ? `${nameOf(put)}(${2 * index},${type},${value.code},0)` : global.assign(value));
  }

  /** @param {Expression} choice One of the two. */
  select({ type }) {
    this.call(nameOf(type === I64 ? i64.select : select), 3, type);
  }

  /** @param {number} opcode */
  operate(opcode) {
    const { params, result, implementation } = OPERATIONS[opcode];
    if (typeof implementation !== "string")
      return this.call(nameOf(implementation), params.length, result, readOffset(this.reader, opcode));
    const code = implementation.split("#").reduceRight((rest, part) => part + this.pop().code + rest);
    // A pattern without brackets is a comparison.
    this.stack.push(implementation[0] === "(" ? new Expression(I32, code) : comparison(code));
  }

  /** @type {(callee: string, count: number, result: number, offset?: number) => void} `offset` is added to the first operand. */
  call(callee, count, result, offset = 0) {
    let code = ")";
    for (let at = count - 1; at >= 0; at--)
      code = this.pop().halves() + (at === 0 && offset ? "+" + offset : "") + (at < count - 1 ? "," : "") + code;
    code = callee + "(" + code;
    if (result === NONE) this.statement(code);
    else this.stack.push(new Expression(result, code, HIGH));
  }

  callIndirect() {
    const { params, result } = this.module.signatures[this.reader.unsigned()];
    this.reader.unsigned();
    const index = this.pop();
    // JavaScript would evaluate the index before the arguments.
    this.settle();
    this.call(`f[table[${index.code}]]`, params.length, result);
  }

  pop() {
    return this.stack.length > this.floor ? /** @type {Expression} */ (this.stack.pop()) : ZERO;
  }

  /** @type {(depth: number, type: number) => Expression} */
  slot(depth, type) {
    return (this.slots[4 * depth + (type & 3)] ??= variable(type, `s${depth}`).settled());
  }

  /** Evaluates what is on the stack, since a statement follows. */
  settle() {
    const { stack } = this;
    for (let depth = this.floor; depth < stack.length; depth++) {
      const value = stack[depth];
      if (!value.isSettled) this.source += (stack[depth] = this.slot(depth, value.type)).assign(value) + ";";
    }
  }

  /** @param {string} code */
  statement(code) {
    this.settle();
    this.source += code + ";";
  }

  /** @param {string} code A statement that does not come back. */
  leave(code) {
    this.statement(code);
    this.stack.length = this.floor;
  }

  /** @param {number} outward */
  block(outward) {
    return this.blocks[this.blocks.length - 1 - outward];
  }

  /** @type {(opening: string, type: number, isLoop: boolean) => void} */
  open(opening, type, isLoop) {
    this.settle();
    const [label, depth] = ["b" + this.blocks.length, this.stack.length];
    const result = type === NONE ? undefined : this.slot(depth, type);
    const start = this.source.length;
    this.source += label + ":" + opening;
    this.blocks.push({ label, depth, result, isLoop, start, armStart: this.source.length });
    this.floor = depth;
  }

  /** Has the function skip all that leads to the loop that was just opened, the first time through. */
  enterHere() {
    let [source, from] = ["", 0];
    for (const { start, armStart } of this.blocks) {
      const opening = this.source.slice(start, armStart);
      source += `if(!entering){${this.source.slice(from, start)}}`;
      source += opening.replace("if(", `if(entering?${!opening.endsWith("else{")}:`);
      from = armStart;
    }
    this.source = source + "entering=0;";
    [...this.locals, ...this.stack].forEach((value, at) => {
      if (/^[vs]/.test(value.code)) this.resumed.push(value.assign(onStack(value.type, `base+${2 * at}`)));
    });
  }

  /** @type {(block: Block, ending: string) => void} */
  endArm(block, ending) {
    if (block.result && this.stack.length > block.depth) this.statement(block.result.assign(this.pop()));
    this.source += ending;
    block.armStart = this.source.length;
  }

  close() {
    const block = /** @type {Block} */ (this.blocks.pop());
    this.endArm(block, block.isLoop ? "break}" : "}");
    this.floor = this.blocks.length > 0 ? this.block(0).depth : 0;
    if (block.result) this.stack.push(block.result);
  }

  /**
   * Gives the statements of a branch, and leaves its value on the stack for when it is not taken.
   * @param {Block} block
   */
  branch({ label, result, isLoop }) {
    this.settle();
    if (isLoop) return "continue " + label;
    return (result ? result.assign(this.stack.at(-1) ?? ZERO) + ";" : "") + "break " + label;
  }

  /** @param {Block} block */
  branchIf(block) {
    const { test } = this.pop();
    const branch = this.branch(block);
    this.source += "if(" + test + "){" + branch + "}";
  }

  branchTable() {
    const { reader } = this;
    const [targets, fallback] = [reader.list(() => reader.unsigned()), reader.unsigned()];
    let code = "switch(" + this.pop().code + "){";
    targets.forEach((target, at) => {
      if (target !== fallback)
        code += "case " + at + ":" + (target === targets[at + 1] ? "" : this.branch(this.block(target)) + ";");
    });
    this.leave(code + "default:" + this.branch(this.block(fallback)) + "}");
  }
}
