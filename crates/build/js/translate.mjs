// The builder runs this in Node: prints the translation of the module that its argument names, as JSON.

import { readFileSync } from "node:fs";
import { translateAll } from "./engine/engine.js";

process.stdout.write(JSON.stringify(translateAll(new Uint8Array(readFileSync(process.argv[2])))));
