// The builder runs this in Node on the bundled official code, which builds all of MCP's schemas as it loads. This marks
// those calls as pure, so that the bundler can drop the unused schemas. It also removes the schemas' descriptions,
// which only a reader of a JSON Schema would see.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [file, acorn] = process.argv.slice(2);
/** @type {typeof import("../../../tests/node_modules/acorn/dist/acorn.js")} */
const { parse, tokenizer } = createRequire(import.meta.url)(acorn);

/**
 * Removes each `.describe("…")`. It goes by tokens, so that such text inside a string stays.
 * @param {string} code
 */
function withoutDescriptions(code) {
  const tokens = [...tokenizer(code, { ecmaVersion: "latest", sourceType: "module" })];
  let kept = "";
  let from = 0;
  tokens.forEach((token, at) => {
    if (token.type.label !== "." || code.slice(token.end, tokens[at + 2]?.end) !== "describe(") return;
    const argument = tokens.slice(at + 3, at + 7).map(({ type }) => type.label);
    const length = ["string )", "` template ` )"]
      .find((shape) => argument.join(" ").startsWith(shape))
      ?.split(" ").length;
    if (!length) return;
    kept += code.slice(from, token.start);
    from = tokens[at + 2 + length].end;
  });
  return kept + code.slice(from);
}

const source = withoutDescriptions(readFileSync(file, "utf8"));
let marked = "";
let copied = 0;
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
