// Firefox and WebKit, through the drivers that their makers ship.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { FIREFOX_PREFERENCES, firefoxPath, webkitDriverPath } from "./browser-programs.js";
import { atEnd } from "./demo.js";

function start(program, args, options) {
  const child = spawn(program, args, { stdio: "ignore", ...options });
  atEnd(() => child.kill());
  return child;
}

async function drive(program, capabilities, env = {}) {
  const port = await findFreePort("127.0.0.1");
  start(program, [`--port=${port}`], { env: { ...process.env, ...env } });
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, 30_000);
  const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
  atEnd(() => driver.quit());
  await driver.manage().setTimeouts({ implicit: 30_000 });
  return driver;
}

/** On Linux, starts a virtual screen and returns the environment that names it. */
async function screenEnv() {
  if (process.platform !== "linux") return {};
  const screen = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  return { DISPLAY: `:${String(display).trim()}` };
}

export const BROWSERS = {
  // On Linux, headless Firefox has no WebGL.
  async Firefox({ needsWebGl = false } = {}) {
    const options = { binary: firefoxPath(), args: needsWebGl ? [] : ["-headless"], prefs: FIREFOX_PREFERENCES };
    const env = needsWebGl ? await screenEnv() : {};
    return drive("geckodriver", { browserName: "firefox", "moz:firefoxOptions": options }, env);
  },
  // WebKitGTK has no headless mode.
  async WebKit() {
    const browserName = process.platform === "darwin" ? "safari" : "MiniBrowser";
    return drive(webkitDriverPath(), { browserName }, await screenEnv());
  },
};
