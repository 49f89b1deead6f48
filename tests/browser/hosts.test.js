// The ways in which hosts mount a widget and talk to it, emulated. The tests of crates/app cover odd messages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, listen, mountBare, openPage, readBuilt } from "../support/chromium.js";
import { mountProbe, onEachBridge, openProbe, post, sent, shows, toolInput, toolResult } from "../support/probe.js";

const AWKWARD = "</script></SCRIPT<!--<script>$& 你好, café 👋";
const CALL = [toolInput({ a: 1 }), toolResult({ b: 2 })];
const SAME_ORIGIN = "allow-scripts allow-same-origin";

// Emulates VS Code, which replaces `window.parent` with a proxy. Message events have that proxy as their source only
// for listeners that are added with `addEventListener`.
const PROXIES = `<script>{
  const real = parent, listen = addEventListener;
  window.parent = new Proxy({}, { get: (_, key) => (key === "postMessage" ? (message) => real.postMessage(message, "*") : undefined) });
  const disguise = (event) => new Proxy(event, { get: (target, key) => (key === "source" && target.source === real ? parent : target[key]) });
  window.addEventListener = (type, handler, options) => listen(type, type === "message" ? (event) => handler(disguise(event)) : handler, options);
}</script>`;

async function assertTextIsIntact(frame) {
  await shows(frame, "#from-rust", AWKWARD);
  await shows(frame, "#from-js", AWKWARD);
  const rest = await frame.evaluate(() => [
    document.title,
    getComputedStyle(document.getElementById("from-css"), "::after").content,
  ]);
  assert.deepEqual(rest, ["</title></script>$& 你好, café 👋", '"</style></script><!--<script>$& 你好, café 👋"']);
  await eventually(() => frame.locator("#asset").evaluate((image) => image.naturalWidth), 7);
}

onEachBridge((html) => {
  for (const [engine, scriptSources] of Object.entries(ENGINES)) {
    test(`${engine}: input and result that are sent on load are shown, with no policy violation but the engine's check`, async (t) => {
      const watch =
        "<script>violations = []; addEventListener('securitypolicyviolation', (event) => violations.push(event.blockedURI))</script>";
      const { page, frame } = await openProbe(t, { html: watch + html, scriptSources, onLoad: CALL });
      await shows(frame, "#input", '{"a":1}');
      await shows(frame, "#state", /"structuredContent":{"b":2}/);
      await eventually(async () => (await sent(page, "ui/notifications/initialized")).length, 1);
      assert.equal(await engineOf(frame), engine);
      assert.deepEqual(await frame.evaluate(() => violations), engine === "js" ? ["wasm-eval"] : []);
    });

    test(`${engine}: a panic shows its message as text, in a frame of its height`, async (t) => {
      const { page, frame } = await openProbe(t, { html, scriptSources });
      await frame.locator("#panic").click();
      const alert = frame.getByRole("alert");
      assert.match(
        await alert.innerText(),
        /^This widget stopped: panicked at tests.fixtures.probe.src.lib.rs:\d+:\d+:\ntoo few clicks <b>$/,
      );
      const { height } = await alert.boundingBox();
      await eventually(
        async () => (await sent(page, "ui/notifications/size-changed")).at(-1).height,
        Math.ceil(height),
      );
      assert.ok(page.errors.splice(0).length > 0);
    });
  }

  const mountings = {
    "behind proxies, as in VS Code": { html: html.replace(/<head[^>]*>/, (head) => head + PROXIES) },
    "inside another document's body, as in the MCP Inspector": {
      html: `<html><head></head><body>${html}</body></html>`,
    },
    "written with document.write, as in Claude": { html, sandbox: SAME_ORIGIN, writes: true },
  };
  for (const [how, mounting] of Object.entries(mountings)) {
    test(`runs ${how}`, async (t) => {
      const { page, frame } = await openProbe(t, { ...mounting, onLoad: CALL });
      await shows(frame, "#state", /"b":2/);
      await post(page, toolResult({ b: 3 }));
      await shows(frame, "#state", /"b":3/);
      await eventually(async () => (await sent(page, "ui/notifications/size-changed")).length > 0, true);
    });
  }

  test("the file is ASCII, and awkward text in Rust, JavaScript, CSS and the title is intact", async (t) => {
    assert.equal(Buffer.byteLength(html), html.length);
    await assertTextIsIntact((await openProbe(t, { html })).frame);
  });

  test("only the parent's messages count", async (t) => {
    const { page, frame } = await openProbe(t, { html });
    const forged = { jsonrpc: "2.0", ...toolResult({ forged: true }) };
    const sibling = await mountBare(page, { html: "<p>Sibling</p>" });
    await sibling.getByText("Sibling").waitFor();
    await frame.evaluate(
      () =>
        void (
          (globalThis.arrived = 0),
          addEventListener("message", ({ source }) => (globalThis.arrived += source !== parent))
        ),
    );
    await sibling.evaluate((message) => parent[0].postMessage(message, "*"), forged);
    await frame.evaluate((message) => postMessage(message, "*"), forged);
    await eventually(() => frame.evaluate(() => globalThis.arrived), 2);
    await page.evaluate((message) => host.views[0].post(message), toolInput({ real: true }));
    await shows(frame, "#state", "Running");
  });

  test("without storage, view state lives in memory", async (t) => {
    const { frame } = await openProbe(t, { html, onLoad: CALL });
    await assert.rejects(frame.evaluate(() => localStorage));
    await frame.locator("#clicks").click();
    await frame.evaluate(() => dispatchEvent(new Event("pagehide")));
    await frame.locator("#clicks").click();
    await shows(frame, "#clicks", "2");
  });

  test("without `allow-forms`, a click and Enter each submit a form", async (t) => {
    const { frame } = await openProbe(t, { html, onLoad: CALL });
    await frame.getByLabel("Name").press("Enter");
    await shows(frame, "#clicks", "1");
    await frame.getByRole("button", { name: "Submit" }).click();
    await shows(frame, "#clicks", "2");
  });

  test("a remount without teardown gives the same view, and another call gives its own", async (t) => {
    const { page, frame } = await openProbe(t, { html, sandbox: SAME_ORIGIN, onLoad: CALL });
    await frame.locator("#clicks").click();
    await page.locator("iframe").evaluate((node) => node.remove());
    await shows(await mountProbe(page, { html, sandbox: SAME_ORIGIN, onLoad: CALL }), "#clicks", "1");
    const other = await mountProbe(page, { html, sandbox: SAME_ORIGIN, onLoad: [toolInput({ a: 2 }), CALL[1]] });
    await shows(other, "#state", /"b":2/);
    await shows(other, "#clicks", "0");
  });

  test("an older instance learns of a newer one, whichever is mounted first", async (t) => {
    const page = await openPage(t);
    const frames = [];
    for (const [topic, order] of [
      ["cart", 2],
      ["cart", 3],
      ["cart", 1],
      ["other", 0],
    ]) {
      frames.push(await mountProbe(page, { html, sandbox: SAME_ORIGIN }));
      await frames
        .at(-1)
        .evaluate((given) => void (globalThis.isSuperseded = probe.superseded(...given)), [topic, order]);
    }
    await eventually(
      () => Promise.all(frames.map((frame) => frame.evaluate(() => isSuperseded()))),
      [true, false, true, false],
    );
  });

  test("10,000 rounds of subscribing, calling and dropping leave memory flat", async (t) => {
    const { page, frame } = await openProbe(t, { html, scriptSources: ENGINES.wasm });
    await eventually(async () => (await sent(page, "ui/notifications/size-changed")).length > 0, true);
    await page.evaluate(() => void (host.isDeaf = true));
    const measureAfter = (rounds) =>
      frame.evaluate(async (count) => {
        const pause = () => new Promise((resolve) => setTimeout(resolve));
        for (let done = 0; done < count; done += 100) await pause(probe.churn(100));
        for (let pass = 0; pass < 3; pass++) await pause(gc());
        return { rust: probe.liveBytes(), js: performance.memory.usedJSHeapSize };
      }, rounds);
    const before = await measureAfter(2000);
    const after = await measureAfter(10_000);
    assert.ok(after.rust - before.rust < 10_000, `Rust's heap grew by ${after.rust - before.rust} bytes`);
    assert.ok(after.js - before.js < 300_000, `JavaScript's heap grew by ${after.js - before.js} bytes`);
  });
});

test("with compress = false the script is static, and awkward text is still intact", async (t) => {
  const html = readBuilt("probe-static");
  assert.doesNotMatch(html, /data-deflate/);
  const watch = `<script>made = []; document.createElement = new Proxy(document.createElement, { apply: (real, self, [tag]) => (made.push(tag), real.call(self, tag)) })</script>`;
  const { frame } = await openProbe(t, { html: watch + html });
  await assertTextIsIntact(frame);
  const made = await frame.evaluate(() => (probe.churn(2000), globalThis.made));
  assert.ok(made.length > 0 && !made.includes("script"));
});

test('with engine = "wasm" in a host that forbids it, the frame explains and reports a height', async (t) => {
  const page = await openPage(t);
  const frame = await mountBare(page, { html: readBuilt("probe-wasm-only") });
  assert.match(await frame.getByRole("alert").innerText(), /does not allow WebAssembly.*engine = "auto"/);
  await eventually(async () => (await sent(page, "ui/notifications/size-changed")).at(-1)?.height > 0, true);
});

test("a widget reaches an origin that it declares, and no other", async (t) => {
  const visits = [];
  const serve = (name) =>
    listen(
      (_, response) => (visits.push(name), response.writeHead(200, { "access-control-allow-origin": "*" }).end(name)),
    );
  const origins = [await serve("declared"), await serve("undeclared")];
  const { frame } = await openProbe(
    t,
    { html: readBuilt("probe-native"), csp: { connectDomains: [origins[0]] } },
    { permissions: ["local-network-access"] },
  );
  const replies = await frame.evaluate(
    (urls) =>
      Promise.all(
        urls.map((url) =>
          fetch(url).then(
            (reply) => reply.text(),
            () => "blocked",
          ),
        ),
      ),
    origins,
  );
  assert.deepEqual([replies, visits], [["declared", "blocked"], ["declared"]]);
});
