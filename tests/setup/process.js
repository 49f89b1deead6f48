import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { isWindows, root, toolFolder } from "../support/places.js";

process.env.PATH = [
  ...["wasm-bindgen", "", "wasm-pack", "geckodriver", "mdbook"].map((folder) => path.join(toolFolder, folder, "bin")),
  process.env.PATH,
].join(path.delimiter);

/** Runs a program in the repository's root, and ends this one if it fails. */
export function run(program, args, env = {}, cwd = root) {
  console.log(`\n$ ${[program, ...args].join(" ")}`);
  const shell = isWindows && program === "npm";
  const { status, error } = spawnSync(program, args, { cwd, shell, stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0)
    fail(error ? `Could not run ${program}: ${error.message}. Install it and try again.` : `${program} failed.`);
}

/** Like `run`, but does not block this process while the program runs. */
export async function runInBackground(program, args) {
  console.log(`\n$ ${[program, ...args].join(" ")}`);
  const [status] = await once(spawn(program, args, { cwd: root, stdio: "inherit" }), "exit");
  if (status !== 0) fail(`${program} failed.`);
}

/** What a program prints, or nothing if it is missing or fails. */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout : "";
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
