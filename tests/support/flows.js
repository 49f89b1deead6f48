// The demo's flows, as the model and the user handle them.

import assert from "node:assert/strict";
import { call, textOf } from "./rpc.js";
import { FLOW } from "./widgets.js";

export const WAIT = "mcp_widget_wait_flow";

export const addNode = (id, label = id) => ({ op: "add_node", id, label });

/** Calls the flow tools of the server at `url`, as a model would. Each method returns the result's text. */
export function modelAt(url, options) {
  const use = async (tool, input) => textOf(await call(url, tool, input, options));
  return {
    async draw(flow = FLOW) {
      const reply = await call(url, "draw_flow", flow, options);
      assert.ok(!reply.result.isError, textOf(reply));
      return reply.result.structuredContent.flow_id;
    },
    edit: (flow_id, ...edits) => use("edit_flow", { flow_id, edits }),
    read: (flow_id, skip) => use("read_flow", { flow_id, skip }),
  };
}

/** Long-polls for changes after revision `after`, as a widget does. Returns the reply, with its output as `update`. */
export async function waitAt(url, document, after, options) {
  const reply = await call(url, WAIT, { document, format: 1, after, wait_ms: 25_000 }, options);
  return { ...reply, update: reply.result?.structuredContent };
}

/** Each node of `read_flow`'s text, as `label x y`. */
export const nodesInText = (text) =>
  [...text.matchAll(/^"[^"]*": "(.*)" at \((-?\d+), (-?\d+)\)/gm)].map(([, label, x, y]) => `${label} ${+x} ${+y}`);

/** Each node that a widget shows, in the same form as `nodesInText`. */
export const nodesInView = (frame) =>
  frame.locator(".node").evaluateAll((nodes) =>
    nodes.map((node) => {
      const place = node.getAttribute("transform").match(/-?[\d.]+/g);
      // Rust rounds a half away from zero.
      return [node.ariaLabel, ...place.map((it) => Math.sign(it) * Math.round(Math.abs(it)))].join(" ");
    }),
  );

/** The match is exact, because the notice of a view that is offline says that its edits "will be saved". */
export const whenSaved = (frame, options) => frame.getByText("Saved", { exact: true }).waitFor(options);

export const nodeOf = (frame, label) => frame.getByRole("button", { name: label, exact: true });

export async function middleOf(element) {
  const { x, y, width, height } = await element.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function dragBy(page, element, right, down) {
  const { x, y } = await middleOf(element);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 4 });
  await page.mouse.up();
}
