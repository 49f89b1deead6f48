// The chat must not move when a widget's view takes the place of its skeleton.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, eventually, showTool } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { SAMPLES, heightOf } from "../support/widgets.js";

const client = await connect((await startDemo()).url);

/** The tolerance in pixels. It is one line of text, since fonts differ between machines. */
const LEEWAY = 24;

/** Every height that the widget asks for, from its skeleton to its whole view. */
async function heightsOf(t, [tool, input, ready]) {
  const { page, frame } = await showTool(t, client, tool, input, { scriptSources: ENGINES.wasm });
  await frame.locator(ready).first().waitFor();
  const viewHeight = () => frame.evaluate(() => Math.ceil(document.body.getBoundingClientRect().height));
  await eventually(async () => (await heightOf(page)) - (await viewHeight()), 0);
  return page.evaluate(() => host.heights);
}

const { "diff-review": diffReview, ...ofUsualHeight } = SAMPLES;

for (const [widget, sample] of Object.entries(ofUsualHeight)) {
  test(`${widget} keeps its height from the skeleton to the whole view`, async (t) => {
    const heights = await heightsOf(t, sample);
    assert.ok(heights.length > 0 && Math.max(...heights) - Math.min(...heights) <= LEEWAY, heights.join(", "));
  });
}

test("diff-review, which is as long as its diff, moves once", async (t) => {
  const heights = await heightsOf(t, diffReview);
  const moves = heights.slice(1).filter((height, before) => Math.abs(height - heights[before]) > LEEWAY);
  assert.equal(moves.length, 1, heights.join(", "));
});
