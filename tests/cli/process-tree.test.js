// No server outlives the command that started it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually } from "../support/chromium.js";
import { check, startDev } from "../support/cli.js";
import { temporaryFolder } from "../support/demo.js";
import { root } from "../support/places.js";
import { openPreview } from "../support/preview.js";

const COMMAND = ["--", process.execPath, path.join(root, "tests/fixtures/wrapped-server.js"), "wrapper"];

/** A process that has ended is listed, as a zombie, until it is collected. */
const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);

function servers() {
  const log = path.join(temporaryFolder(), "pids");
  writeFileSync(log, "");
  const started = () => readFileSync(log, "utf8").split("\n").filter(Boolean);
  return { env: { ...process.env, PID_LOG: log }, started, running: () => started().filter(isRunning) };
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  test(`a reload ends the server behind a wrapper, and so does ${signal} to \`dev\``, async (t) => {
    const { env, started, running } = servers();
    const dev = await startDev(COMMAND, { env });
    const { page } = await openPreview(t, dev.origin);
    const connected = () => page.locator("#tool option").first().waitFor({ state: "attached" });
    await connected();
    const first = started().at(-1);
    assert.ok(isRunning(first));

    await page.reload();
    await connected();
    assert.notEqual(started().at(-1), first);
    await eventually(running, [started().at(-1)]);
    await dev.stop(signal);
    await eventually(running, []);
  });
}

test("tabs share one server, which lasts until the last of them is closed", async (t) => {
  const { env, running } = servers();
  const dev = await startDev(COMMAND, { env });
  const first = await openPreview(t, dev.origin);
  await eventually(first.text("audit"), /: ok/);
  const before = running();
  const second = await openPreview(t, dev.origin);
  await eventually(second.text("audit"), /: ok/);
  await first.page.close();
  await second.press("Run");
  await eventually(second.text("audit"), /: ok[^]*: ok/);
  assert.deepEqual([running(), before.length], [before, 1]);
  await second.page.close();
  await eventually(running, []);
});

test("`check` leaves none either", async () => {
  const { env, started, running } = servers();
  await check(["--no-browser", ...COMMAND], { env });
  assert.ok(started().length > 0);
  await eventually(running, []);
});
