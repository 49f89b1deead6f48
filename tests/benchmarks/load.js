// Puts a server under load with wrk.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { execute } from "../support/cli.js";
import { temporaryFolder } from "../support/demo.js";

const folder = temporaryFolder();
export function save(name, text) {
  writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
}

export async function perSecond(url, { headers, body }) {
  const lines = Object.entries(headers).map(([name, value]) => `wrk.headers["${name}"] = "${value}"`);
  const script = save("request.lua", [`wrk.method = "POST"`, `wrk.body = [[${body}]]`, ...lines].join("\n"));
  const { stdout } = await execute("wrk", ["-t1", "-c32", "-d3s", "--timeout", "10s", "-s", script, url]);
  assert.doesNotMatch(stdout, /Non-2xx|Socket errors/);
  return Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)[1]);
}
