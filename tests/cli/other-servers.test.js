// `dev` on servers that are not ours, and our widget on them.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { eventually } from "../support/chromium.js";
import { check, officialServer, startDev } from "../support/cli.js";
import { connect, listen, startDemo, temporaryFolder } from "../support/demo.js";
import { builtWidget, root, screenshot } from "../support/places.js";
import { openPreview } from "../support/preview.js";
import { python } from "../support/python.js";
import { newNodePath } from "../support/service-programs.js";

const OFFICIAL = { "basic-react": /\d{4}-\d\d-\d\dT/, "budget-allocator": /Marketing/, debug: /ontoolresult/ };

for (const [name, shown] of Object.entries(OFFICIAL)) {
  test(`the preview runs the widget of the official ${name} example`, async (t) => {
    const { page, widget, press, text } = await openPreview(
      t,
      (await startDev(["--", ...officialServer(name)])).origin,
    );
    await page.locator("#tool option").first().waitFor({ state: "attached" });
    await press("Run");
    await press("Allow");
    await eventually(() => widget.locator("body").innerText(), shown);
    assert.match(await text("audit")(), /model → .*: ok/);
    await page.screenshot({ path: screenshot(`preview-${name}`) });
  });
}

const EXAMPLES = {
  Python: [python, "examples/python/server.py"],
  TypeScript: [newNodePath(), "examples/typescript/server.ts"],
};

for (const [language, [runner, script]] of Object.entries(EXAMPLES)) {
  test(`the ${language} example lists its tools before its widget is built`, async () => {
    const client = await connect([runner, path.join(root, script), path.join(temporaryFolder(), "picker.html")], {});
    const { tools } = await client.listTools();
    await client.close();
    assert.deepEqual(
      tools.map(({ name }) => name),
      ["pick_contact", "search_contacts"],
    );
  });

  test(`the picker works when ${language} serves it`, async (t) => {
    const command = ["--", runner, path.join(root, script), builtWidget("contact-picker")];
    assert.deepEqual((await check(["--no-browser", ...command])).findings, []);
    const { page, widget, press, text } = await openPreview(t, (await startDev(command)).origin);
    await eventually(text("audit"), /model → pick_contact: ok/);
    await page.locator("[name=filter]").fill("sup");
    await press("Run");
    await eventually(text("fallback"), /^(?![^]*Sales)[^]*Support/);
    await eventually(() => widget.getByRole("combobox").inputValue().catch(String), "sup");
    await widget.getByRole("combobox").fill("sal");
    await widget.getByRole("option", { name: /Sales/ }).click();
    await eventually(text("events"), /I picked "Sales/);
    assert.match(await text("audit")(), /widget → search_contacts: ok/);
  });
}

test("on a Python server that has no tasks, a task shows progress, is really cancelled, and fails in plain words", async (t) => {
  const demo = await connect((await startDemo()).url);
  const { uri, ...entry } = (await demo.listResources()).resources.find(({ name }) => name === "ticket-board");
  const html = path.join(temporaryFolder(), "board.html");
  writeFileSync(html, (await demo.readResource({ uri })).contents[0].text);
  writeFileSync(html.replace(/html$/, "json"), JSON.stringify({ uri, ...entry }));
  const dev = await startDev(["--", python, path.join(root, "tests/fixtures/plain_server.py"), html]);
  const { widget } = await openPreview(t, dev.origin);
  const button = (name) => widget.getByRole("button", { name, exact: true });

  await button("Export").click();
  await eventually(async () => (await widget.getByRole("progressbar").getAttribute("aria-valuenow")) > 30, true);
  await button("Stop").click();
  await widget.getByRole("progressbar").waitFor({ state: "hidden" });
  // The server fails this call only if it has seen the first one cancelled.
  await button("Export").press("Enter");
  await widget.getByText("The disk is full.", { exact: true }).waitFor();
  await button("Export").press("Enter");
  await widget.getByText("7 tickets exported").waitFor();
});

test("a server at a URL is previewed, and no other page can reach it that way", async (t) => {
  const { origin, url } = await startDev(["--url", (await startDemo()).url]);
  await (await openPreview(t, origin)).widget.getByRole("option").first().waitFor();

  const status = (address, headers) =>
    new Promise((resolve) => request(address, { headers }, (response) => resolve(response.resume().statusCode)).end());
  for (const address of [url, `${origin}/dev/status`, `${origin}/dev/widget`, `${origin}/preview.json`]) {
    const attempts = [
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
      { host: "example.com" },
      { "sec-fetch-site": "same-site" },
    ];
    assert.deepEqual(await Promise.all(attempts.map((headers) => status(address, headers))), [403, 403, 403, 403]);
  }
  assert.equal((await fetch(origin)).headers.get("x-frame-options"), "DENY");
});

test("a widget cannot call a tool that is for the model alone, and a violation names its setting", async (t) => {
  const outside = await listen(() => assert.fail("the widget reached an undeclared origin"));
  const dev = await startDev(["--", process.execPath, path.join(root, "tests/fixtures/broken-server.js"), "access"], {
    env: { ...process.env, OUTSIDE: outside },
  });
  const { text, choose } = await openPreview(t, dev.origin);
  await eventually(text("audit"), /widget → model-only: not visible to the widget/);
  await choose("tool", "fetches");
  await eventually(text("problems"), new RegExp(`Blocked by connect-src[^]*Add "${outside}" to csp.connect-domains`));
});
