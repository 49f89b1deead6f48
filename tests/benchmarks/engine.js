import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, listen, openPage, readBuilt } from "../support/chromium.js";
import { BROWSERS } from "../support/webdriver.js";
import { INPUT_BYTES, timeCalls } from "./engine-work.js";
import { interleave, median, row } from "./measure.js";
import { peerPage } from "./pages.js";

const ROUNDS = 5;
const CALLS = 8;
const WARM_CALLS = 3;
/** A browser is busy for a while after it has opened a page. */
const SETTLING_MILLIS = 300;
const WITH_PEER = ["deflate", "sha-256", "sha-512", "blake2b"];

const pages = { wasm: readBuilt("engine-programs"), js: readBuilt("engine-programs"), peer: peerPage("programs.js") };
const origin = await listen((request, response) => {
  const side = request.url.slice(1);
  const policy = `script-src 'unsafe-inline' ${ENGINES[side] ?? ""}`;
  response.writeHead(200, { "content-type": "text/html", "content-security-policy": policy });
  response.end(pages[side]);
});

const LAUNCHERS = {
  Chromium: async () => async (url, call) => {
    const endings = [];
    const page = await openPage({ after: (ending) => endings.push(ending) }, { url });
    await page.waitForFunction(() => "programs" in globalThis);
    await page.waitForTimeout(SETTLING_MILLIS);
    const outcome = await page.evaluate(call);
    await endings[0]();
    return outcome;
  },
  async Firefox() {
    const driver = await BROWSERS.Firefox();
    await driver.manage().setTimeouts({ script: 300_000 });
    return async (url, call) => {
      await driver.get(url);
      await driver.wait(() => driver.executeScript("return 'programs' in window"));
      await driver.sleep(SETTLING_MILLIS);
      return driver.executeScript(`return ${call}`);
    };
  },
};

const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
const tenths = (value) => value.toFixed(1);

for (const [browser, launch] of Object.entries(LAUNCHERS)) {
  test(`engine: ${browser}`, async () => {
    const inNewPage = await launch();
    const ratios = [];
    row(browser, "wasm, ms: first", "warm", "engine ÷ wasm: first", "warm", "JavaScript ÷ wasm: first", "warm");
    for (const [name, bytes] of Object.entries(INPUT_BYTES)) {
      const sides = WITH_PEER.includes(name) ? ["wasm", "js", "peer"] : ["wasm", "js"];
      const call = `(${timeCalls})("${name}", ${bytes}, ${CALLS})`;
      const measures = Object.fromEntries(sides.map((side) => [side, () => inNewPage(`${origin}/${side}`, call)]));
      const samples = Object.values(await interleave(measures, { rounds: ROUNDS, warmUps: 0 }));
      assert.equal(new Set(samples.flat().map(({ answer }) => answer)).size, 1, `the answers of ${name} differ`);

      const [wasm, ...others] = samples.map((runs) => [
        median(runs.map(({ times }) => times[0])),
        median(runs.flatMap(({ times }) => times.slice(-WARM_CALLS))),
      ]);
      const relative = others.map(([first, warm]) => [first / wasm[0], warm / wasm[1]]);
      ratios.push(relative[0]);
      row(name, ...[wasm, ...relative].flat().map(tenths));
    }
    row("Geometric mean", "", "", ...[0, 1].map((call) => tenths(geometricMean(ratios.map((pair) => pair[call])))));
  });
}
