// Translates one function to JavaScript in a single pass, and writes code that suits a browser's optimizer. The result
// runs as an inline script, and can take over a call from the interpreter in the middle of a loop.
//
// Small functions are inlined, because a browser allocates a number of over 31 bits when it is passed. A function whose
// blocks nest too deeply stays in the interpreter, even with `compress = false`. So does a function that the browser
// fails to compile while the page runs.

import { readConstant, readLocals } from "../module.js";
import { readOffset, readOpcode } from "../opcodes.js";
import { put, take } from "../stack.js";
import { getHigh, I32, I64, trap } from "../values.js";
import { Blocks } from "./blocks.js";
import { call } from "./linker.js";
import { annotate, halvesOf, invoke, lower, select } from "./lowering.js";
import { Operands } from "./operands.js";
import { Outliner } from "./outliner.js";
import { constant, isFloat, local, Value, variablesIn, ZERO } from "./value.js";

/** @typedef {import("../module.js").Func} Func */

/** A browser limits how deeply it parses JavaScript, and a `match` nests one block for each arm. */
const MAX_BLOCK_DEPTH = 500;

// In bytes of WebAssembly. A call costs a browser more than it does WebAssembly, since most numbers are boxed for it.
const MAX_INLINED_SIZE = 200;
const INLINING_BUDGET = 800;
/** The largest callee that is inlined although it is not hot yet. */
const MAX_UNTRIED_SIZE = 60;
/** The number of interpreted steps after which a callee counts as hot. */
const HOT_STEPS = 2000;

/**
 * Returns the declarations of a function called `name` and of its outlined parts, and the functions that they call.
 * Returns nothing if the blocks nest too deeply.
 * @param {import("../module.js").Module} module
 * @param {Func} func
 * @param {object} options
 * @param {string} options.name
 * @param {boolean} options.inlines
 * @param {number} [options.loop] A loop's offset in the module. If `resumedFrame` is set, the function takes over
 *   a call from the interpreter at the loop's start.
 */
export function translate(module, func, { name, inlines, loop = 0 }) {
  const translator = new Translator(module, name, inlines ? INLINING_BUDGET : 0, loop);
  const source = translator.translate(func);
  return source === undefined ? undefined : { source, callees: translator.callees };
}

/** @type {(type: number, at: string | number) => Value} A value on the interpreter's stack, by its first word. */
const inWords = (type, at) =>
  new Value(type, isFloat(type) ? call(take, at, type) : `words[${at}]`, type === I64 ? `words[${at}+1]` : 0);

class Translator {
  /**
   * @param {import("../module.js").Module} module
   * @param {string} name
   * @param {number} inliningBudget
   * @param {number} entry
   */
  constructor(module, name, inliningBudget, entry) {
    this.module = module;
    this.reader = module.reader;
    this.name = name;
    this.entry = entry;
    this.operands = new Operands((statement) => this.blocks.emit(statement));
    this.outliner = new Outliner(name);
    /** @type {Blocks} */
    this.blocks = new Blocks(this.operands, this.outliner, entry > 0);
    /** @type {{ func: Func, locals: Value[], body: import("./blocks.js").Block }[]} The function, and those inlined. */
    this.frames = [];
    this.localCount = 0;
    /** @type {Set<Func>} */
    this.callees = new Set();
    this.inliningBudget = inliningBudget;
    /** The code that restores the variables from the interpreter's frame. */
    this.restoration = "";
  }

  /** @param {Func} func */
  translate(func) {
    const params = func.params.map(local);
    if (!this.body(func)) return undefined;

    const { code, high, type } = this.operands.pop();
    const statements = `${this.prologue(params)}${this.blocks.source}${type === I64 ? `registers[0]=${high};` : ""}return ${code}`;
    const names = halvesOf(params);
    const { declarations } = this.outliner;
    const variables = [...new Set(variablesIn(statements))].filter((name) => !names.includes(name));
    // A part may be passed a variable that has not been set.
    const declared = ["float", ...variables.map((name) => (declarations.length > 0 ? `${name}=0` : name))];
    return `${declarations.join("")}function ${this.name}(${names}){var ${declared};${statements}}`;
  }

  /** @param {Value[]} params */
  prologue(params) {
    const annotations = params.map(annotate).join("");
    if (!this.entry) return annotations;
    return `e0=resumedFrame[0];if(e0){resumedFrame[0]=0;${this.restoration}}else{${annotations}}`;
  }

  /**
   * Leaves the result on the stack. Returns false if the blocks nest too deep.
   * @param {Func} func
   * @param {Value[]} [given] The arguments, if it is being inlined.
   */
  body(func, given) {
    const { reader, blocks, operands } = this;
    const locals = readLocals(reader, func).map((type) => local(type, this.localCount++));
    const depth = blocks.nest.length;
    this.frames.push({ func, locals, body: blocks.open("block", func.result) });
    locals.forEach((variable, at) => {
      if (given || at >= func.params.length) operands.assign(variable, given?.[at] ?? ZERO);
    });
    while (blocks.nest.length > depth) {
      if (blocks.nest.length > MAX_BLOCK_DEPTH) return false;
      operands.endInstruction();
      this.instruction(reader.byte());
    }
    this.frames.pop();
    this.localCount -= locals.length;
    return true;
  }

  /** @param {number} opcode */
  instruction(opcode) {
    const { reader, blocks, operands } = this;
    const { locals, body } = this.frames[this.frames.length - 1];
    switch (opcode) {
      case 0x00:
        return blocks.leave(`${call(trap, '"unreachable"')};`);
      case 0x01:
        return;
      case 0x02:
        return void blocks.open("block", reader.byte());
      case 0x03:
        blocks.open("loop", reader.byte());
        return reader.at === this.entry ? this.enterHere(locals) : undefined;
      case 0x04: {
        const { test } = operands.pop();
        return void blocks.open("if", reader.byte(), `${test}`);
      }
      case 0x05:
        return blocks.otherwise();
      case 0x0b:
        return blocks.close();
      case 0x0c:
        return blocks.leave(blocks.branch(blocks.outward(reader.unsigned())));
      case 0x0d:
        return blocks.emit(`if(${operands.pop().test}){${blocks.branch(blocks.outward(reader.unsigned()))}}`);
      case 0x0e:
        return blocks.branchTable(
          reader.list(() => reader.unsigned()),
          reader.unsigned(),
        );
      case 0x0f:
        return blocks.leave(blocks.branch(body));
      case 0x10:
        return this.call(this.module.funcs[reader.unsigned()]);
      case 0x11:
        return this.callIndirect();
      case 0x1a:
        return void operands.pop();
      case 0x1b:
        return select(operands);
      case 0x20:
        return operands.push(locals[reader.unsigned()]);
      case 0x21:
        return operands.assign(locals[reader.unsigned()], operands.pop());
      case 0x22: {
        const variable = locals[reader.unsigned()];
        operands.assign(variable, operands.pop());
        return operands.push(variable);
      }
      case 0x23:
        return operands.push(Object.assign(this.global(reader.unsigned()), { readsState: true }));
      case 0x24:
        return this.setGlobal(reader.unsigned());
      case 0x41:
      case 0x42:
      case 0x43:
      case 0x44:
        return operands.push(constant(I32 - (opcode - 0x41), readConstant(reader, opcode), getHigh()));
      default: {
        const whole = readOpcode(reader, opcode);
        return lower(operands, whole, readOffset(reader, whole));
      }
    }
  }

  /** @param {number} index */
  global(index) {
    return inWords(this.module.globals[index].type, 2 * index);
  }

  /** @param {number} index */
  setGlobal(index) {
    const [global, { code, high }] = [this.global(index), this.operands.pop()];
    this.operands.effect(
      global.type === I32 ? `${global.code}=${code};` : `${call(put, 2 * index, global.type, code, high)};`,
    );
  }

  /** @param {Func} callee */
  call(callee) {
    const { reader, operands } = this;
    const given = operands.popMany(callee.params.length);
    if (this.isWorthInlining(callee)) {
      const next = reader.at;
      this.inliningBudget -= callee.size;
      this.body(callee, given);
      reader.at = next;
      return;
    }
    this.callees.add(callee);
    invoke(operands, `f${callee.index}(${halvesOf(given)})`, callee.result);
  }

  /** @param {Func} callee */
  isWorthInlining(callee) {
    const { reader, blocks } = this;
    const isImport = callee.index < this.module.imports.length;
    if (isImport || callee.size > Math.min(MAX_INLINED_SIZE, this.inliningBudget)) return false;
    const panics = reader.bytes[reader.at] === 0x00;
    if (panics || this.frames.some(({ func }) => func === callee)) return false;
    // A long-running call may not have reached its main loop yet, so the loop's callees may not be hot yet.
    const isHot = callee.isScript || callee.threshold - callee.budget >= HOT_STEPS;
    return this.entry ? blocks.isInLoop() && (isHot || callee.size <= MAX_UNTRIED_SIZE) : isHot;
  }

  callIndirect() {
    const { params, result } = this.module.signatures[this.reader.unsigned()];
    this.reader.unsigned();
    const { code: index } = this.operands.pop();
    invoke(this.operands, `functions[table[${index}]](${halvesOf(this.operands.popMany(params.length))})`, result);
  }

  /**
   * Lets the function start at the loop that was just opened, with the variables of the interpreter's frame.
   * @param {Value[]} locals
   */
  enterHere(locals) {
    this.blocks.skipToHere("e0");
    [...locals, ...this.operands.values].forEach((value, at) => {
      const saved = inWords(value.type, `e0+${2 * at - 1}`).halves();
      value.halves().forEach((half, part) => {
        if (/^[a-z]\d/.test(`${half}`))
          this.restoration += `${half}=${saved[part]};${annotate(new Value(isFloat(value.type) ? value.type : I32, half))}`;
      });
    });
  }
}
