// OAuth, rate limits and the audit log.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SignJWT, UnsecuredJWT, exportJWK, generateKeyPair } from "jose";
import { listen, startFixture } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { ASKS, JSON_HEADERS, answer, call, rpc } from "../support/rpc.js";

const RESOURCE = "https://tools.example/mcp";
const METADATA = 'resource_metadata="https://tools.example/.well-known/oauth-protected-resource/mcp"';

async function newKey(kid, alg) {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  return { header: { kid, alg }, privateKey, jwk: { ...(await exportJWK(publicKey)), kid, alg } };
}

const first = await newKey("1", "RS256");
const second = await newKey("2", "ES256");
let published = [first];
let fetches = 0;
const issuer = await listen(
  (_, response) => (fetches++, response.end(JSON.stringify({ keys: published.map(({ jwk }) => jwk) }))),
);
const now = () => Math.floor(Date.now() / 1000);
const claims = (changes) => ({ iss: issuer, aud: RESOURCE, sub: "user-1", exp: now() + 600, ...changes });
const sign = (changes, { header, privateKey } = published[0]) =>
  new SignJWT(claims(changes)).setProtectedHeader(header).sign(privateKey);
const bearing = (token) => ({ headers: { authorization: `Bearer ${token}` } });

const guarded = await startFixture("--issuer", issuer);
const { url } = guarded;

test("without a token, a client is told where to get one", async () => {
  const { status, headers } = await rpc(url, "tools/list");
  assert.deepEqual([status, headers.get("www-authenticate")], [401, `Bearer ${METADATA}`]);
  assert.deepEqual(await (await fetch(`${guarded.origin}/.well-known/oauth-protected-resource/mcp`)).json(), {
    resource: RESOURCE,
    authorization_servers: [issuer],
    bearer_methods_supported: ["header"],
  });
});

test("a valid token names the caller, and no other is taken", async () => {
  assert.equal((await call(url, "whoami", {}, bearing(await sign()))).result.structuredContent.caller, "user-1");
  const before = fetches;
  const tokens = {
    expired: await sign({ exp: now() - 60 }),
    endless: await sign({ exp: undefined }),
    early: await sign({ nbf: now() + 300 }),
    "another audience": await sign({ aud: "https://other.example/mcp" }),
    "another issuer": await sign({ iss: "https://other.example" }),
    "another key": await sign({}, await newKey("1", "RS256")),
    "an unknown key": await sign({}, second),
    "the public key as a secret": await sign(
      {},
      { header: { kid: "1", alg: "HS256" }, privateKey: Buffer.from(first.jwk.n) },
    ),
    unsigned: new UnsecuredJWT(claims()).encode(),
    junk: "junk",
  };
  for (const [name, token] of Object.entries(tokens)) {
    const { status, headers } = await call(url, "whoami", {}, bearing(token));
    assert.deepEqual(
      [status, headers.get("www-authenticate")],
      [401, `Bearer error="invalid_token", ${METADATA}`],
      name,
    );
  }
  assert.ok(fetches - before <= 1);
});

test("a tool needs all of its scopes, whatever the headers say is called", async () => {
  const reader = bearing(await sign({ scope: "read" }));
  const { status, headers } = await call(url, "guarded", {}, reader);
  assert.deepEqual(
    [status, headers.get("www-authenticate")],
    [403, `Bearer error="insufficient_scope", scope="read write", ${METADATA}`],
  );
  assert.equal((await call(url, "guarded", {}, { headers: { ...reader.headers, "mcp-name": "whoami" } })).status, 403);
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "guarded" } });
  assert.equal(
    (await fetch(url, { method: "POST", headers: { ...JSON_HEADERS, ...reader.headers }, body })).status,
    403,
  );
  assert.equal((await call(url, "guarded", {}, bearing(await sign({ scp: ["write", "read"] })))).status, 200);
});

test("one user cannot answer another's question", async () => {
  const asked = await call(url, "order", { item: "tea" }, { capabilities: ASKS, ...bearing(await sign()) });
  const reply = await answer(
    url,
    "order",
    { item: "tea" },
    asked,
    { action: "decline" },
    bearing(await sign({ sub: "user-2" })),
  );
  assert.match(reply.error.message, /not for this call/);
});

test("after a rotation the new key works and the old one does not", async () => {
  const old = bearing(await sign());
  published = [second];
  const fresh = bearing(await sign());
  await eventually(async () => (await call(url, "whoami", {}, fresh)).status, 200);
  assert.equal((await call(url, "whoami", {}, old)).status, 401);
});

test("while the issuer is down, a known key works and an unknown one is not called invalid", async () => {
  let isDown = false;
  const failing = await listen((_, response) =>
    response.writeHead(isDown ? 500 : 200).end(JSON.stringify({ keys: [first.jwk] })),
  );
  const server = await startFixture("--issuer", failing);
  const statusWith = async (key) =>
    (await call(server.url, "whoami", {}, bearing(await sign({ iss: failing }, key)))).status;
  assert.equal(await statusWith(first), 200);
  isDown = true;
  await eventually(() => statusWith(second), 503, 10_000);
  assert.equal(await statusWith(first), 200);
});

test("junk tokens cost the issuer a bounded number of calls, and keep no other caller out", async () => {
  let lookups = 0;
  const opaque = await listen(async (request, response) => {
    if (request.method === "GET")
      return response.end(JSON.stringify({ issuer: opaque, introspection_endpoint: `${opaque}/introspect` }));
    lookups++;
    const active = (await request.toArray()).join("").startsWith("token=good");
    response.end(JSON.stringify({ active, sub: "user-1", aud: RESOURCE }));
  });
  const server = await startFixture("--issuer", opaque, "--introspect", "secret", "--proxies", "1");
  const statusWith = async (token, address) => {
    const headers = { ...bearing(token).headers, "x-forwarded-for": address };
    return (await call(server.url, "whoami", {}, { headers })).status;
  };
  const many = (count, tokenOf) =>
    Promise.all(Array.from({ length: count }, (_, at) => statusWith(tokenOf(at), "192.0.2.1")));
  assert.deepEqual([new Set(await many(40, () => "good-1")), lookups], [new Set([200]), 1]);
  assert.deepEqual([new Set(await many(150, (at) => `junk-${at}`)), lookups], [new Set([401, 429]), 61]);
  assert.deepEqual([await statusWith("good-1", "192.0.2.1"), await statusWith("good-2", "192.0.2.2")], [200, 200]);
});

test("the metadata of a resource with a longer path is where RFC 9728 puts it", async () => {
  const resource = "https://h.example/tools/mcp";
  const server = await startFixture("--issuer", issuer, "--resource", resource);
  const path = "/.well-known/oauth-protected-resource/tools/mcp";
  for (const at of ["/mcp", "/tools/mcp"]) {
    const { headers } = await rpc(server.origin + at, "tools/list");
    assert.equal(headers.get("www-authenticate"), `Bearer resource_metadata="https://h.example${path}"`);
  }
  assert.equal((await (await fetch(server.origin + path)).json()).resource, resource);
});

test("a router that is nested in an app names the metadata that it serves there", async () => {
  const resource = "https://h.example/tools/mcp";
  const server = await startFixture("--issuer", issuer, "--resource", resource, "--nest", "/tools");
  const { headers } = await rpc(`${server.origin}/tools/mcp`, "tools/list");
  const [, path] = /resource_metadata="https:\/\/h.example(.*)"/.exec(headers.get("www-authenticate"));
  assert.equal((await (await fetch(server.origin + path)).json()).resource, resource);
});

test("each subject has a budget of its own", async () => {
  const limited = await startFixture("--issuer", issuer, "--burst", "1");
  const statuses = [];
  for (const sub of ["a", "b", "a"])
    statuses.push((await call(limited.url, "whoami", {}, bearing(await sign({ sub })))).status);
  assert.deepEqual(statuses, [200, 200, 429]);
});

for (const [proxies, expected] of [
  ["0", [200, 429, 429]],
  ["1", [200, 429, 200]],
]) {
  test(`behind ${proxies} trusted proxies, a caller cannot choose its address`, async () => {
    const limited = await startFixture("--burst", "1", "--proxies", proxies);
    const replies = [];
    for (const hops of ["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2"])
      replies.push(await call(limited.url, "whoami", {}, { headers: { "x-forwarded-for": hops } }));
    assert.deepEqual(
      replies.map(({ status }) => status),
      expected,
    );
    assert.match(replies[1].headers.get("retry-after"), /^[56]\d$/);
  });
}

test("each call leaves one audit event, with no token and no argument unless asked", async () => {
  const server = await startFixture("--issuer", issuer);
  const token = await sign();
  for (const [name, input] of [
    ["nap", { millis: 0, extra: "private" }],
    ["nap", { millis: "private" }],
    ["guarded", {}],
  ])
    await call(server.url, name, input, bearing(token));
  await call(server.url, "nap", { millis: 0 });
  const events = () =>
    [...server.log().matchAll(/audit: tool="(.+)" caller=(\S+) outcome="(\w+)" duration_ms=[\d.]+$/gm)].map((match) =>
      match.slice(1).join(" "),
    );
  await eventually(events, [
    "nap user-1 ok",
    "nap user-1 invalid",
    "guarded user-1 forbidden",
    "nap 127.0.0.1 unauthorized",
  ]);
  assert.ok(!server.log().includes("private") && !server.log().includes(token.split(".")[2]));

  const talkative = await startFixture("--audit-arguments");
  await call(talkative.url, "nap", { millis: 0, extra: "private" });
  await eventually(talkative.log, /arguments=.*private/);
});
