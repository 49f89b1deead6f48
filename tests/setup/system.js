import which from "which";
import { fail, run } from "./process.js";

export const find = (...names) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** Installs Debian packages. Elsewhere it stops with `advice`. */
export function installSystemPackages(packages, advice) {
  if (!find("apt-get")) fail(advice);
  const asRoot = process.getuid?.() === 0 ? [] : ["sudo"];
  for (const args of [["update"], ["install", "--yes", "--no-install-recommends", ...packages]]) {
    const [program, ...rest] = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
    run(program, rest);
  }
}
