import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES } from "../support/chromium.js";
import { compare, describe, interleave, row } from "./measure.js";
import { contactsResult, pickers, timeToDraw } from "./pages.js";

const { wasmOnly: _, ...pages } = pickers();

for (const [engine, policy, targets] of [
  ["wasm", "wasm allowed", ["≤ 1.0", "≤ 0.75"]],
  ["js", "strict policy", ["≤ 1.15", "≤ 1.05"]],
]) {
  test(`start: ${policy}`, async () => {
    const measure = (html) => async () => {
      const { milliseconds, text } = await timeToDraw("[role=option]", {
        html,
        scriptSources: ENGINES[engine],
        input: {},
        result: contactsResult(200),
        context: { theme: "light" },
      });
      assert.equal(text, "Contact 0 0@example.com");
      return milliseconds;
    };
    const times = await interleave(
      Object.fromEntries(Object.entries(pages).map(([name, html]) => [name, measure(html)])),
      { rounds: 25 },
    );
    compare(`Default ÷ React, ${policy}`, times.default, times.react, targets[0]);
    compare(`ext-apps 2.2.0 ÷ React, ${policy}`, times.extApps2, times.react);
    compare(`Native bridge ÷ vanilla, ${policy}`, times.native, times.vanilla, targets[1]);
    row(`No library, ${policy}`, describe(times.floor));
  });
}
