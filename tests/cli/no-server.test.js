// `new --no-server`, and the steps of the README that it writes.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { check, cli } from "../support/cli.js";
import { temporaryFolder } from "../support/demo.js";
import { targetFolder } from "../support/places.js";
import { succeeds } from "../support/project.js";
import { python } from "../support/python.js";
import { shareVersions } from "../support/shared-builds.js";
import { SLOW } from "../support/slow.js";

const cwd = path.join(temporaryFolder(), "Mon café");
const options = { cwd, env: { CARGO_TARGET_DIR: targetFolder() } };
const server = ["--", python, "server.py"];
const file = (name) => path.join(cwd, name);

test("its contract is that of the README's server, which starts before the widget is built", async () => {
  succeeds(await cli(["new", cwd, "--no-server"]));
  assert.ok(!existsSync(file("src")));
  const [, script] = /```python\n([^]*?) {3}```/.exec(readFileSync(file("README.md"), "utf8"));
  writeFileSync(file("server.py"), script.replaceAll(/^ {3}/gm, ""));
  const contract = (...flags) => cli(["contract", "--out", "contract/src/lib.rs", ...flags, ...server], options);
  succeeds(await contract("--check"));

  writeFileSync(file("server.py"), readFileSync(file("server.py"), "utf8").replace("Show a greeting.", "Greet."));
  succeeds(await contract());
  assert.match(readFileSync(file("contract/src/lib.rs"), "utf8"), /DESCRIPTION: &str = "Greet."/);
});

test("its widget builds, and that server serves it with no finding", SLOW, async () => {
  shareVersions(cwd);
  succeeds(await cli(["build", "--out", "dist/widget.html"], options));
  assert.deepEqual((await check(["--profile", "minimal", ...server], options)).findings, []);
});
