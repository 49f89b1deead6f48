// A real OAuth authorization server on loopback, with a simulated user who consents to every request.

import { exportJWK, generateKeyPair } from "jose";
import Provider from "oidc-provider";
import { listen } from "./demo.js";

/** The secret of the OAuth client `fixture`, which may introspect tokens. */
export const INTROSPECTION_SECRET = "a secret + more: 100%";

/** The OAuth client of a pre-registered host. Other hosts use dynamic client registration. */
export const HOST_CLIENT = {
  client_id: "host",
  redirect_uris: ["http://127.0.0.1:1/callback"],
  token_endpoint_auth_method: "none",
};

/** `format` is the access token format, `jwt` or `opaque`. The returned `asked` lists the scopes of each login. */
export async function startAuthorizationServer(format) {
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  const asked = [];
  const issuer = await listen((request, response) =>
    request.url.startsWith("/interaction/") ? agree(request, response) : handle(request, response),
  );
  const provider = new Provider(issuer, {
    jwks: { keys: [await exportJWK(privateKey)] },
    scopes: ["openid", "offline_access", "read", "write"],
    clients: [
      { client_id: "fixture", client_secret: INTROSPECTION_SECRET, grant_types: [], response_types: [] },
      HOST_CLIENT,
    ],
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      introspection: { enabled: true, allowedPolicy: () => true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_, audience) => ({ audience, scope: "read write", accessTokenFormat: format }),
      },
    },
  });
  const handle = provider.callback();

  async function agree(request, response) {
    const { params } = await provider.interactionDetails(request, response);
    asked.push(
      params.scope
        .split(" ")
        .filter((scope) => scope !== "offline_access")
        .toSorted()
        .join(" "),
    );
    const grant = new provider.Grant({ accountId: "user-1", clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grant.addResourceScope(params.resource, params.scope);
    const result = { login: { accountId: "user-1" }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  }
  return { issuer, asked };
}

/** Follows redirects as a browser does, and gives the first address that is not the issuer's. */
export async function browse(start) {
  const cookies = new Map();
  let url = new URL(start);
  while (url.origin === new URL(start).origin) {
    const response = await fetch(url, { redirect: "manual", headers: { cookie: [...cookies.values()].join("; ") } });
    for (const [pair] of response.headers.getSetCookie().map((cookie) => cookie.split(";")))
      cookies.set(pair.split("=")[0], pair);
    if (!response.headers.has("location")) throw new Error(`${url} gave ${response.status}: ${await response.text()}`);
    url = new URL(response.headers.get("location"), url);
  }
  return url;
}
