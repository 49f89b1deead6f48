// Serves a page of this folder, for the hosts that are libraries and not whole products.

import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { listen } from "../../support/demo.js";

const pageFile = (name) => fileURLToPath(new URL(`../pages/${name}`, import.meta.url));
const TYPES = { ".js": "text/javascript", ".css": "text/css" };

/** Bundles the page, and serves it beside `api`, which handles every path under `/api`. Returns the origin. */
export async function servePage(name, api) {
  const { outputFiles } = await build({
    entryPoints: { page: pageFile(name) },
    bundle: true,
    splitting: true,
    format: "esm",
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
    loader: { ".woff": "empty", ".woff2": "empty", ".ttf": "empty" },
    external: ["maplibre-gl"],
    outdir: "/",
    write: false,
  });
  return listen((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    if (pathname.startsWith("/api")) return api?.(request, response);
    const file = outputFiles.find((output) => output.path === pathname);
    const type = TYPES[path.extname(pathname)] ?? "text/html";
    const body = file?.contents ?? (pathname === "/" ? readFileSync(pageFile("index.html")) : "");
    response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
  });
}
