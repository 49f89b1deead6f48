// Runs Tailwind: node tailwind.mjs MODULES ENTRY SOURCES OUTPUT. Prints the files that it read, as JSON.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const [modules, entry, sourceFolder, output] = process.argv.slice(2);
const installed = createRequire(path.join(modules, "index.js"));
const { compile } = installed("@tailwindcss/node");
const { Scanner } = installed("@tailwindcss/oxide");

/**
 * The entry has all of Tailwind already, so an author's `@import "tailwindcss"` adds nothing.
 * @param {string} id
 */
async function resolveOwn(id) {
  if (id === "tailwindcss") return path.join(path.dirname(entry), "empty.css");
  return id.startsWith("tailwindcss/") ? installed.resolve(id) : undefined;
}

try {
  /** @type {string[]} */
  const inputs = [];
  const compiler = await compile(readFileSync(entry, "utf8"), {
    base: path.dirname(entry),
    shouldRewriteUrls: true,
    customCssResolver: resolveOwn,
    onDependency: (/** @type {string} */ file) => inputs.push(file),
  });
  const scanner = new Scanner({
    sources: [{ base: sourceFolder, pattern: "**/*.{rs,js,mjs,html}", negated: false }, ...compiler.sources],
  });
  writeFileSync(output, compiler.build(scanner.scan()));
  console.log(JSON.stringify([...inputs, ...scanner.files]));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
