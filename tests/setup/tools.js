import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { isWindows, pythonFolder, pythonPrograms, root, toolFolder } from "../support/places.js";
import { outputOf, run } from "./process.js";
import { find, installFromConda, installSystemPackages } from "./system.js";

const PROGRAMS = { "wasm-pack": "0.14.0", geckodriver: "0.37.1" };

const hasVersion = (program, version) => outputOf(program, ["--version"]).includes(` ${version}`);

export function installTools() {
  if (!outputOf("rustup", ["target", "list", "--installed"]).includes("wasm32-unknown-unknown")) {
    run("rustup", ["target", "add", "wasm32-unknown-unknown"]);
  }
  const [, bindgenVersion] = /name = "wasm-bindgen"\r?\nversion = "(.+?)"/.exec(
    readFileSync(path.join(root, "Cargo.lock"), "utf8"),
  );
  installCrate("wasm-bindgen-cli", bindgenVersion, ["wasm-bindgen", "wasm-bindgen-test-runner"]);
  for (const [name, version] of Object.entries(PROGRAMS)) {
    if (hasVersion(name, version)) continue;
    // conda-forge's builds save minutes of compiling.
    if (find("micromamba")) installFromConda(name, version);
    else installCrate(name, version, [name], ["--locked"]);
  }
  installPython();
}

function installCrate(name, version, programs, moreFlags = []) {
  if (programs.every((program) => hasVersion(program, version))) return;
  // Without optimisation they compile in a third of the time, and run fast enough.
  const flags = ["--quiet", "--debug", "--force", "--root", toolFolder, "--version", version, ...moreFlags];
  run("cargo", ["install", name, ...flags, ...programs.flatMap((program) => ["--bin", program])], {
    CARGO_PROFILE_DEV_DEBUG: "false",
  });
}

function installPython() {
  const python = isWindows ? "python" : "python3";
  if (!existsSync(path.join(pythonPrograms, isWindows ? "pip.exe" : "pip"))) {
    if (!outputOf(python, ["-m", "ensurepip", "--version"])) {
      installSystemPackages(["python3-venv"], "The tests need Python 3.10 or later. Install it on PATH and try again.");
    }
    run(python, ["-m", "venv", pythonFolder]);
  }
  run(path.join(pythonPrograms, "pip"), [
    "install",
    "--quiet",
    "--disable-pip-version-check",
    "-r",
    "tests/requirements.txt",
  ]);
}
