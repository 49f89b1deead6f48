// Installs what compiles C for WebAssembly: the Parquet viewer and the manual's recipe need it.

import { existsSync } from "node:fs";
import { find, installSystemPackages } from "./system.js";

export function installCCompiler() {
  const missing = [
    ...(find("clang") ? [] : ["clang"]),
    ...(find("llvm-ar") ? [] : ["llvm"]),
    ...(existsSync("/usr/include/wasm32-wasi") ? [] : ["wasi-libc"]),
  ];
  if (missing.length > 0)
    installSystemPackages(missing, `The tests need ${missing.join(" and ")}, as docs/crates.md says.`);
}
