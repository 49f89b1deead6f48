// Runs a WebAssembly module in a host that forbids WebAssembly. Functions start in the interpreter. One that has run
// about as long as translating it takes, or that recurses deeply, is translated to JavaScript. There is one instance at
// a time.
//
// The engine differs from a browser's WebAssembly in these ways:
// - Memory ends at 2 GiB. The buffer grows ahead of need, so an address past the memory's size may not trap. Neither
//   may a load whose value is not used.
// - The type of an indirect call is not checked, which safe Rust cannot observe.
// - Arithmetic always produces the canonical NaN, as the specification allows. A processor's NaN may have another sign
//   or payload.

import { exported, imported } from "./boundary.js";
import { interpreter } from "./interpreter.js";
import { createMemory } from "./memory.js";
import { readModule } from "./module.js";
import { take, words } from "./stack.js";
import { declare, enclose, scope } from "./translator/linker.js";
import { translate } from "./translator/translator.js";

/** @typedef {import("./module.js").Func} Func */

const FUNCTION = 0;
const TABLE = 1;
const MEMORY = 2;

/** The number of interpreter steps that take about as long as translating and compiling `size` bytes. */
const translationCost = (/** @type {number} */ size) => 30_000 + 50 * size;

/** The extra cost of the first translation, while the translator itself is cold. Start-up code seldom repays it. */
const WARM_UP_COST = 300_000;

/**
 * @param {Uint8Array} wasm
 * @param {Imports} imports
 * @param {object} options
 * @param {(expression: string) => any} options.evaluate Returns nothing if the browser cannot compile the expression.
 * @param {(scope: object) => void} [options.translated] The value of `translateAll`'s ahead-of-time expression.
 * @param {(size: number) => number} [options.threshold] How many steps a function is interpreted for.
 * @param {number} [options.warmUp] How many extra steps apply until the first function is translated.
 * @param {import("./interpreter.js").Trace} [options.trace]
 * @returns {Record<string, any>} The module's exports.
 */
export function instantiate(
  wasm,
  imports,
  { evaluate, translated, threshold = translationCost, warmUp = WARM_UP_COST, trace },
) {
  const module = readModule(wasm);
  /** @type {number[]} */
  const table = [];
  for (const { at, indices } of module.elements) indices.forEach((index, next) => (table[at + next] = index));

  /** @type {import("./values.js").Callable[]} */
  const functions = [];
  const compiled = module.funcs.map(() => /** @type {import("./values.js").Callable | undefined} */ (undefined));
  const sharedScope = scope(functions, compiled, table);

  /** @type {import("./interpreter.js").Tiers["promote"]} */
  function promote(func, loop) {
    // A call that is inlined, or is made by name, would be missing from a trace.
    const name = trace ? "traced" : `f${func.index}`;
    const translation = translate(module, func, { name, loop, inlines: !trace });
    const others = [...(translation?.callees ?? [])].filter(({ index }) => `f${index}` !== name);
    const declarations = others.map((callee) => declare(callee, callee.isScript)).join("");
    const link = translation && evaluate(enclose(`${declarations}${translation.source}return ${name}`));
    if (!link) {
      func.budget = func.threshold = Infinity;
      return undefined;
    }
    const script = link(sharedScope);
    if (!func.isScript) functions[func.index] = compiled[func.index] = trace?.(script, func) ?? script;
    func.isScript = true;
    return script;
  }
  const interpreted = interpreter(module, functions, table, { promote, warmUp, trace: trace ?? ((work) => work) });
  for (const func of module.funcs) {
    func.budget = func.threshold = threshold(func.size);
    functions.push(interpreted(func));
  }
  for (const { module: from, name, func } of module.imports) {
    functions[func.index] = imported(imports[from][name], func);
    func.isScript = true;
  }
  const [pages = 0, limit] = module.memories[0] ?? [];
  const memory = createMemory(pages, limit);
  const bytes = new Uint8Array(memory.buffer);
  for (const segment of module.data) bytes.set(segment.bytes, segment.at);
  module.globals.forEach(({ value, high }, index) => words.set([value, high], 2 * index));
  if (translated) {
    const before = functions.slice();
    translated(sharedScope);
    for (const func of module.funcs) {
      func.isScript ||= functions[func.index] !== before[func.index];
    }
  }

  const exportOf = (/** @type {number} */ index) =>
    exported((...halves) => functions[index](...halves), module.funcs[index]);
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
 * Translates a module ahead of time into one expression, for a page that may not add scripts. If `isComplete` is false,
 * some functions are left to the interpreter.
 * @param {Uint8Array} wasm
 */
export function translateAll(wasm) {
  const module = readModule(wasm);
  const statements = [];
  let isComplete = true;
  for (const func of module.funcs) {
    const name = `f${func.index}`;
    const isImport = func.index < module.imports.length;
    const translation = !isImport && translate(module, func, { name, inlines: false });
    statements.push(translation ? `${translation.source}functions[${func.index}]=${name};` : declare(func, true));
    if (!translation && !isImport) isComplete = false;
  }
  return { expression: enclose(statements.join("\n")), isComplete };
}
