import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/eventually.js";
import { SAMPLES, button, heightOf } from "../support/widgets.js";
import { start } from "./drivers/mcp-ui.js";
import { widgetIn } from "./support/frames.js";
import { testRealHost } from "./support/row.js";

const { open, pageFor } = testRealHost("`@mcp-ui/client`", start);

test("the frame takes the widget's height, and a download goes through", async (t) => {
  const page = await pageFor(t);
  const [tool, input, ready] = SAMPLES["data-explorer"];
  await (await open(page)).call(tool, input);
  const frame = await widgetIn(page, ready);
  const slack = async () => (await heightOf(page)) - (await frame.evaluate(() => document.body.offsetHeight));
  await eventually(async () => Math.abs(await slack()) <= 1, true);
  await button(frame, "CSV").click();
  const download = () => page.evaluate(() => host.heard.requests.find(({ method }) => method === "ui/download-file"));
  await eventually(async () => (await download())?.params.contents[0].resource.uri ?? "", /rows\.csv$/);
  assert.deepEqual(await page.evaluate(() => host.heard.errors), []);
});
