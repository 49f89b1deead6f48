// The builder runs this in Node: runs the script that its first argument names, with the rest as arguments. wasm-opt
// recurses once for each level of an expression, and only a worker's stack can be made larger on every system.

import { Worker } from "node:worker_threads";

const [script, ...argv] = process.argv.slice(2);
const worker = new Worker(script, { argv, resourceLimits: { stackSizeMb: 256 } });
// Left to Node, an error is printed with its line of source, which is all of a minified program.
worker.on("error", (error) => console.error(String(error)));
worker.on("exit", (code) => (process.exitCode = code));
