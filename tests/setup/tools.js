import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { isWindows, pythonFolder, pythonPrograms, root, toolFolder } from "../support/places.js";
import { outputOf, run } from "./process.js";
import { installSystemPackages } from "./system.js";

export function installTools() {
  if (!outputOf("rustup", ["target", "list", "--installed"]).includes("wasm32-unknown-unknown")) {
    run("rustup", ["target", "add", "wasm32-unknown-unknown"]);
  }
  const [, bindgenVersion] = /name = "wasm-bindgen"\r?\nversion = "(.+?)"/.exec(readFileSync(path.join(root, "Cargo.lock"), "utf8"));
  installCrate("wasm-bindgen-cli", bindgenVersion, ["wasm-bindgen", "wasm-bindgen-test-runner"]);
  installCrate("wasm-pack", "0.15.1", ["wasm-pack"]);
  installCrate("geckodriver", "0.37.1", ["geckodriver"]);
  installPython();
}

function installCrate(name, version, programs) {
  if (programs.every((program) => outputOf(program, ["--version"]).includes(` ${version}`))) return;
  // Without optimisation they compile in a third of the time, and run fast enough.
  const flags = ["--quiet", "--debug", "--force", "--root", toolFolder, "--version", version];
  run("cargo", ["install", name, ...flags, ...programs.flatMap((program) => ["--bin", program])], { CARGO_PROFILE_DEV_DEBUG: "false" });
}

function installPython() {
  const python = isWindows ? "python" : "python3";
  if (!existsSync(path.join(pythonPrograms, isWindows ? "pip.exe" : "pip"))) {
    if (!outputOf(python, ["-m", "ensurepip", "--version"])) {
      installSystemPackages(["python3-venv"], "The tests need Python 3.10 or later. Install it on PATH and try again.");
    }
    run(python, ["-m", "venv", pythonFolder]);
  }
  run(path.join(pythonPrograms, "pip"), ["install", "--quiet", "--disable-pip-version-check", "-r", "tests/requirements.txt"]);
}
