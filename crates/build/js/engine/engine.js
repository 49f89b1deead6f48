import { adaptExports, adaptImports, getHigh, setHigh } from "./boundary.js";
import { instructions } from "./instructions.js";
import { memoryInstructions } from "./memory.js";

/**
 * Makes wasm2js's output behave as a WebAssembly instance does.
 * @param {(imports: object) => Record<string, any>} instantiate
 * @param {Record<"imports" | "exports", import("./boundary.js").Signatures>} signatures
 * @returns {(imports: Imports) => Record<string, any>}
 */
export const engine = (instantiate, signatures) => (imports) => {
  /** @type {Record<string, any>} */
  const exports = instantiate({
    w: adaptImports(imports.w, signatures.imports),
    env: { ...instructions, ...memoryInstructions(() => exports.memory), setTempRet0: setHigh, getTempRet0: getHigh },
  });
  return adaptExports(exports, signatures.exports);
};
