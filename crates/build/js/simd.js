// Chooses between the two builds of a widget with `simd = true`, and leaves only one of them in the page.

import { part } from "./unpack.js";

/** A module with one function, whose local variable is a 128-bit vector. */
const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

function allowsSimd() {
  try {
    return Boolean(new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(PROBE))));
  } catch {
    return false;
  }
}

const { start } = McpWidget;
McpWidget.start = (engine) => {
  const isSimd = allowsSimd();
  for (const name of ["glue", "module"]) {
    part(isSimd ? name : `simd-${name}`)?.remove();
    part(`simd-${name}`)?.setAttribute("id", `mcp-widget-${name}`);
  }
  start(isSimd ? "wasm" : engine);
};
