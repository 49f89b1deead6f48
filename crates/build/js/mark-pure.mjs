// The builder runs this in Node, on the bundled official code. That builds all of MCP's schemas as it loads, and a
// bundler keeps the unused ones too, since it cannot tell that building one has no other effect. This tells it.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [file, acorn] = process.argv.slice(2);
/** @type {typeof import("../../../tests/node_modules/acorn/dist/acorn.js")} */
const { parse } = createRequire(import.meta.url)(acorn);

const source = readFileSync(file, "utf8");
let [marked, copied] = ["", 0];
for (const statement of parse(source, { ecmaVersion: "latest", sourceType: "module" }).body) {
  if (statement.type !== "VariableDeclaration") continue;
  for (const { init } of statement.declarations) {
    if (init?.type !== "CallExpression") continue;
    // The mark covers one call, and not those in its arguments.
    marked += `${source.slice(copied, init.start)}/* @__PURE__ */ (() => ${source.slice(init.start, init.end)})()`;
    copied = init.end;
  }
}
process.stdout.write(marked + source.slice(copied));
