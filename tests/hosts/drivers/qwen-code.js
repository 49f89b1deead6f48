// Qwen Code, as the daemon of `qwen serve` with its web shell.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { startServer, temporaryFolder } from "../../support/demo.js";
import { startModel } from "../support/model.js";

const PROGRAM = fileURLToPath(new URL("../node_modules/@qwen-code/qwen-code/cli-entry.js", import.meta.url));

export async function start(serverUrl) {
  const model = await startModel();
  const home = temporaryFolder();
  const workspace = path.join(home, "workspace");
  for (const folder of [workspace, path.join(home, ".qwen")]) mkdirSync(folder);
  const settings = {
    mcpServers: { demo: { httpUrl: serverUrl, trust: true } },
    modelProviders: { openai: [{ id: "scripted", baseUrl: model.url, envKey: "OPENAI_API_KEY" }] },
    model: { name: "scripted" },
    security: { auth: { selectedType: "openai" } },
    privacy: { usageStatisticsEnabled: false },
    general: { enableAutoUpdate: false },
    tools: { toolSearch: { enabled: false } },
  };
  writeFileSync(path.join(home, ".qwen/settings.json"), JSON.stringify(settings));
  const env = { PATH: process.env.PATH, HOME: home, OPENAI_API_KEY: "unused" };
  const { origin } = await startServer(process.execPath, [PROGRAM, "serve", "--port=0"], { env, cwd: workspace });

  return async (page) => {
    await page.goto(origin);
    async function say(text) {
      await page.getByRole("textbox").last().fill(text);
      await page.keyboard.press("Enter");
    }
    return { call: (name, input) => model.call(name, input, say), say, told: model.told, remount: () => page.reload() };
  };
}
