// The rows of the hosts that cannot be run here. The cells under "Demo widgets" rest on browser/contrast.

import assert from "node:assert/strict";
import { test } from "node:test";
import { testEmulatedHost } from "./support/row.js";
import { COLUMNS, TABLE } from "./support/table.js";

const EMULATED = { Claude: "claude", ChatGPT: "chatgpt", Goose: "goose", Cursor: "cursor", "Minimal hosts": "minimal" };
const RUN = ["VS Code", "Vercel AI SDK", "CopilotKit", "Qwen Code", "MCP Inspector", "`@mcp-ui/client`"];

test("the table has no row or column that nothing checks, and each cell says how it was found", () => {
  assert.deepEqual(COLUMNS, ["Demo widgets", "Engine", "Pick", "Booking", "Model context", "Live edit", "Remount"]);
  assert.deepEqual(Object.keys(TABLE), [...RUN, ...Object.keys(EMULATED)]);
  for (const [host, cells] of Object.entries(TABLE))
    for (const column of COLUMNS) assert.match(cells[column], RUN.includes(host) ? /. \(run\)$/ : /. \(emulated\)$/);
});

for (const [name, profile] of Object.entries(EMULATED)) testEmulatedHost(name, profile);
