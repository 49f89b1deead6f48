import path from "node:path";
import which from "which";
import { toolFolder } from "../support/places.js";
import { fail, run } from "./process.js";

export const find = (...names) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** Installs Debian packages. On a system without apt-get, it prints `advice` and exits. */
export function installSystemPackages(packages, advice) {
  if (!find("apt-get")) fail(advice);
  const asRoot = process.getuid?.() === 0 ? [] : ["sudo"];
  for (const args of [["update"], ["install", "--yes", "--no-install-recommends", ...packages]]) {
    const [program, ...rest] = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
    run(program, rest);
  }
}

/** Installs a conda-forge package into a folder of its own. */
export function installFromConda(name, version) {
  run("micromamba", [
    "create",
    "--quiet",
    "--yes",
    "--prefix",
    path.join(toolFolder, name),
    "--channel",
    "conda-forge",
    `${name}=${version}`,
  ]);
}
