import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { temporaryFolder } from "./demo.js";

/** Applies `patch` with `git apply` to a file `name` that contains `text`, and returns the patched text. */
export function gitApply(patch, name, text) {
  const cwd = temporaryFolder();
  writeFileSync(path.join(cwd, name), text);
  execFileSync("git", ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"], { cwd, input: patch });
  return readFileSync(path.join(cwd, name), "utf8");
}
