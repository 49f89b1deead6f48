import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, messagesOf, showTool } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { button } from "../support/widgets.js";

const client = await connect((await startDemo()).url);
const lines = Array.from(
  { length: 20_000 },
  (_, at) => `    assert_eq!(café(${at}), "<b>${at}</b>", "a line of a usual length");`,
);
const before = `${lines.join("\r\n")}\r\n`;
const after = lines.map((line, at) => (at % 10 === 4 ? line.replace("café", "thé") : line)).join("\r\n");

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`${engine}: 20,000 lines with CRLF and no last newline are reviewed to their end`, async (t) => {
    const { page, frame } = await showTool(
      t,
      client,
      "review_diff",
      { before, after, path: "<i>.rs" },
      { scriptSources },
    );
    await eventually(() => frame.locator("mark").allInnerTexts(), ["café", "thé"]);
    await button(frame, "Reject").click();
    await button(frame, "Full screen").click();
    await button(frame, "Side by side").click();
    const toEnd = () =>
      frame.locator("[data-scrolls]").evaluate((rows) => ((rows.scrollTop = rows.scrollHeight), rows.innerText));
    await eventually(toEnd, /No newline at the end\s*$/);
    await frame.getByRole("group", { name: "Change 2,001" }).getByRole("button", { name: "Reject" }).click();
    await button(frame, "Accept rest").click();
    await button(frame, "Send").dblclick();
    await button(frame, "Sent").waitFor();
    assert.deepEqual(await messagesOf(page), [
      "I reviewed <i>.rs and accepted 1999 of 2001 changes. Make every change except these:\n" +
        "- replacing old line 5 with new line 5\n- replacing old line 20000 with new line 20000",
    ]);
    assert.equal(await engineOf(frame), engine);
  });
}
