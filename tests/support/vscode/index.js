// The real VS Code in Chromium, with one MCP server and a scripted model.

import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { CHROMIUM_FLAGS, chromiumPath } from "../browser-programs.js";
import { atEnd, startServer, temporaryFolder } from "../demo.js";
import { eventually } from "../eventually.js";
import { codeServer } from "./program.js";

const THEMES = { light: "Light Modern", dark: "Dark Modern" };
const TIMEOUT_MS = 90_000;

function writeJson(file, value) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(value));
}

async function startCodeServer(home, theme) {
  const [data, extensions, config] = ["data", "extensions", "config.yaml"].map((name) => path.join(home, name));
  writeJson(config, {});
  writeJson(path.join(data, "User/settings.json"), {
    "chat.disableAIFeatures": false,
    "chat.mcp.apps.enabled": true,
    "chat.mcp.autostart": "newAndOutdated",
    "chat.tips.enabled": false,
    "remote.autoForwardPorts": false,
    "workbench.colorTheme": THEMES[theme],
    "workbench.startupEditor": "none",
  });
  const extension = fileURLToPath(new URL("extension", import.meta.url));
  cpSync(extension, path.join(extensions, "tests.scripted-model-1.0.0"), { recursive: true });
  const flags = [
    `--user-data-dir=${data}`,
    `--extensions-dir=${extensions}`,
    `--config=${config}`,
    "--auth=none",
    "--bind-addr=127.0.0.1:0",
    "--enable-proposed-api=tests.scripted-model",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-workspace-trust",
  ];
  const env = { PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: "{}" };
  return startServer(codeServer.node, [codeServer.script, ...flags], { env });
}

/** Drags the edge of the chat's side bar. */
async function widenChat(page, width) {
  const { x, y, height } = await page.locator(".part.auxiliarybar").boundingBox();
  await page.mouse.move(x, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(page.viewportSize().width - width, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

/** `server` is an entry of `.vscode/mcp.json`. */
export async function openVsCode({ server, theme }) {
  const home = temporaryFolder();
  const workspace = path.join(home, "workspace");
  writeJson(path.join(workspace, ".vscode/mcp.json"), { servers: { demo: server } });
  const { origin } = await startCodeServer(home, theme);

  const args = [...CHROMIUM_FLAGS, "--force-device-scale-factor=2"];
  const browser = await chromium.launch({ executablePath: chromiumPath(), args });
  atEnd(() => browser.close());
  const page = await browser.newPage({
    viewport: { width: 1280, height: 900 },
    deviceScaleFactor: 2,
    reducedMotion: "reduce",
  });
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.goto(`${origin}/?${new URLSearchParams({ folder: workspace })}`);
  await page.getByRole("button", { name: "Pick Model, Scripted" }).waitFor();
  await widenChat(page, 560);
  page.setDefaultTimeout(30_000);

  const input = page.locator(".chat-input-container .monaco-editor").first();
  const resultFile = path.join(workspace, "result.txt");

  /** Has the model call a tool with each of the inputs, in the chat that is open. */
  async function callAgain(name, inputs) {
    rmSync(resultFile, { force: true });
    writeJson(path.join(workspace, "call.json"), { name, inputs });
    await input.click();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.type("call");
    await page.keyboard.press("Enter");
  }

  return {
    page,
    close: () => browser.close(),
    /** The attachments that would be sent with the next chat message. */
    attachments: page.locator(".chat-input-container .chat-attached-context-attachment"),
    /** The editor writes spaces as U+00A0. */
    draft: async () => (await input.locator(".view-lines").innerText()).replaceAll(/\s+/g, " "),

    callAgain,

    /** Has the model call a tool, in a new chat. */
    async call(name, toolInput) {
      const request = page.locator(".interactive-item-container").first();
      if (await request.isVisible()) {
        await page
          .locator(".part.auxiliarybar")
          .getByRole("button", { name: /^New Chat \(/ })
          .click();
        await request.waitFor({ state: "hidden" });
      }
      await callAgain(name, [toolInput]);
    },

    /** What the model reads of the call's result. */
    async result() {
      await eventually(() => existsSync(resultFile) && readFileSync(resultFile, "utf8") !== "", true, TIMEOUT_MS);
      return readFileSync(resultFile, "utf8");
    },

    async scrollToTop() {
      const { x, y } = await page.locator(".interactive-list").first().boundingBox();
      // The wheel over a widget would go to that widget.
      await page.mouse.move(x + 4, y + 100);
      for (let turn = 0; turn < 60; turn++) await page.mouse.wheel(0, -1000);
    },

    /** How many frames hold a widget. */
    async widgetCount() {
      const counts = page.frames().map((frame) =>
        frame
          .locator("html[data-engine]")
          .count()
          .catch(() => 0),
      );
      return (await Promise.all(counts)).filter(Boolean).length;
    },

    /** The frame of the widget that shows `selector`. */
    async widget(selector) {
      let found;
      const search = async () => {
        for (const frame of page.frames()) {
          // A frame may be detached during the query.
          const count = await frame
            .locator(`html[data-engine] ${selector}`)
            .count()
            .catch(() => 0);
          if (count > 0) found = frame;
        }
        return found !== undefined;
      };
      await eventually(search, true, TIMEOUT_MS);
      return found;
    },
  };
}
