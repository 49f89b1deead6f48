// The files of the widget's crates do not import each other in a circle.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../support/places.js";

/** Gives each path of a `use` tree, such as `a::{b, c::d}`. */
function pathsOf(tree) {
  const group = /([\w:]*)\{([^{}]*)\}/.exec(tree);
  if (!group) return tree.split(",").filter(Boolean);
  const spread = group[2].split(",").filter(Boolean);
  return pathsOf(tree.replace(group[0], spread.map((item) => group[1] + item).join(",")));
}

/** Maps each module of a crate to the modules that define what it imports. A re-export is no import. */
function importsOf(crate) {
  const folder = path.join(root, "crates", crate, "src");
  const modules = new Map();
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".rs"))) {
    const name = ["crate", ...file.slice(0, -3).split(path.sep)].join("::").replace(/::(mod|lib)$/, "");
    const code = readFileSync(path.join(folder, file), "utf8").replace(
      /\/\/.*|#\[cfg\(test\)\]\s+mod tests \{[^]*/g,
      "",
    );
    const uses = [...code.matchAll(/^\s*(pub\S* )?use ([^;]+);/gm)].flatMap(([, isPublic, tree]) =>
      pathsOf(tree.replace(/ as \w+/g, "").replace(/\s/g, "")).map((item) => ({ isPublic, steps: item.split("::") })),
    );
    modules.set(name, { code, uses });
  }

  function resolve(from, [step, ...rest], depth = 0) {
    if (step === undefined || step === "*" || depth > 8) return from;
    const next = { crate: "crate", self: from, super: from.replace(/::\w+$/, "") }[step] ?? `${from}::${step}`;
    if (modules.has(next)) return resolve(next, rest, depth);
    const { code, uses } = modules.get(from);
    if (new RegExp(`\\b(struct|enum|trait|type|fn|const|mod|macro_rules!) ${step}\\b`).test(code)) return from;
    const exports = uses.filter(({ isPublic, steps }) => isPublic && [step, "*"].includes(steps.at(-1)));
    return exports.map(({ steps }) => resolve(from, [...steps.slice(0, -1), step], depth + 1)).find(Boolean);
  }

  const targetsOf = (name, { uses }) => uses.filter((it) => !it.isPublic).map(({ steps }) => resolve(name, steps));
  return new Map(
    [...modules].map(([name, module]) => [name, targetsOf(name, module).filter((to) => to && to !== name)]),
  );
}

function circlesIn(imports) {
  const circles = [];
  const done = new Set();
  function visit(name, trail) {
    if (trail.includes(name)) return void circles.push([...trail.slice(trail.indexOf(name)), name].join(" → "));
    if (done.has(name)) return;
    for (const next of new Set(imports.get(name))) visit(next, [...trail, name]);
    done.add(name);
  }
  for (const name of imports.keys()) visit(name, []);
  return circles;
}

for (const crate of ["data", "app", "leptos", "egui"]) {
  test(`no files of crates/${crate} import each other in a circle`, () => {
    const imports = importsOf(crate);
    assert.ok([...imports.values()].flat().length > imports.size / 2);
    assert.deepEqual(circlesIn(imports), []);
  });
}

test("each folder of crates/leptos uses only the layers before it", () => {
  const layers = [
    "reactive",
    "host",
    "view_state",
    "queries",
    "actions",
    "components",
    "tool_calls",
    "model_context",
    "documents",
  ];
  const layerOf = (name) => layers.indexOf(name.split("::")[1]);
  const upward = [...importsOf("leptos")].flatMap(([from, targets]) =>
    targets.filter((to) => layerOf(from) >= 0 && layerOf(to) > layerOf(from)).map((to) => `${from} → ${to}`),
  );
  assert.deepEqual(upward, []);
});
