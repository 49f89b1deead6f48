// The names by which translated code reaches the engine and other functions. Functions are called by name, and the
// calls of the two tiers are kept apart, because a browser inlines only a call that has always had one target.

import { divideSigned, divideUnsigned } from "../division.js";
import { watchView } from "../memory.js";
import { OPERATIONS } from "../operations.js";
import { put, resumedFrame, take, words } from "../stack.js";
import { I64, registers, trap } from "../values.js";

/**
 * @typedef {import("../values.js").Callable} Callable
 * @typedef {import("../module.js").Func} Func
 */

/** @type {Callable} A call that has never run tells the browser that the other branch is the only one. */
export const unlikely = (value) => value;

const implementations = OPERATIONS.flatMap(({ implementation }) => implementation ?? []);
const helpers = [...new Set([trap, put, take, unlikely, divideSigned, divideUnsigned, ...implementations])];

/** @type {(helper: Callable, ...operands: (string | number | boolean)[]) => string} */
export const call = (helper, ...operands) => `_${helpers.indexOf(helper)}(${operands})`;

const bits = new Int32Array(2);
const shared = {
  words,
  resumedFrame,
  registers,
  helpers,
  watchView,
  bits,
  asF32: new Float32Array(bits.buffer),
  asF64: new Float64Array(bits.buffer),
  intArguments: new Int32Array(4096),
  floatArguments: Array(4096).fill(0.5),
};

/**
 * @param {Callable[]} functions
 * @param {(Callable | undefined)[]} compiled The functions that have been translated.
 * @param {number[]} table
 */
export const scope = (functions, compiled, table) => ({ ...shared, functions, compiled, table });

/**
 * Declares the name by which a function is called. A browser inlines a call only if it has always had the same target,
 * so one that may yet be translated is reached through two calls, one for each tier.
 * @type {(callee: Func, isFinal: boolean) => string}
 */
export function declare({ index, params }, isFinal) {
  if (isFinal) return `var f${index}=functions[${index}];`;
  const halves = params.flatMap((type, at) => (type === I64 ? [`a${at}`, `b${at}`] : `a${at}`));
  return `function f${index}(${halves}){var f=compiled[${index}];return f?f(${halves}):functions[${index}](${halves})}`;
}

/**
 * Makes `statements` the body of a function that takes what `scope` returns.
 * @param {string} statements
 */
export function enclose(statements) {
  const used = [...new Set(statements.match(/\b_\d+/g))].map((name) => `,${name}=helpers[${name.slice(1)}]`);
  const names = `var {${Object.keys(shared)},functions,compiled,table}=scope${used.join("")},memory;`;
  return `(function(scope){"use strict";${names}watchView(view=>memory=view);${statements}})`;
}
