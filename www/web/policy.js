// The content security policy that a host puts on a widget.

/** @typedef {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiResourceCsp} Csp */

/**
 * The specification's default policy, widened by the domains that the widget declares.
 * @param {Csp | undefined} csp
 * @param {string[]} scriptSources Such as `'wasm-unsafe-eval'`, which some hosts add.
 */
export function policy(csp, scriptSources) {
  // A declared domain must not bring keywords or directives of its own.
  /** @param {string[] | undefined} domains */
  const origins = (domains) => (domains ?? []).filter((domain) => !/[\s;,'"]/.test(domain));
  const resources = origins(csp?.resourceDomains);
  const directives = {
    "default-src": [],
    "script-src": ["'self'", "'unsafe-inline'", ...scriptSources, ...resources],
    "style-src": ["'self'", "'unsafe-inline'", ...resources],
    "img-src": ["'self'", "data:", ...resources],
    "media-src": ["'self'", "data:", ...resources],
    "font-src": resources,
    "object-src": [],
    "connect-src": origins(csp?.connectDomains),
    "frame-src": origins(csp?.frameDomains),
    "base-uri": origins(csp?.baseUriDomains),
  };
  return Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(" ") || "'none'"}`)
    .join("; ");
}

/**
 * Puts the policy before anything in `html` that could run.
 * @param {string} html
 * @param {string} contentPolicy
 */
export function withPolicy(html, contentPolicy) {
  const meta = document.createElement("meta");
  meta.httpEquiv = "Content-Security-Policy";
  meta.content = contentPolicy;
  return `<!doctype html>${meta.outerHTML}${html}`;
}
