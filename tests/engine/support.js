// Runs a module on WebAssembly, and on each tier of the JavaScript engine.

import { runInThisContext } from "node:vm";
import binaryen from "binaryen";
import { instantiate, translateAll } from "../../crates/build/js/engine/engine.js";

const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SignExt } = binaryen.Features;
const FEATURES = BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | SignExt;

export function assemble(text, prepare = () => {}) {
  const module = binaryen.parseText(text);
  module.setFeatures(FEATURES);
  prepare(module);
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}

const evaluate = (source) => runInThisContext(source);

function refuse() {
  throw new Error("this tier may not add scripts");
}

export const reference = (bytes, imports) => new WebAssembly.Instance(new WebAssembly.Module(bytes), imports).exports;

/**
 * The ways to run a module on the JavaScript engine. With a threshold of 1, the interpreter switches to translated code
 * at the first loop. With 60, it switches a few iterations later.
 */
export const TIERS = {
  interpreted: (bytes, imports) => instantiate(bytes, imports, { evaluate: refuse, threshold: () => 2 ** 30 }),
  translated: (bytes, imports) => instantiate(bytes, imports, { evaluate, warmUp: 0, threshold: () => 0 }),
  "taken over at once": (bytes, imports) => instantiate(bytes, imports, { evaluate, warmUp: 0, threshold: () => 1 }),
  "taken over later": (bytes, imports) => instantiate(bytes, imports, { evaluate, warmUp: 0, threshold: () => 60 }),
  "in a browser that compiles nothing": (bytes, imports) =>
    instantiate(bytes, imports, { evaluate: () => undefined, warmUp: 0, threshold: () => 1 }),
  "ahead of time": (bytes, imports) =>
    instantiate(bytes, imports, { evaluate: refuse, translated: evaluate(translateAll(bytes).expression) }),
};

/**
 * Returns the call's result, or "trap". The engine relies on `DataView` to throw for an out-of-bounds address, so that
 * error counts as a trap too.
 */
export function outcome(call) {
  try {
    return call();
  } catch (error) {
    if (error.name === "RuntimeError" || /outside the bounds/.test(error.message)) return "trap";
    throw error;
  }
}
