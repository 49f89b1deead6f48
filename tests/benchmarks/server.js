import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { startServer } from "../support/demo.js";
import { megabytesOf } from "../support/memory.js";
import { root, targetFolder } from "../support/places.js";
import { decode, encode } from "../support/rpc.js";
import { perSecond, save } from "./load.js";
import { compare, describe, interleave, row } from "./measure.js";

const REQUESTS = {
  "tools/call": [
    { name: "pick_contact", arguments: { filter: "ana" } },
    "≥ 10",
    ({ structuredContent, content }) => [structuredContent, content[0], JSON.parse(content[1].text)],
  ],
  "resources/read": [{ uri: "ui://bench/widget" }, "≥ 5", ({ contents }) => contents[0].text],
};

test("server", async () => {
  const manifest =
    '<script type="application/json" id="mcp-widget-manifest">{"name":"widget","uri":"ui://bench/widget"}</script>';
  const widget = save(
    "widget.html",
    manifest.padEnd(300_000, `<script type="text/plain">${"QUJD".repeat(250)}</script>\n`),
  );
  const program = path.join(targetFolder(), "release/bench-server");
  const ours = await startServer(program, ["ours", widget]);
  const peer = await startServer(process.execPath, [path.join(root, "tests/benchmarks/peers/server.js"), widget], {
    env: { NODE_ENV: "production" },
  });

  for (const [method, [params, target, essence]] of Object.entries(REQUESTS)) {
    const request = encode(method, params);
    const [reply, peers] = await Promise.all([ours, peer].map(async ({ url }) => decode(await fetch(url, request))));
    assert.deepEqual(essence(reply.result), essence(peers.result));
    const limit = await startServer(program, ["replay", save("reply.json", JSON.stringify(reply.messages[0]))]);
    const rates = await interleave(
      Object.fromEntries(
        Object.entries({ ours, peer, limit }).map(([side, { url }]) => [side, () => perSecond(url, request)]),
      ),
      { rounds: 5 },
    );
    compare(`${method} per second`, rates.ours, rates.peer, target);
    row(`${method}, bare axum`, describe(rates.limit));
  }
  compare("Peak memory, MB", [megabytesOf(ours.pid)], [megabytesOf(peer.pid)], "≤ 0.15");
});
