import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { compare, describe, interleave, row } from "./measure.js";
import { contactsResult, pickers, timeToDraw } from "./pages.js";

const pages = pickers();
const demoResult = await (await connect((await startDemo()).url)).callTool({ name: "pick_contact" });
const PLAIN = { input: {}, result: contactsResult(200), context: { theme: "light" } };
const CONDITIONS = {
  "the demo's result": { result: demoResult },
  "a locale that needs Intl": { context: { theme: "light", locale: "ar-EG" } },
  "a quarter of the processor": { slowdown: 4, sandbox: "allow-scripts allow-same-origin" },
};

/** Gives a function that picks one figure of one page from each round. */
async function measure(names, mounting, rounds) {
  const [{ name, email }] = mounting.result.structuredContent.contacts;
  const mount = (page) => async () => {
    const times = await timeToDraw("[role=option]", { ...mounting, html: pages[page], clicks: page !== "floor" });
    assert.equal(times.text, `${name} ${email}`);
    return times;
  };
  const samples = await interleave(Object.fromEntries(names.map((page) => [page, mount(page)])), { rounds });
  return (page, figure = "milliseconds") => samples[page].map((times) => times[figure]);
}

for (const [engine, policy, goals] of [
  ["wasm", "wasm allowed", { default: "≤ 0.75", native: "≤ 0.75", click: "≤ 1.0" }],
  ["js", "strict policy", { default: "≤ 0.95", native: "≤ 1.20", click: "≤ 1.1" }],
]) {
  const mounting = { ...PLAIN, scriptSources: ENGINES[engine] };

  test(`start: ${policy}`, async () => {
    const of = await measure(["default", "extApps1", "native", "react", "vanilla", "floor"], mounting, 35);
    compare(`Default ÷ React, ${policy}`, of("default"), of("react"), goals.default);
    compare(`ext-apps 1.7.5 ÷ React, ${policy}`, of("extApps1"), of("react"));
    compare(`Native bridge ÷ vanilla, ${policy}`, of("native"), of("vanilla"), goals.native);
    compare(`A click, default ÷ React, ${policy}`, of("default", "untilHeard"), of("react", "untilHeard"), goals.click);
    compare(`A click, native ÷ vanilla, ${policy}`, of("native", "untilHeard"), of("vanilla", "untilHeard"));
    row(`No library, ${policy}`, describe(of("floor")));
  });

  for (const [condition, changes] of Object.entries(CONDITIONS)) {
    test(`start: ${policy}, ${condition}`, async () => {
      const of = await measure(["default", "react"], { ...mounting, ...changes }, 15);
      compare(`Default ÷ React, ${policy}, ${condition}`, of("default"), of("react"));
    });
  }
}
