// Serves the page that plays the host, for any browser.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { listen } from "./demo.js";

/** For each engine, the extra CSP `script-src` sources that make a widget run on it. */
export const ENGINES = { js: [], wasm: ["'wasm-unsafe-eval'"] };

const pageFile = (name) => fileURLToPath(new URL(`page/${name}`, import.meta.url));
const script = buildSync({
  entryPoints: [pageFile("host.js")],
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
}).outputFiles[0].text;

export const hostOrigin = await listen((request, response) => {
  const [type, body] =
    request.url === "/host.js" ? ["text/javascript", script] : ["text/html", readFileSync(pageFile("index.html"))];
  response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
});
