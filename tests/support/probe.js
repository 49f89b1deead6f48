// The probe widget of tests/fixtures, on each bridge.

import { describe } from "node:test";
import { eventually, mountBare, openPage, readBuilt } from "./chromium.js";
import { isAll } from "./slow.js";

/** The bridges to test. `ext-apps` is version 1.7.5, which the builder offers but does not choose by default. */
const BRIDGES = [...(isAll() ? ["ext-apps"] : []), "ext-apps-2", "native"];

export function onEachBridge(define) {
  for (const bridge of BRIDGES) describe(bridge, () => define(readBuilt(`probe-${bridge}`)));
}

export const toolInput = (input) => ({ method: "ui/notifications/tool-input", params: { arguments: input } });
export const toolResult = (structuredContent) => ({
  method: "ui/notifications/tool-result",
  params: { content: [], structuredContent },
});
export const contextChange = (params) => ({ method: "ui/notifications/host-context-changed", params });

/** Mounts under the bare host, and waits until the probe is drawn. */
export async function mountProbe(page, mounting) {
  const frame = await mountBare(page, mounting);
  await frame.locator("#state").waitFor({ state: "attached" });
  return frame;
}

export async function openProbe(t, mounting, pageOptions) {
  const page = await openPage(t, pageOptions);
  return { page, frame: await mountProbe(page, mounting) };
}

export const post = (page, message) => page.evaluate((given) => host.views.at(-1).post(given), message);

/** The parameters of each message of one method that the last widget has sent. */
export const sent = (page, method) =>
  page.evaluate(
    (name) =>
      host.views
        .at(-1)
        .received.filter((message) => message.method === name)
        .map(({ params }) => params),
    method,
  );

export const shows = (frame, selector, expected) => eventually(() => frame.locator(selector).textContent(), expected);
