// What the server does for particular hosts. Claude and ChatGPT are not run: each assumption names its source.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { connect, startDemo, startFixture } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { SAMPLES } from "../support/widgets.js";

const client = await connect((await startDemo()).url);
// After listing the tools, the client validates each result against its tool's output schema.
await client.listTools();
const show = (widget, more) =>
  client.callTool({ name: SAMPLES[widget][0], arguments: { ...SAMPLES[widget][1], ...more } });

// VS Code's mcpLanguageModelToolContribution.ts, and anthropics/claude-code, issue 79944.
test("a host that gives the model structuredContent in place of the text still gives it the text", async () => {
  for (const widget of Object.keys(SAMPLES)) {
    const { content, structuredContent } = await show(widget);
    assert.equal(
      structuredContent ? structuredContent._text : content.map(({ text }) => text).join(),
      content[0].text,
      widget,
    );
  }
  assert.match((await show("diff-review")).structuredContent._text, /Wait for the user[^]*\+pub fn total/);
});

test("the explorer's rows are sent once, where no model reads them", async () => {
  const { content, structuredContent, _meta } = await show("data-explorer");
  assert.equal(content.length, 1);
  assert.deepEqual(Object.keys(structuredContent).toSorted(), ["_text", "_widgetOnly", "is_cut", "names", "row_count"]);
  const own = await show("data-explorer", { _wholeOutput: true });
  assert.deepEqual(own.structuredContent, _meta["mcp-widget/output"]);
  assert.ok(own.structuredContent.first[0].values.length > 100);
});

async function domainsOf(server) {
  const { contents } = await (await connect(server.url)).readResource({ uri: "ui://fixture/show" });
  return [contents[0]._meta["openai/widgetDomain"], contents[0]._meta.ui.domain];
}

// Doist/todoist-mcp, issue 432.
test("ChatGPT and Claude each get their own form of a widget's domain", async () => {
  const url = "https://tools.example/mcp";
  const hash = createHash("sha256").update(url).digest("hex").slice(0, 32);
  assert.deepEqual(await domainsOf(await startFixture("--public-url", url)), [
    "https://app.example",
    `${hash}.claudemcpcontent.com`,
  ]);
  const unaware = await startFixture();
  assert.deepEqual(await domainsOf(unaware), ["https://app.example", undefined]);
  await eventually(unaware.log, /Set `Server::public_url`/);
});

// makenotion/notion-mcp-server, issue 341, and "Custom Headers from Tool Parameters" in MCP 2026-07-28.
test("a server starts with tools that a host refuses, and warns of each", async () => {
  const { log } = await startFixture("--refused-tools");
  await eventually(
    log,
    /`files.read` has a `.` in its name[^]*`files.read` has `oneOf`[^]*`route` has an `x-mcp-header`/,
  );
});
