import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { isWindows, pythonFolder, pythonPrograms, root, testRunnerFolder, toolFolder } from "../support/places.js";
import { outputOf, run, runInBackground } from "./process.js";
import { find, installFromConda, installSystemPackages } from "./system.js";

const PROGRAMS = { "wasm-pack": "0.14.0", geckodriver: "0.37.1" };

const hasVersion = (program, version) => outputOf(program, ["--version"]).replace(" v", " ").includes(` ${version}`);

export function installTools() {
  installRustTarget("wasm32-unknown-unknown");
  for (const [name, version] of Object.entries(PROGRAMS)) installProgram(name, version);
  installPython();
}

/** @param {string} target */
export function installRustTarget(target) {
  const installed = outputOf("rustup", ["target", "list", "--installed"]).split(/\s+/);
  if (!installed.includes(target)) run("rustup", ["target", "add", target]);
}

export const installMdBook = () => installProgram("mdbook", "0.5.2");

/**
 * @param {string} name
 * @param {string} version
 */
function installProgram(name, version) {
  if (hasVersion(name, version)) return;
  // conda-forge's builds save minutes of compiling. On Windows its packages have another layout, with no single `bin`.
  if (!isWindows && find("micromamba")) installFromConda(name, version);
  else run("cargo", [...installArguments(name, version, toolFolder), "--locked", "--bin", name]);
}

export async function installTestRunner() {
  const lockfile = readFileSync(path.join(root, "Cargo.lock"), "utf8");
  const [, version] = /name = "wasm-bindgen"\r?\nversion = "(.+?)"/.exec(lockfile);
  const programs = ["wasm-bindgen", "wasm-bindgen-test-runner"];
  if (programs.every((program) => hasVersion(path.join(testRunnerFolder, "bin", program), version))) return;
  // Without optimization, these crates take 20 s to read each test binary.
  const optimized = ["walrus", "wasmparser", "wasm-bindgen-cli-support"].map(
    (name) => `--config=profile.dev.package.${name}.opt-level=1`,
  );
  const flags = [...optimized, ...programs.map((program) => `--bin=${program}`)];
  await runInBackground("cargo", [...installArguments("wasm-bindgen-cli", version, testRunnerFolder), ...flags]);
}

/** Without optimisation a program compiles in a third of the time. */
function installArguments(name, version, folder) {
  const profile = ["debug=false", "debug-assertions=false", "overflow-checks=false"].map(
    (setting) => `--config=profile.dev.${setting}`,
  );
  return ["install", name, "--quiet", "--debug", "--force", "--root", folder, "--version", version, ...profile];
}

function installPython() {
  const python = isWindows ? "python" : "python3";
  if (!existsSync(path.join(pythonPrograms, isWindows ? "pip.exe" : "pip"))) {
    if (!outputOf(python, ["-m", "ensurepip", "--version"])) {
      installSystemPackages(["python3-venv"], "The tests need Python 3.11 or later. Install it on PATH and try again.");
    }
    run(python, ["-m", "venv", pythonFolder]);
  }
  run(path.join(pythonPrograms, "pip"), [
    "install",
    "--quiet",
    "--disable-pip-version-check",
    "-r",
    "tests/requirements.txt",
    // Editable, so that a change to the package needs no new installation.
    "--editable",
    "python",
  ]);
}
