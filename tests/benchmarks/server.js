import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { SignJWT, exportJWK, generateKeyPair } from "jose";
import { listen, startServer } from "../support/demo.js";
import { megabytesOf } from "../support/memory.js";
import { root, targetFolder } from "../support/places.js";
import { decode, encode } from "../support/rpc.js";
import { perSecond, save } from "./load.js";
import { compare, describe, interleave, row } from "./measure.js";

const PROGRAM = path.join(targetFolder(), "release/bench-server");
const PEER = path.join(root, "tests/benchmarks/peers/server.js");
const CALL = { name: "pick_contact", arguments: { filter: "ana" } };

const manifest =
  '<script type="application/json" id="mcp-widget-manifest">{"name":"widget","uri":"ui://bench/widget"}</script>';
const widget = save(
  "widget.html",
  manifest.padEnd(300_000, `<script type="text/plain">${"QUJD".repeat(250)}</script>\n`),
);

const callEssence = ({ structuredContent, content }) => [structuredContent, content];

async function startBoth(mode, ...rest) {
  const ours = await startServer(PROGRAM, [mode, widget, ...rest]);
  const peer = await startServer(process.execPath, [PEER, widget, ...rest], { env: { NODE_ENV: "production" } });
  return { ours, peer };
}

/** Checks that both servers give the same answer, and then compares their rates. */
async function race(name, { ours, peer }, request, essence, target) {
  const [reply, peers] = await Promise.all([ours, peer].map(async ({ url }) => decode(await fetch(url, request))));
  assert.deepEqual(essence(reply.result), essence(peers.result));
  const limit = await startServer(PROGRAM, ["replay", save("reply.json", JSON.stringify(reply.messages[0]))]);
  const sides = Object.entries({ ours, peer, limit }).map(([side, { url }]) => [side, () => perSecond(url, request)]);
  const rates = await interleave(Object.fromEntries(sides), { rounds: 5 });
  compare(`${name} per second`, rates.ours, rates.peer, target);
  row(`${name}, bare axum`, describe(rates.limit));
  return reply.result;
}

/** Publishes an RSA key, and signs a token with it. */
async function startIssuer() {
  const { publicKey, privateKey } = await generateKeyPair("RS256");
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const issuer = await listen((_, response) => response.setHeader("content-type", "application/json").end(keys));
  const token = await new SignJWT({ scope: "read", client_id: "host" })
    .setProtectedHeader({ alg: "RS256" })
    .setIssuer(issuer)
    .setSubject("user-1")
    .setAudience("https://example.com/mcp")
    .setExpirationTime("1h")
    .sign(privateKey);
  return { issuer, token };
}

test("a small call, and a widget's page", async () => {
  const servers = await startBoth("plain");
  await race("tools/call", servers, encode("tools/call", CALL), callEssence, "≥ 20");
  const read = encode("resources/read", { uri: "ui://bench/widget" });
  await race("resources/read", servers, read, ({ contents }) => contents[0].text, "≥ 10");
  compare("Peak memory, MB", [megabytesOf(servers.ours.pid)], [megabytesOf(servers.peer.pid)], "≤ 0.15");
});

test("a call with a login and a large result", async () => {
  const { issuer, token } = await startIssuer();
  const servers = await startBoth("login", issuer);
  for (const { url } of Object.values(servers)) {
    const forged = await fetch(url, encode("tools/call", CALL, { headers: { authorization: `Bearer ${token}A` } }));
    assert.equal(forged.status, 401);
  }
  const request = encode("tools/call", CALL, { headers: { authorization: `Bearer ${token}` } });
  const result = await race("tools/call with a login and 50 KB", servers, request, callEssence);
  assert.equal(Math.round(JSON.stringify(result.structuredContent).length / 1000), 50);
  compare("Peak memory, MB", [megabytesOf(servers.ours.pid)], [megabytesOf(servers.peer.pid)], "≤ 0.15");
});
