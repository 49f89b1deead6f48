// The official clients log in at a real authorization server: discovery, registration, PKCE and step-up authorization.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import {
  HOST_CLIENT,
  INTROSPECTION_SECRET,
  browse,
  startAuthorizationServer,
} from "../support/authorization-server.js";
import { ERAS, atEnd, startFixture } from "../support/demo.js";
import { pythonPrograms, root } from "../support/places.js";
import { call } from "../support/rpc.js";
import { freePort } from "../support/services.js";

async function startGuarded(issuer, format) {
  const port = String(await freePort());
  const own = ["--port", port, "--resource", `http://127.0.0.1:${port}/mcp`, "--initial-scope", "read"];
  const check = format === "opaque" ? ["--introspect", INTROSPECTION_SECRET] : [];
  return (await startFixture("--issuer", issuer, "--discover", ...own, ...check)).url;
}

/** Calls a tool, and logs in whenever the client says that it must. */
function userOf(url, options) {
  const kept = {};
  const authProvider = {
    redirectUrl: HOST_CLIENT.redirect_uris[0],
    clientMetadata: HOST_CLIENT,
    clientInformation: () => HOST_CLIENT,
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    redirectToAuthorization: async (address) => void (kept.callback = await browse(address)),
  };
  async function use(name, mayLogIn = true) {
    const transport = new StreamableHTTPClientTransport(new URL(url), { authProvider });
    const client = new Client({ name: "tests", version: "0" }, options);
    atEnd(() => client.close());
    try {
      await client.connect(transport);
      return (await client.callTool({ name })).structuredContent.caller;
    } catch (error) {
      if (!(error instanceof UnauthorizedError && mayLogIn)) throw error;
      await transport.finishAuth(kept.callback.searchParams);
      return use(name, false);
    }
  }
  return { use, kept };
}

for (const format of ["jwt", "opaque"]) {
  for (const [era, options] of Object.entries(ERAS)) {
    test(`TypeScript logs in and steps up, with ${format} tokens and ${era}`, async () => {
      const { issuer, asked } = await startAuthorizationServer(format);
      const { use, kept } = userOf(await startGuarded(issuer, format), options);
      assert.deepEqual([await use("whoami"), await use("guarded")], ["user-1", "user-1"]);
      assert.deepEqual(asked, ["read", "read write"]);

      const another = await startGuarded(issuer, format);
      for (const token of [kept.tokens.access_token, "made-up"])
        assert.equal(
          (await call(another, "whoami", {}, { headers: { authorization: `Bearer ${token}` } })).status,
          401,
        );
    });
  }

  test(`Python logs in and steps up, with ${format} tokens`, async () => {
    const { issuer, asked } = await startAuthorizationServer(format);
    const args = [path.join(root, "tests/interop/login.py"), await startGuarded(issuer, format)];
    const { stdout } = await promisify(execFile)(path.join(pythonPrograms, "python"), args, { timeout: 60_000 });
    assert.deepEqual(stdout.trim().split(/\s+/), ["user-1", "user-1"]);
    assert.deepEqual(asked, ["read", "read write"]);
  });
}
