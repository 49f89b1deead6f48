// The JavaScript engine must give the same results as WebAssembly.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, mountBare, openPage, readBuilt } from "../support/chromium.js";
import { CORPUS } from "../support/widgets.js";

async function start(t, engine, prefix = "") {
  const page = await openPage(t);
  const frame = await mountBare(page, { html: prefix + readBuilt("engine-corpus"), scriptSources: ENGINES[engine] });
  await eventually(() => frame.evaluate(() => "corpus" in globalThis), true);
  assert.equal(await engineOf(frame), engine);
  return frame;
}

test("the seeded corpus gives the same answers on both engines", async (t) => {
  const frames = [await start(t, "wasm"), await start(t, "js")];
  for (const suite of CORPUS) {
    await t.test(suite, async () => {
      const [wasm, js] = await Promise.all(frames.map((frame) => frame.evaluate((name) => corpus[name](), suite)));
      assert.ok(wasm.length >= 32);
      assert.equal(js.length, wasm.length);
      wasm.forEach((line, at) => assert.equal(js[at], line));
    });
  }
});

for (const engine of Object.keys(ENGINES)) {
  test(`${engine}: casts saturate`, async (t) => {
    const lines = await (await start(t, engine)).evaluate(() => corpus.casts());
    assert.ok(lines.includes("NaN: (0, 0, 0, 0, 0) (0, 0, 0, 0, 0)"));
    assert.ok(
      lines.includes(
        "3000000000.0: (127, 32767, 2147483647, 3000000000, 3000000000) (255, 65535, 3000000000, 3000000000, 3000000000)",
      ),
    );
  });

  test(`${engine}: an integer that shares its place with a float keeps its value`, async (t) => {
    const lines = await (await start(t, engine)).evaluate(() => corpus.floatBits());
    assert.deepEqual(lines.slice(0, 3), ["-5000000.0", "-5.0", "Less"]);
  });

  test(`${engine}: 64-bit values cross the boundary whole`, async (t) => {
    const answers = await (
      await start(t, engine)
    ).evaluate(() => [
      corpus.negate(2n ** 62n + 1n),
      corpus.negate(-(2n ** 63n)),
      corpus.mix(7, 2n ** 63n, 3.5, 2n ** 32n + 1n),
      corpus.double([1, -5, 2n ** 61n + 1n]),
    ]);
    assert.deepEqual(answers, [
      -(2n ** 62n) - 1n,
      -(2n ** 63n),
      2n ** 63n + 2n ** 32n + 11n,
      [2n, -10n, 2n ** 62n + 2n],
    ]);
  });

  test(`${engine}: strings are right before and after memory grows to 256 MB`, async (t) => {
    const answers = await (
      await start(t, engine)
    ).evaluate(() => [0, 8, 0, 248, 0].map((megabytes, at) => corpus.grow(megabytes, `é${at}`)));
    assert.deepEqual(answers, ["é0 true", "é1 true", "é2 true", "é3 true", "é4 true"]);
  });

  test(`${engine}: a panic names its cause`, async (t) => {
    const frame = await start(t, engine);
    await assert.rejects(frame.evaluate(() => corpus.panic(5)));
    assert.match(await frame.getByRole("alert").innerText(), /index out of bounds: the len is 3 but the index is 5/);
  });
}

test("js: growing in 4,000 steps allocates a few times the final size, not a copy for each step", async (t) => {
  const count = `<script>allocated = 0; ArrayBuffer = new Proxy(ArrayBuffer, { construct: (real, [size]) => ((allocated += size), new real(size)) })</script>`;
  const allocated = await (await start(t, "js", count)).evaluate(() => (corpus.grow(256, ""), allocated));
  assert.ok(allocated > 2 ** 28 && allocated < 6 * 2 ** 28, `${allocated} bytes`);
});

test("js: runs in a browser that has no WebAssembly at all", async (t) => {
  const frame = await start(t, "js", "<script>delete globalThis.WebAssembly</script>");
  assert.equal(await frame.evaluate(() => corpus.grow(8, "ok")), "ok true");
});

test("starts in a browser that has no Uint8Array.fromBase64", async (t) => {
  const frame = await start(t, "wasm", "<script>delete Uint8Array.fromBase64</script>");
  assert.equal(await frame.evaluate(() => corpus.grow(0, "ok")), "ok true");
});
