// The JavaScript engine of a draft. It keeps its own call stack, since the browser's shows only the interpreter.

import { instantiate } from "./engine/engine.js";
import { Reader } from "./engine/reader.js";

const HEADER_BYTES = 8;
const CUSTOM_SECTION = 0;
const FUNCTION_NAMES = 1;

/** @type {number[]} The index of each function that is running. */
const calls = [];

/** @type {import("./engine/interpreter.js").Trace} */
function trace(work, func) {
  /** @param {any[]} values */
  function traced(...values) {
    calls.push((func ?? values[0]).index);
    try {
      return work(...values);
    } finally {
      calls.pop();
    }
  }
  return /** @type {typeof work} */ (traced);
}

/** @param {Uint8Array} wasm */
function readFunctionNames(wasm) {
  const reader = new Reader(wasm);
  const decoder = new TextDecoder();
  const text = () => decoder.decode(reader.take(reader.unsigned()));
  for (reader.at = HEADER_BYTES; reader.at < wasm.length;) {
    const id = reader.byte();
    const size = reader.unsigned();
    const end = reader.at + size;
    if (id === CUSTOM_SECTION && text() === "name") {
      while (reader.at < end) {
        const kind = reader.byte();
        const length = reader.unsigned();
        if (kind === FUNCTION_NAMES) return new Map(reader.list(() => [reader.unsigned(), text()]));
        reader.at += length;
      }
    }
    reader.at = end;
  }
  return new Map();
}

McpWidget.instantiate = (wasm, imports, options) => {
  McpWidget.callStack = () => {
    const names = readFunctionNames(wasm);
    return calls.toReversed().map((index) => names.get(index) ?? `function ${index}`);
  };
  return instantiate(wasm, imports, { ...options, trace });
};
