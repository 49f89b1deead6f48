// Runs a WebAssembly module in a host that forbids WebAssembly. Functions start in the interpreter, and those that run
// long are translated to JavaScript. There is one instance at a time.

import { exported, imported } from "./boundary.js";
import { enclose, scope } from "./helpers.js";
import { interpreter } from "./interpreter.js";
import { createMemory } from "./memory.js";
import { readModule } from "./module.js";
import { take, words } from "./stack.js";
import { translate } from "./translator.js";

const [FUNCTION, TABLE, MEMORY] = [0, 1, 2];

/** The steps that take about as long as translating, and compiling, a function of `size` bytes. */
const translationCost = (/** @type {number} */ size) => 100_000 + 500 * size;

/**
 * @param {Uint8Array} wasm
 * @param {Imports} imports
 * @param {object} options
 * @param {(expression: string) => any} options.evaluate Gives nothing if the browser cannot compile the expression.
 * @param {(scope: object) => void} [options.translated] The value of `translateAll`'s expression, with which nothing is evaluated.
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
  /** @type {(routine: import("./module.js").Routine, loop?: number) => import("./values.js").Callable | undefined} */
  function compile(routine, loop) {
    const source = translate(module, routine, loop);
    const compiled = source && evaluate(enclose(`return ${source}`));
    if (compiled) return compiled(scope(functions, table));
    routine.patience = Infinity;
    return undefined;
  }
  const interpreted = interpreter(module, functions, table, {
    promote(routine) {
      const compiled = compile(routine);
      if (!compiled) return;
      functions[routine.index] = trace(compiled, routine);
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
  module.globals.forEach(({ value, high }, index) => words.set([value, high], 2 * index));
  if (translated) {
    const before = functions.slice();
    translated(scope(functions, table));
    for (const routine of module.routines) {
      routine.isScript ||= functions[routine.index] !== before[routine.index];
    }
  }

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
 * Translates ahead of time, into one expression, for a page that may not add scripts. Unless it `isComplete`, some
 * functions are left to the interpreter.
 * @param {Uint8Array} wasm
 */
export function translateAll(wasm) {
  const module = readModule(wasm);
  const assignments = [];
  let isComplete = true;
  for (const routine of module.routines.slice(module.imports.length)) {
    const source = translate(module, routine);
    // Without its brackets, a function is compiled only when it is called.
    if (source) assignments.push(`f[${routine.index}]=${source.slice(1, -1)};`);
    else isComplete = false;
  }
  return { expression: enclose(assignments.join("\n")), isComplete };
}
