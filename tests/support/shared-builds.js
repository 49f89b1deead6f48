// Lets a project outside the repository reuse what the repository has compiled. Cargo reuses a dependency only if its
// version, its profile and the features of all its transitive dependencies are the same.

import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { metadata, root, targetFolder } from "./places.js";
import { WASM_PACKAGES } from "./wasm.js";

function writeIfChanged(file, text) {
  mkdirSync(path.dirname(file), { recursive: true });
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}

/**
 * Writes an empty crate that enables every dependency feature that `members` use. Returns the Cargo.toml line that
 * depends on this crate.
 */
function featureCrate(name, members, more = "") {
  const wanted = new Map();
  for (const member of members) {
    const switched = Object.values(member.features).flatMap((values) => values.map((value) => value.split(/\??\//)));
    for (const dependency of member.dependencies.filter(({ source, kind }) => source && kind !== "build")) {
      const entry = wanted.get(dependency.name) ?? { version: dependency.req, features: [] };
      entry.features.push(
        ...dependency.features,
        ...switched.filter(([of]) => of === dependency.name).map(([, feature]) => feature),
      );
      entry.hasDefaults ||= dependency.uses_default_features;
      wanted.set(dependency.name, entry);
    }
  }
  const lines = [...wanted].map(([dependency, { version, features, hasDefaults }]) => {
    return `${dependency} = { version = "${version}", default-features = ${hasDefaults}, features = ${JSON.stringify(features)} }`;
  });
  const folder = path.join(targetFolder(), "test-features", name);
  writeIfChanged(path.join(folder, "src/lib.rs"), "");
  writeIfChanged(
    path.join(folder, "Cargo.toml"),
    `[package]\nname = "${name}"\nedition = "2024"\n\n[dependencies]\n${lines.join("\n")}\n${more}`,
  );
  return `${name} = { path = ${JSON.stringify(folder)} }`;
}

function addDependency(manifest, table, line) {
  writeFileSync(
    manifest,
    readFileSync(manifest, "utf8").replace(`[${table}]\n`, () => `[${table}]\n${line}\n`),
  );
}

/**
 * Copies the repository's Cargo.lock into `folder`. This also keeps the project on the wasm-bindgen version of the
 * installed test runner.
 */
export function shareVersions(folder) {
  cpSync(path.join(root, "Cargo.lock"), path.join(folder, "Cargo.lock"));
}

export function shareBuilds(folder) {
  shareVersions(folder);
  const manifest = readFileSync(path.join(root, "Cargo.toml"), "utf8");
  mkdirSync(path.join(folder, ".cargo"), { recursive: true });
  appendFileSync(path.join(folder, ".cargo/config.toml"), manifest.slice(manifest.indexOf("[profile.")));

  const { packages } = metadata();
  const builder = `\n[build-dependencies]\nmcp-widget-build = { path = ${JSON.stringify(path.join(root, "crates/build"))} }\n`;
  addDependency(path.join(folder, "Cargo.toml"), "dependencies", featureCrate("native-features", packages, builder));
}

export function shareWasmTests(widgetFolder) {
  const members = metadata().packages.filter(({ name }) => WASM_PACKAGES.includes(name));
  addDependency(path.join(widgetFolder, "Cargo.toml"), "dev-dependencies", featureCrate("wasm-features", members));
}
