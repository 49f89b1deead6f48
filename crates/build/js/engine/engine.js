// Runs a WebAssembly module in a host that forbids WebAssembly. Functions start in the interpreter, and those that run
// long are translated to JavaScript. There is one instance at a time.

import { exported, imported } from "./boundary.js";
import { enclose, scope } from "./helpers.js";
import { interpreter } from "./interpreter.js";
import { createMemory } from "./memory.js";
import { readModule } from "./module.js";
import { put, take } from "./stack.js";
import { translate } from "./translator.js";

const [FUNCTION, TABLE, MEMORY] = [0, 1, 2];

/** The steps that take about as long as translating, and compiling, a function of `size` bytes. */
const translationCost = (/** @type {number} */ size) => 100_000 + 500 * size;

/**
 * @param {Uint8Array} wasm
 * @param {Imports} imports
 * @param {object} options
 * @param {(expression: string) => any} options.evaluate
 * @param {(scope: object) => void} [options.translated] The value of `translateAll`, with which nothing is evaluated.
 * @param {(size: number) => number} [options.patience]
 * @param {import("./interpreter.js").Trace} [options.trace]
 * @returns {Record<string, any>} Its exports.
 */
export function instantiate(
  wasm,
  imports,
  { evaluate, translated, patience = translationCost, trace = (work) => work },
) {
  const module = readModule(wasm);
  /** @type {number[]} */
  const table = [];
  for (const { at, indices } of module.elements) indices.forEach((index, next) => (table[at + next] = index));

  /** @type {import("./values.js").Callable[]} */
  const functions = [];
  /** @type {(routine: import("./module.js").Routine, loop?: number) => import("./values.js").Callable} */
  const compile = (routine, loop) =>
    evaluate(enclose(`return ${translate(module, routine, loop)}`))(scope(functions, table));
  const interpreted = interpreter(module, functions, table, {
    promote(routine) {
      functions[routine.index] = trace(compile(routine), routine);
      routine.isScript = true;
    },
    resumeAt: compile,
    trace,
  });
  for (const routine of module.routines) {
    routine.patience = patience(routine.size);
    functions.push(interpreted(routine));
  }
  for (const { module: from, name, routine } of module.imports) {
    functions[routine.index] = imported(imports[from][name], routine);
    routine.isScript = true;
  }
  const [pages = 0, limit] = module.memories[0] ?? [];
  const memory = createMemory(pages, limit);
  const bytes = new Uint8Array(memory.buffer);
  for (const segment of module.data) bytes.set(segment.bytes, segment.at);
  module.globals.forEach(({ type, value, high }, index) => put(2 * index, type, value, high));
  translated?.(scope(functions, table));

  const exportOf = (/** @type {number} */ index) =>
    exported((...halves) => functions[index](...halves), module.routines[index]);
  // The only globals that Rust exports are addresses, which do not change.
  /** @type {Record<string, any>} */
  const exports = {};
  for (const { name, kind, index } of module.exports) {
    if (kind === FUNCTION) exports[name] = exportOf(index);
    else if (kind === TABLE) exports[name] = { get: (/** @type {number} */ at) => exportOf(table[at]) };
    else if (kind === MEMORY) exports[name] = memory;
    else exports[name] = { value: take(2 * index, module.globals[index].type) };
  }
  return exports;
}

/**
 * Translates every function ahead of time, into one expression, for a page that may not add scripts.
 * @param {Uint8Array} wasm
 */
export function translateAll(wasm) {
  const module = readModule(wasm);
  // Without its brackets, a function is compiled only when it is called.
  const assignments = module.routines
    .slice(module.imports.length)
    .map((routine) => `f[${routine.index}]=${translate(module, routine).slice(1, -1)};`);
  return enclose(assignments.join("\n"));
}
