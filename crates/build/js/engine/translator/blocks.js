// WebAssembly's blocks and branches, as labelled statements.

import { I64, NONE } from "../values.js";
import { ZERO } from "./value.js";

/**
 * @typedef {object} Block
 * @property {string} label
 * @property {"block" | "loop" | "if"} kind
 * @property {string} test The condition of an `if`.
 * @property {string[]} statements
 * @property {string} [firstArm] The first arm of an `if`, once its `else` has begun.
 * @property {number} loopDepth How deep loops nest inside it.
 * @property {number} height Of the stack at its start.
 * @property {import("./value.js").Value} [result] The variable that takes its value.
 */

export class Blocks {
  /**
   * @param {import("./operands.js").Operands} operands
   * @param {import("./outliner.js").Outliner} outliner
   * @param {boolean} runsLong Whether a single call of the function runs for a long time.
   */
  constructor(operands, outliner, runsLong) {
    this.operands = operands;
    this.outliner = outliner;
    this.runsLong = runsLong;
    /** @type {Block[]} The open blocks, outermost first. */
    this.nest = [];
    /** The code outside all blocks. */
    this.source = "";
  }

  /** @param {string} statement */
  emit(statement) {
    if (this.nest.length > 0) this.outward(0).statements.push(statement);
    else this.source += statement;
  }

  /** @param {number} steps */
  outward(steps) {
    return this.nest[this.nest.length - 1 - steps];
  }

  isInLoop() {
    return this.nest.some(({ kind }) => kind === "loop");
  }

  /** @type {(kind: Block["kind"], type: number, test?: string) => Block} */
  open(kind, type, test = "") {
    const { operands, nest } = this;
    operands.spillWhere(() => true);
    const result = type === NONE ? undefined : operands.temporary(type);
    operands.retain(result?.halves().map(String) ?? []);
    operands.floor = operands.values.length;
    nest.push({ label: `b${nest.length}`, kind, test, statements: [], height: operands.floor, result, loopDepth: 0 });
    return this.outward(0);
  }

  endArm() {
    const { result, statements, height } = this.outward(0);
    if (result && this.operands.values.length > height) this.operands.assign(result, this.operands.pop());
    return this.outliner.join(statements.splice(0), this.nest.length - 1);
  }

  otherwise() {
    this.outward(0).firstArm = this.endArm();
  }

  close() {
    let body = this.endArm();
    const { label, kind, test, firstArm, result, loopDepth } = /** @type {Block} */ (this.nest.pop());
    const parent = this.outward(0);
    if (parent) parent.loopDepth = Math.max(parent.loopDepth, loopDepth + Number(kind === "loop"));
    // V8 optimizes a function well for its next call, but badly in the middle of a deep nest of loops.
    if (kind === "loop" && this.runsLong && loopDepth >= 2 && !this.isInLoop())
      body = this.outliner.outline([body], this.nest.length);

    if (kind === "loop") this.emit(`${label}:for(;;){${body}break}`);
    else if (kind === "block") this.emit(`${label}:{${body}}`);
    else this.emit(`${label}:if(${test}){${firstArm === undefined ? body : `${firstArm}}else{${body}`}}`);
    this.operands.floor = parent?.height ?? 0;
    if (!result) return;
    this.operands.release(result.halves().map(String));
    this.operands.push(result);
  }

  /**
   * Returns the statements of a branch, and leaves its value on the stack for when it is not taken.
   * @param {Block} block
   */
  branch({ label, kind, result }) {
    if (kind === "loop") return `continue ${label};`;
    if (!result) return `break ${label};`;
    const { values, floor } = this.operands;
    if (values.length > floor) this.operands.spill(values.length - 1);
    const { code, high } = values.at(-1) ?? ZERO;
    return `${result.code}=${code};${result.type === I64 ? `${result.high}=${high};` : ""}break ${label};`;
  }

  /** @param {string} statement A statement after which control does not continue. */
  leave(statement) {
    const { operands } = this;
    this.emit(statement);
    operands.popMany(operands.values.length - operands.floor);
  }

  /** @type {(targets: number[], fallback: number) => void} */
  branchTable(targets, fallback) {
    let code = `switch(${this.operands.pop().code}){`;
    targets.forEach((target, at) => {
      if (target !== fallback)
        code += `case ${at}:${target === targets[at + 1] ? "" : this.branch(this.outward(target))}`;
    });
    this.leave(`${code}default:${this.branch(this.outward(fallback))}}`);
  }

  /** Skips all code before the innermost block while `flag` is set. That block clears the flag. */
  skipToHere(/** @type {string} */ flag) {
    this.nest.forEach((block, depth) => {
      block.statements = [`if(!${flag}){${this.outliner.join(block.statements, depth)}}`];
      if (block.kind === "if") block.test = `${flag}?${block.firstArm === undefined}:${block.test}`;
    });
    this.emit(`${flag}=0;`);
  }
}
