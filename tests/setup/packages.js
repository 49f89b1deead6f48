import { statSync } from "node:fs";
import path from "node:path";
import { root } from "../support/places.js";
import { run } from "./process.js";

const changedAt = (...parts) => statSync(path.join(...parts), { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function installPackages(folders = ["tests", "www", "examples/typescript"]) {
  for (const folder of folders.map((name) => path.join(root, name))) {
    if (changedAt(folder, "node_modules", ".package-lock.json") < changedAt(folder, "package-lock.json"))
      run("npm", ["ci"], {}, folder);
  }
}
