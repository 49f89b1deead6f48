// The content security policy that a host puts on a widget.

/** @typedef {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiResourceCsp} Csp */
/** @typedef {Partial<Record<"adds" | "removes", Record<string, string[]>>>} Changes A host's, by directive. */

/**
 * The specification's default policy, widened by the domains that the widget declares.
 * @param {Csp | undefined} csp
 * @param {Changes} changes
 */
export function policy(csp, { adds, removes }) {
  // Domains are filtered, so that one cannot inject keywords or directives into the policy.
  /** @param {string[] | undefined} domains */
  const origins = (domains) =>
    Array.isArray(domains) ? domains.filter((domain) => /^[\w*.:/[\]-]+$/.test(domain)) : [];
  const resources = origins(csp?.resourceDomains);
  const directives = {
    "default-src": [],
    "script-src": ["'self'", "'unsafe-inline'", ...resources],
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
    .map(([name, usual]) => {
      const sources = [...usual, ...(adds?.[name] ?? [])].filter((source) => !removes?.[name]?.includes(source));
      return `${name} ${sources.join(" ") || "'none'"}`;
    })
    .join("; ");
}

/**
 * @template {{ policy: Changes }} Profile
 * @param {Profile} profile
 * @param {string[]} sources To allow in `script-src`, which also rules WebAssembly and workers.
 */
export function withScriptSources(profile, sources) {
  const changed = structuredClone(profile);
  const adds = (changed.policy.adds ??= {});
  (adds["script-src"] ??= []).push(...sources);
  return changed;
}

/**
 * Whether a violation comes from a feature that libraries test for, and can do without.
 * @param {string} directive
 * @param {string} blocked
 */
export const isProbe = (directive, blocked) =>
  blocked === "eval" || blocked === "wasm-eval" || (directive === "worker-src" && blocked === "blob");

/** @type {Record<string, string>} */
const SETTINGS = {
  connect: "connect",
  script: "resource",
  style: "resource",
  img: "resource",
  media: "resource",
  font: "resource",
  frame: "frame",
  base: "base-uri",
};

/**
 * Returns advice on how to fix a violation.
 * @param {string} directive
 * @param {string} blocked A URL, a scheme, `eval` or `wasm-eval`.
 */
export function remedy(directive, blocked) {
  if (blocked === "wasm-eval")
    return 'No setting allows WebAssembly here. Ship JavaScript beside it, as engine = "auto" does.';
  if (blocked === "eval")
    return "No setting allows eval or new Function here. Use a build of the library that needs neither.";
  const kind = SETTINGS[directive.split("-")[0]];
  if (!kind || !/^(https?|wss?):\/\//.test(blocked))
    return "No setting allows this here. Do without it, or load it from an origin that the widget declares.";
  const key = kind.replace("-u", "U");
  return `Add "${new URL(blocked).origin}" to csp.${kind}-domains in Cargo.toml, which is _meta.ui.csp.${key}Domains of the resource.`;
}
