import { test } from "node:test";
import { connect, startDemo } from "../support/demo.js";
import { compare, describe, row } from "./measure.js";
import { pickers } from "./pages.js";

test("size", async () => {
  const bytes = Object.fromEntries(Object.entries(pickers()).map(([name, html]) => [name, [Buffer.byteLength(html)]]));
  compare("Default ÷ React", bytes.default, bytes.react, "≤ 0.95");
  compare("Native bridge ÷ React", bytes.native, bytes.react, "≤ 0.70");
  compare("Native bridge, wasm only ÷ vanilla", bytes.wasmOnly, bytes.vanilla, "≤ 0.70");
  row("No library", describe(bytes.floor));

  const client = await connect((await startDemo()).url);
  for (const { name, uri } of (await client.listResources()).resources)
    row(name, describe([(await client.readResource({ uri })).contents[0].text.length]));
});
