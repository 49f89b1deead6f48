import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, messagesOf, showTool } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { button } from "../support/widgets.js";

const client = await connect((await startDemo()).url);

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`${engine}: a million rows scroll to the last, and the buttons reach the host`, async (t) => {
    const { page, frame } = await showTool(t, client, "show_gallery", {}, { scriptSources });
    await button(frame, "Full screen").click();
    const table = frame.getByRole("group", { name: "A million readings" });
    await table.press("End");
    await eventually(() => table.getByRole("row").last().innerText(), /1,000,000/);
    const [last, frameOfRows] = [await table.getByRole("row").last().boundingBox(), await table.boundingBox()];
    assert.ok(
      Math.abs(last.y + last.height - frameOfRows.y - frameOfRows.height) <= 2,
      "the last row is whole and in view",
    );
    assert.ok((await table.getByRole("row").count()) < 20);

    for (const [name, outcome] of [
      ["Tool", /done/],
      ["Message", /done/],
      ["Sample", /The host refused/],
    ]) {
      await button(frame, name).click();
      await eventually(() => frame.getByText(`${name}: `).innerText(), outcome);
    }
    assert.deepEqual([await messagesOf(page), await engineOf(frame)], [["Hello from the gallery."], engine]);
  });
}
