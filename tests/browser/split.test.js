// A split widget, which reads its code through the host.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, mountBare, mountOfficial, openPage, readBuilt } from "../support/chromium.js";
import { check, execute } from "../support/cli.js";
import { conventionServers } from "../support/conventions.js";
import { ERAS, connect, temporaryFolder } from "../support/demo.js";
import { builtWidget, root, screenshot } from "../support/places.js";
import { shows } from "../support/probe.js";
import { newNodePath } from "../support/service-programs.js";
import { heightOf } from "../support/widgets.js";

const URI = "ui://tests/probe";
const file = builtWidget("probe-split");
const html = readBuilt("probe-split");
const parts = JSON.parse(readFileSync(file.replace(/html$/, "parts.json"), "utf8"));
const result = { content: [], structuredContent: { answer: 42 } };
const serve = ({ uri }) => ({ contents: [{ uri, blob: parts[uri.split("?part=")[1]] }] });

async function open(t, readResource, mounting) {
  const page = await openPage(t);
  await page.exposeFunction("readResource", readResource);
  return { page, frame: await mountOfficial(page, { html, input: {}, result, ...mounting }) };
}

const SERVERS = {
  ...conventionServers(file, URI),
  TypeScript: [newNodePath(), path.join(root, "examples/typescript/server.ts"), file],
};

for (const [language, command] of Object.entries(SERVERS)) {
  test(`it starts on both engines from a server in ${language}, which refuses a part of another build`, async (t) => {
    const client = await connect(command, {});
    for (const [engine, scriptSources] of Object.entries(ENGINES)) {
      const { frame } = await open(t, (params) => client.readResource(params), { scriptSources });
      await shows(frame, "#state", /"answer":42/);
      assert.equal(await engineOf(frame), engine);
      assert.match(await frame.evaluate(() => McpWidget.assets["src/dot.svg"]), /^data:image\/svg/);
    }
    await assert.rejects(client.readResource({ uri: `${URI}?part=00` }), /newer version of this widget/);
  });
}

test("the page has none of the code, and `check` finds nothing in it, as a file or on a server", async () => {
  assert.ok(html.length < 150_000 && Object.keys(parts).length >= 3);
  const client = await connect(SERVERS.Rust, ERAS["2026-07-28"]);
  assert.equal((await client.listResources()).resources.length, 1);
  for (const subject of [[file], ["--", ...SERVERS.Rust]]) {
    const { errors, mountings } = await check(["--profile", "vscode", ...subject]);
    assert.deepEqual([errors, mountings[0].engine], [[], "js"]);
  }
  assert.deepEqual((await check(["--profile", "qwen-code", file])).found, ["warning split"]);
});

test("without its parts, a server does not start, and `check` says what is missing", async () => {
  const lone = path.join(temporaryFolder(), "lone.html");
  for (const extension of ["html", "json"])
    copyFileSync(file.replace(/html$/, extension), lone.replace(/html$/, extension));
  for (const [program, ...args] of Object.values(conventionServers(lone, URI)))
    assert.match((await execute(program, args)).stderr, /is split.*\.parts\.json/);
  assert.deepEqual((await check(["--no-browser", lone])).found, ["error unreadable"]);
});

test("the skeleton shows progress, and a result that comes meanwhile is kept", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  let reads = 0;
  const { page, frame } = await open(t, (params) => (reads++ === 0 ? held.then(() => serve(params)) : serve(params)));
  const count = Object.keys(parts).length;
  await eventually(() => frame.getByRole("progressbar").evaluate((bar) => bar.value), (count - 1) / count);
  assert.ok(await frame.locator("#mcp-widget-skeleton").isVisible());
  await page.screenshot({ path: screenshot("split-progress") });
  release();
  await shows(frame, "#state", /"answer":42/);
  assert.equal(await frame.locator("progress, #mcp-widget-skeleton").count(), 0);
});

test("a failure says why, and trying again reads only what is missing", async (t) => {
  const [troubled] = Object.keys(parts);
  const faults = [
    [() => Promise.reject(new Error("The <b>server</b> is away.")), /could not be read\..*The <b>server<\/b> is away/],
    [(uri) => ({ contents: [{ uri, blob: `AAAA${parts[troubled].slice(4)}` }] }), /damaged on its way/],
    [(uri) => ({ contents: [{ uri, text: html }] }), /does not serve the parts/],
  ];
  const reads = [];
  let attempt = 0;
  const { page, frame } = await open(t, (params) => {
    reads.push(params.uri);
    return params.uri.endsWith(troubled) && faults[attempt] ? faults[attempt][0](params.uri) : serve(params);
  });
  for (const [, message] of faults) {
    const alert = frame.getByRole("alert");
    await eventually(() => alert.innerText(), message);
    await eventually(() => heightOf(page), Math.ceil((await alert.boundingBox()).height));
    await page.screenshot({ path: screenshot("split-failure") });
    attempt++;
    await frame.getByRole("button", { name: "Try again" }).click();
  }
  await shows(frame, "#state", /"answer":42/);
  assert.equal(reads.length, Object.keys(parts).length + faults.length);
});

test("a host that listens late is greeted again, and one that forwards no reads is named", async (t) => {
  const page = await openPage(t);
  await page.evaluate(() => (host.isDeaf = true));
  const frame = await mountBare(page, { html });
  await frame.getByRole("progressbar").waitFor();
  await page.evaluate(() => {
    host.isDeaf = false;
    const error = { code: -32601, message: "Method not found" };
    addEventListener(
      "message",
      ({ data }) => data.method === "resources/read" && host.views[0].post({ id: data.id, error }),
    );
  });
  await eventually(() => frame.getByRole("alert").innerText(), /does not let widgets read from their server/);
  const methods = await page.evaluate(() => host.views[0].received.map(({ method }) => method));
  assert.ok(methods.includes("ui/notifications/initialized"));
  assert.ok(methods.indexOf("ui/notifications/initialized") < methods.indexOf("resources/read"));
});
