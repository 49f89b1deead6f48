import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/eventually.js";
import { SAMPLES, button } from "../support/widgets.js";
import { start } from "./drivers/copilotkit.js";
import { widgetIn } from "./support/frames.js";
import { testRealHost } from "./support/row.js";

const { open, pageFor, demo } = testRealHost("CopilotKit", start, { profile: "copilotkit" });

async function show(t, widget) {
  const page = await pageFor(t);
  const [tool, input, ready] = SAMPLES[widget];
  await (await open(page)).call(tool, input);
  return widgetIn(page, ready);
}

test("a live document keeps no call open, since that would hold up the chat", async (t) => {
  await show(t, "flow-board");
  const waits = () => demo.calls("mcp_widget_wait_flow");
  await eventually(() => waits().length > 2, true);
  assert.deepEqual(
    waits().filter(({ wait_ms }) => wait_ms > 0),
    [],
  );
});

test("a booking that fails on its way is reported as unknown, and no fullscreen is offered", async (t) => {
  const frame = await show(t, "trip-planner");
  assert.equal(await button(frame, "Full screen").count(), 0);
  demo.fail("book_trip");
  await button(frame, "Book").click();
  await frame.getByText("It is not known whether this went through.").waitFor();
});

test("a task runs to its end", async (t) => {
  const frame = await show(t, "ticket-board");
  await button(frame, "Export").click();
  await frame.getByText("5,000 tickets exported").waitFor();
});
