// The stack of operands. They nest into expressions, and are spilled to temporaries only when a statement would change
// their meaning.

import { I64 } from "../values.js";
import { isFloat, Value, variablesIn, ZERO } from "./value.js";

/** @typedef {import("./expressions.js").Code} Code */

/** A longer expression is spilled to a variable, because a browser limits how deeply it parses. In characters. */
const MAX_EXPRESSION_LENGTH = 300;

/** @type {(code: Code) => boolean} Whether it costs nothing to repeat. */
const isAtom = (code) => typeof code === "number" || /^(\w+|\([-\d.]+\))$/.test(code);

/** @type {(code: Code) => boolean} Whether no statement can change it. */
const isFixed = (code) => isAtom(code) && !/^[vhx]/.test(`${code}`);

export class Operands {
  /** @param {(statement: string) => void} emit */
  constructor(emit) {
    this.emit = emit;
    /** @type {Value[]} */
    this.values = [];
    /** The values below this height belong to outer blocks, and have been spilled. */
    this.floor = 0;
    /** @type {Record<string, number>} How many values need each variable. */
    this.uses = {};
    /** @type {string[]} The variables that only the current instruction still needs. */
    this.expiring = [];
    /** Whether the current instruction has taken a value that reads memory or a global. */
    this.hasReadState = false;
  }

  /** @type {(variables: string[]) => void} */
  retain(variables) {
    for (const name of variables) this.uses[name] = (this.uses[name] ?? 0) + 1;
  }

  /** @type {(variables: string[]) => void} */
  release(variables) {
    for (const name of variables) this.expiring.push(name);
  }

  endInstruction() {
    for (const name of this.expiring) this.uses[name]--;
    this.expiring.length = 0;
    this.hasReadState = false;
  }

  /** @param {Value} value */
  push(value) {
    const text = `${value.code},${value.high},${value.test === value.code ? "" : value.test}`;
    value.variables = variablesIn(text);
    value.readsState ||= this.hasReadState && !value.halves().every(isAtom);
    this.retain(value.variables);
    this.values.push(value);
    if (text.length > MAX_EXPRESSION_LENGTH) this.spill(this.values.length - 1);
  }

  /** Code that cannot be reached may pop what is not there. */
  pop() {
    const value = this.values.length > this.floor ? /** @type {Value} */ (this.values.pop()) : ZERO;
    this.release(value.variables);
    this.hasReadState ||= value.readsState;
    return value;
  }

  /** @param {number} count */
  popMany(count) {
    const values = Array(count);
    while (count > 0) values[--count] = this.pop();
    return /** @type {Value[]} */ (values);
  }

  /** @param {string} prefix */
  freeTemporary(prefix) {
    let index = 0;
    while (this.uses[prefix + index] > 0) index++;
    const name = prefix + index;
    this.retain([name]);
    this.release([name]);
    return name;
  }

  /** @param {number} type */
  temporary(type) {
    return new Value(type, this.freeTemporary(isFloat(type) ? "y" : "t"), type === I64 ? this.freeTemporary("t") : 0);
  }

  /** @type {(code: Code, prefix?: string) => string} Evaluates it now. */
  evaluate(code, prefix = "t") {
    const name = this.freeTemporary(prefix);
    this.emit(`${name}=${code};`);
    return name;
  }

  /** @type {(code: Code, prefix?: string) => Code} Returns code that is cheap to repeat. */
  atom(code, prefix = "t") {
    return isAtom(code) ? code : this.evaluate(code, prefix);
  }

  /** @type {(value: Value) => [Code, Code]} */
  atoms({ code, high }) {
    return [this.atom(code), this.atom(high)];
  }

  /** @param {number} depth */
  spill(depth) {
    const { type, code, high, variables } = this.values[depth];
    /** @type {(half: Code) => Code} */
    const fix = (half) => (isFixed(half) ? half : this.evaluate(half, isFloat(type) ? "y" : "t"));
    const spilled = new Value(type, fix(code), fix(high));
    spilled.variables = variablesIn(spilled.halves().join());
    this.retain(spilled.variables);
    this.release(variables);
    this.values[depth] = spilled;
  }

  /** @param {(value: Value) => boolean} isAffected */
  spillWhere(isAffected) {
    for (let depth = this.floor; depth < this.values.length; depth++)
      if (isAffected(this.values[depth])) this.spill(depth);
  }

  /** @param {string} statement May change memory or a global. */
  effect(statement) {
    this.spillWhere((value) => value.readsState);
    this.emit(statement);
  }

  /** @type {(variable: Value, value: Value) => void} */
  assign({ type, code: low, high }, value) {
    if (this.uses[low] > 0 || this.uses[high] > 0)
      this.spillWhere(({ variables }) => variables.some((name) => name === low || name === high));
    if (type !== I64) return this.emit(`${low}=${value.code};`);
    const newLow = variablesIn(value.code).includes(`${high}`) ? this.evaluate(value.code) : value.code;
    this.emit(`${high}=${value.high};${low}=${newLow};`);
  }
}
