// The pages that are compared.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { mountOfficial, openPage, readBuilt } from "../support/chromium.js";

const peerFile = (name) => fileURLToPath(new URL(`peers/${name}`, import.meta.url));

export function peerPage(entry) {
  const [{ text }] = buildSync({
    entryPoints: [peerFile(entry)],
    bundle: true,
    minify: true,
    format: "esm",
    jsx: "automatic",
    write: false,
  }).outputFiles;
  return `<!doctype html><html><head><meta charset="utf-8"><style>${readFileSync(peerFile("picker.css"), "utf8")}</style></head><body><div id="root"></div><script type="module">${text}</script></body></html>`;
}

export const pickers = () => ({
  default: readBuilt("contact-picker"),
  extApps1: readBuilt("picker-ext-apps-1"),
  native: readBuilt("picker-native"),
  wasmOnly: readBuilt("picker-wasm-only"),
  react: peerPage("react.jsx"),
  vanilla: peerPage("vanilla.js"),
  floor: peerPage("floor.js"),
});

export async function openBench(t, scriptSources) {
  const frame = await mountOfficial(await openPage(t), { html: readBuilt("bench-widget"), scriptSources });
  await frame.getByRole("combobox").waitFor();
  return frame;
}

export async function openPeer(t, entry) {
  const page = await openPage(t, { url: "about:blank" });
  await page.setContent(peerPage(entry));
  return page;
}

const WATCH = `<script>new MutationObserver((_, watcher) => {
  if (!document.querySelector(SELECTOR)) return;
  watcher.disconnect();
  parent.postMessage({ height: document.body.offsetHeight, drawn: document.querySelector(SELECTOR).textContent }, "*");
  if (CLICKS) requestAnimationFrame(() => setTimeout(() => document.querySelector(SELECTOR).click()));
}).observe(document, { childList: true, subtree: true })</script>`;

/**
 * Milliseconds from handing the HTML to a new host page until `selector` is laid out in the widget, and the text there.
 * With `clicks` it is clicked once it is painted, and `untilHeard` is the time until the host has the widget's message.
 * `slowdown` is that of the host page's processor, which a frame shares only if it has the same origin.
 */
export async function timeToDraw(selector, { html, clicks = false, slowdown, ...mounting }) {
  const endings = [];
  const page = await openPage({ after: (ending) => endings.push(ending) });
  await page.evaluate((given) => void (globalThis.mounting = given), {
    ...mounting,
    html: WATCH.replaceAll("SELECTOR", JSON.stringify(selector)).replace("CLICKS", clicks) + html,
  });
  await page.waitForTimeout(300);
  if (slowdown) {
    const processor = await page.context().newCDPSession(page);
    await processor.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  }
  const outcome = await page.evaluate(
    (awaitsClick) =>
      new Promise((resolve) => {
        const start = performance.now();
        const times = {};
        addEventListener("message", ({ data }) => {
          if ("drawn" in data) Object.assign(times, { milliseconds: performance.now() - start, text: data.drawn });
          if (data.method === "ui/message") times.untilHeard = performance.now() - start;
          if (awaitsClick ? times.untilHeard : times.milliseconds) resolve(times);
        });
        host.mountOfficial(mounting);
      }),
    clicks,
  );
  await endings[0]();
  return outcome;
}

export function contactsResult(count) {
  const contacts = Array.from({ length: count }, (_, id) => ({
    id,
    name: `Contact ${id}`,
    email: `${id}@example.com`,
  }));
  return {
    content: [{ type: "text", text: `${count} contacts` }],
    structuredContent: { contacts, total: count, filter: "" },
  };
}
