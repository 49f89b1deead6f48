// How the preview handles and reports tool calls: consent, the audit log, progress, and what the model gets.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/chromium.js";
import { startDev } from "../support/cli.js";
import { openScripted } from "../support/preview.js";
import { startScripted } from "../support/scripted-server.js";

const server = await startScripted();
const { origin } = await startDev(["--url", server.url]);

function open(t) {
  server.calls.length = 0;
  return openScripted(t, origin);
}
const callsOf = (tool) => server.calls.filter(({ name }) => name === tool);
const count = (text, pattern) => text.match(pattern)?.length ?? 0;

/** Has the widget call a tool, without waiting for the answers. */
const startCalls = ({ inWidget }, tool, times = 1) =>
  inWidget(
    (_, [name, length]) => void Array.from({ length }, () => globalThis.request("tools/call", { name, arguments: {} })),
    [tool, times],
  );

test("a widget that polls is asked about one call at a time, and one answer can settle them all", async (t) => {
  const preview = await open(t);
  const { page, press, text } = preview;
  const audited = (pattern) => async () => count(await text("audit")(), pattern);
  await startCalls(preview, "write", 5);
  await eventually(async () => count(await text("wire")(), /widget: tools\/call/g), 5);
  assert.equal(await page.locator("dialog").count(), 1);
  await press("Decline");
  await eventually(audited(/write: declined/g), 1);
  await press("Allow");
  await eventually(audited(/write: ok/g), 1);
  await press("Always allow");
  await eventually(audited(/write: ok/g), 4);
  assert.equal(await page.getByLabel("Consent for write").inputValue(), "auto");

  await startCalls(preview, "slow-write", 3);
  await press("Always block");
  await eventually(audited(/slow-write: blocked/g), 3);
  assert.deepEqual([await page.locator("dialog").count(), callsOf("write").length, callsOf("slow-write")], [0, 4, []]);
});

test("a question is withdrawn with the widget that caused it", async (t) => {
  const preview = await open(t);
  await startCalls(preview, "write", 2);
  await preview.page.locator("dialog").waitFor();
  await preview.page.locator("#teardown").dispatchEvent("click");
  await eventually(async () => count(await preview.text("audit")(), /write: cancelled before it was sent/g), 2);
  assert.deepEqual([await preview.page.locator("dialog").count(), callsOf("write")], [0, []]);
});

test("consent that is given in one tab shows in another", async (t) => {
  const { page, request } = await open(t);
  const other = await page.context().newPage();
  await other.goto(origin);
  await other.getByText("Consent", { exact: true }).click();
  await other.getByLabel("Consent for write").selectOption("auto");
  await eventually(() => page.getByLabel("Consent for write").inputValue(), "auto");
  assert.equal((await request("tools/call", { name: "write", arguments: {} })).content[0].text, "Stored");
});

test("a write that was sent and then given up is not logged as cancelled", async (t) => {
  const preview = await open(t);
  const { press, choose, text } = preview;
  await startCalls(preview, "slow-write");
  await press("Always allow");
  await eventually(() => callsOf("slow-write").length, 1);
  await press("Remount");
  await eventually(text("audit"), /widget → slow-write: sent; it may have taken effect/);

  await choose("tool", "slow-write");
  await press("Run");
  await eventually(() => callsOf("slow-write").length, 2);
  await press("Cancel");
  await eventually(text("audit"), /model → slow-write: sent; it may have taken effect/);
  assert.doesNotMatch(await text("audit")(), /cancelled/);
});

test("streamed arguments reach a widget that is remounted before its handshake, and the tool is called", async (t) => {
  const { page, text } = await open(t);
  await page.getByLabel("Stream the arguments").check();
  // Remount is pressed as the first frame is added, which is before its script can run.
  await page.evaluate(() => {
    const observer = new MutationObserver((changes) => {
      if (!changes.some(({ addedNodes }) => addedNodes[0]?.tagName === "IFRAME")) return;
      observer.disconnect();
      document.querySelector("#remount").click();
    });
    observer.observe(document.querySelector("#turns"), { childList: true, subtree: true });
    document.querySelector("#run").click();
  });
  await eventually(() => callsOf("show").length, 2);
  await eventually(text("wire"), /tool-result[^]*tool-input-partial/);
});

test("a streamed call is made though its widget never shakes hands", async (t) => {
  const { page, widget, choose, text } = await open(t);
  await page.clock.install();
  await page.getByLabel("Stream the arguments").check();
  await choose("tool", "silent");
  await widget.getByText("Silent").waitFor();
  await page.clock.fastForward(5000);
  await eventually(text("audit"), /model → silent: ok/);
  assert.equal(await text("handshake")(), "Waiting for the handshake");
});

test("progress restarts the timeout of the model's call and the widget's, and silence does not", async (t) => {
  const preview = await open(t);
  const { page, widget, choose, press, text } = preview;
  await page.clock.install();
  await choose("tool", "slow");
  await eventually(() => callsOf("slow").length, 1);
  await widget.getByText("Waiting").waitFor();
  await eventually(text("handshake"), "Connected");
  await widget
    .locator("p")
    .evaluate(
      () => void globalThis.request("tools/call", { name: "slow", arguments: {}, _meta: { progressToken: 1 } }),
    );
  await eventually(() => callsOf("slow").length, 2);
  for (const progress of [1, 2, 3]) {
    await page.clock.fastForward(25_000);
    for (const call of callsOf("slow")) await call.report(progress);
    await eventually(text("progress"), `Progress: ${progress}`);
    await eventually(async () => count(await text("wire")(), /host: notifications\/progress/g), progress);
  }
  for (const call of callsOf("slow")) call.finish();
  await eventually(async () => count(await text("audit")(), /slow: ok/g), 2);

  await press("Run");
  await eventually(() => callsOf("slow").length, 3);
  await page.clock.fastForward(61_000);
  await eventually(text("fallback"), /timed out/);
});

test("the logs mark what they drop and cut", async (t) => {
  const preview = await open(t);
  const { page, request, press, text } = preview;
  assert.equal(await text("audit-dropped")(), "");
  await startCalls(preview, "no-such-tool", 320);
  await eventually(text("audit-dropped"), /latest 300 entries.*dropped: 21\./);
  assert.match(await text("wire-dropped")(), /dropped: \d{3}\./);

  await request("tools/call", { name: "long", arguments: {} });
  await page.locator("#audit summary").first().click();
  await eventually(text("audit"), /x\n… cut here: 10\d{3} more characters/);
  await press("Show all");
  assert.match(await text("audit")(), /xEND/);
});

test("a widget's last words are its own conversation's, and not the next one's", async (t) => {
  const { inWidget, press, text } = await open(t);
  const leaveLastWords = () =>
    inWidget((paragraph) => {
      paragraph.textContent = "Leaving";
      const content = [{ type: "text", text: "Goodbye" }];
      globalThis.onTeardown = async () => {
        await globalThis.request("ui/update-model-context", { content });
        await globalThis.request("ui/message", { role: "user", content });
        await globalThis.request("ui/request-display-mode", { mode: "fullscreen" });
      };
    });
  await leaveLastWords();
  await press("Remount");
  await eventually(text("model-context"), "Goodbye");

  await leaveLastWords();
  await press("New conversation");
  await eventually(async () => count(await text("wire")(), /ui\/request-display-mode/g), 2);
  await press("Run");
  const mode = await inWidget(() => globalThis.context.displayMode);
  assert.equal(count(await text("wire")(), /ui\/update-model-context/g), 2);
  assert.deepEqual([await text("model-context")(), await text("events")(), mode], ["", "", "inline"]);
});

test("content of a kind that the host does not take is refused, or dropped with a word", async (t) => {
  const { request, emulate, text } = await open(t);
  const content = [
    { type: "text", text: "Look" },
    { type: "image", data: "AAAA", mimeType: "image/png" },
  ];
  const send = () => request("ui/message", { role: "user", content });
  assert.deepEqual(await send(), { isError: true });
  assert.match((await request("ui/update-model-context", { content })).message, /no image/);
  assert.match(await text("problems")(), /no image in the model's context[^]*no image in a message/);
  assert.deepEqual([await text("events")(), await text("model-context")()], ["", ""]);
  assert.deepEqual(await request("ui/message", { role: "user", content: [content[0]] }), {});

  await emulate("chatgpt");
  assert.deepEqual(await send(), {});
  await emulate("claude");
  await request("ui/update-model-context", { content: [content[0]], structuredContent: { a: 1 } });
  assert.equal(await text("model-context")(), "Look");
  assert.match(await text("problems")(), /structuredContent.*dropped/);
  await emulate("goose");
  assert.deepEqual(await send(), {});
  assert.match(await text("problems")(), /drops all of a message but its first text/);
  assert.equal((await text("events")()).match(/\[image\]/g).length, 1, "only from ChatGPT");
  // VS Code attaches the image: see `_handleUiMessage` in its chatMcpAppModel.ts.
  await emulate("vscode");
  assert.deepEqual(await send(), {});
  assert.match(await text("events")(), /Look\n\[image\]/);
});

test("what the model would see follows the host", async (t) => {
  const { choose, text } = await open(t);
  const json = '{"rows":"STRUCTURED"}';
  // docs/preview.md gives the source for each host's behaviour.
  for (const [tool, profile, expected] of [
    ["show", "spec", "SUMMARY\nASIDE"],
    ["show", "claude", "SUMMARY\nASIDE"],
    ["show", "chatgpt", `SUMMARY\nASIDE\n${json}`],
    ["show", "goose", "SUMMARY"],
    ["show", "vscode", json],
    ["text-only", "vscode", "SUMMARY"],
    ["textless", "claude", json],
    ["textless", "cursor", "(nothing)"],
  ]) {
    await choose("tool", tool);
    await choose("profile", profile);
    await eventually(text("model-result"), expected);
    assert.match(await text("model-rule")(), /^Emulated\./);
  }
  await choose("profile", "inspector");
  assert.deepEqual([await text("model-result")(), await text("model-rule")()], ["", "MCP Inspector 2 has no model."]);
});

test("arguments are repeated in headers as the schema asks, and a tool that asks wrongly is said to be left out", async (t) => {
  const { choose, request, text } = await open(t);
  await choose("tool", "regional");
  await eventually(text("fallback"), "Routed");
  await eventually(text("wire"), /tool-result[^]*tool-result/);
  for (const region of ["plain", " padded ", "", "=?base64?eA==?=", "line\nbreak"]) {
    const result = await request("tools/call", { name: "regional", arguments: { region, shard: 0, options: {} } });
    assert.equal(result.content?.[0].text, "Routed", JSON.stringify([region, result]));
  }
  assert.doesNotMatch(await text("tool")(), /bad-header/);
  assert.match(await text("client-warnings")(), /bad-header.*x-mcp-header/);
});

test("a key that is held down answers one question", async (t) => {
  const preview = await open(t);
  const { page, text } = preview;
  await startCalls(preview, "write", 2);
  await page.locator("dialog").waitFor();
  await page.keyboard.down("Enter");
  await eventually(text("audit"), /write: declined/);
  await page.locator("dialog button:focus:not([aria-disabled])").waitFor();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await preview.press("Allow");
  await eventually(text("audit"), /write: ok/);
});

test("a download has the name that its URI encodes", async (t) => {
  const { page, request } = await open(t);
  for (const [uri, name] of [
    ["file:///re%C3%A7u%201.txt", "reçu 1.txt"],
    ["file:///100%.txt", "100%.txt"],
  ]) {
    await request("ui/download-file", { contents: [{ type: "resource", resource: { uri, text: "a" } }] });
    const link = page.locator("#events a").first();
    assert.deepEqual([await link.innerText(), await link.getAttribute("download")], [name, name]);
  }
});
