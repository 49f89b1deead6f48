// Checks that both our Rust server and our Python package follow docs/conventions.md.

import assert from "node:assert/strict";
import { randomBytes, randomUUID } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { check, execute } from "../support/cli.js";
import { conventionServers } from "../support/conventions.js";
import { ERAS, connect, temporaryFolder } from "../support/demo.js";
import { download, sha256 } from "../support/download.js";
import { eventually } from "../support/eventually.js";
import { builtWidget, root } from "../support/places.js";
import { python } from "../support/python.js";

const html = builtWidget("contact-picker");
const built = JSON.parse(readFileSync(html.replace(/html$/, "json"), "utf8"));
const URI = "ui://contacts/picker.html";
const pythonServer = (file) => conventionServers(file, URI).Python;
const SERVERS = conventionServers(html, URI);
const PART = 262_144;

const textOf = ({ content }) => content.map(({ text }) => text).join("\n");

const clients = {};
for (const [language, command] of Object.entries(SERVERS)) clients[language] = await connect(command, {});

for (const [language, command] of Object.entries(SERVERS)) {
  const client = clients[language];
  const call = (name, input, options) => client.callTool({ name, arguments: input }, options);
  const output = async (name, input) => {
    const result = await call(name, input);
    assert.ok(!result.isError, textOf(result));
    return result.structuredContent;
  };
  const refusal = async (name, input) => {
    const result = await call(name, input);
    assert.equal(result.isError, true);
    return textOf(result);
  };
  const look = async (id, tool = "mcp_widget_get_task") => {
    const result = await call(tool, { id, ask: false });
    return { ...result, ...JSON.parse(result.content.at(-1).text) };
  };

  describe(language, () => {
    test("`check` finds nothing", async () => {
      assert.deepEqual((await check(["--no-browser", "--", ...command])).findings, []);
    });

    for (const [era, options] of Object.entries(ERAS)) {
      test(`the widget has all its _meta, under the URI of any build, for a client of ${era}`, async () => {
        const other = await connect(command, options);
        const { tools } = await other.listTools();
        assert.deepEqual(tools.find(({ name }) => name === "show")._meta, {
          ui: { resourceUri: built.uri, visibility: ["model", "app"] },
          "ui/resourceUri": built.uri,
          "openai/outputTemplate": built.uri,
          "openai/widgetAccessible": true,
        });
        assert.deepEqual((await other.listResources()).resources, [built]);
        for (const uri of [built.uri, built.uri.replace(/=.*/, "=0123456789abcdef"), built.uri.split("?")[0]]) {
          const [{ text, ...contents }] = (await other.readResource({ uri })).contents;
          assert.deepEqual(contents, { uri, mimeType: built.mimeType, _meta: built._meta });
          assert.ok(text === readFileSync(html, "utf8"));
        }
        const long = { name: "count", arguments: { steps: 1, _task: randomUUID() } };
        assert.equal((await other.callTool(long)).structuredContent.steps, 1);
      });
    }

    test("a result names its tool, and each call of a widget's tool has an id of its own", async () => {
      const one = await call("show", {});
      const other = await call("show", { _wholeOutput: true });
      assert.equal(one._meta["mcp-widget/tool"], "show");
      assert.notEqual(one._meta["mcp-widget/call"], other._meta["mcp-widget/call"]);
    });

    test("the schema's errors and the handler's are field errors, as a list and as text", async () => {
      for (const [lines, expected, message] of [
        [[{ count: 1 }, { count: 0 }], "lines[1].count", /1/],
        [[{}], "lines[0].count", /./],
        [[{ count: "many" }], "lines[0].count", /integer|whole number/],
        [[{ count: 1 }, { count: 4 }], "lines[1].count", /^Only 3 are in stock$/],
      ]) {
        const result = await call("order", { lines });
        const [error, ...others] = result._meta["mcp-widget/fields"];
        assert.deepEqual([result.isError, error.path, others], [true, expected, []]);
        assert.match(error.message, message);
        assert.equal(textOf(result), `\`${expected}\`: ${error.message}`);
      }
    });

    /** Sends all parts but those that are `skipped`, and gives the step that finishes the file. */
    async function sendParts(file, skipped = []) {
      const step = { upload_id: randomUUID(), target: { folder: "in" }, name: "reçu.bin", size: file.length };
      for (let index = 0; index === 0 || index * PART < file.length; index++) {
        const data = file.subarray(index * PART, (index + 1) * PART).toString("base64");
        if (!skipped.includes(index)) await output("attach", { ...step, action: "part", index, data });
      }
      return { ...step, action: "finish", sha256: sha256(file) };
    }

    test("an upload is stored once, however often its finish is sent", async () => {
      for (const size of [0, PART, 2 * PART + 5]) {
        const { stored } = await output("show", {});
        const file = randomBytes(size);
        const isLong = size > 2 * PART;
        const lastPart = isLong ? { index: 2, data: file.subarray(2 * PART).toString("base64") } : {};
        const finish = { ...(await sendParts(file, isLong ? [2] : [])), ...lastPart };
        const receipts = [await output("attach", finish), await output("attach", finish)];
        for (const receipt of receipts)
          assert.deepEqual(receipt, { action: "finish", output: { path: "in/reçu.bin", size } });
        assert.equal((await output("show", {})).stored, stored + 1);
      }
    });

    test("an upload that is damaged, incomplete, cancelled, too large or oddly named is refused", async () => {
      const { stored } = await output("show", {});
      const file = randomBytes(PART + 5);
      const damaged = { ...(await sendParts(file)), sha256: "0" };
      assert.equal(await refusal("attach", damaged), expectedText("reçu.bin was damaged on its way. Send it again."));
      assert.match(
        await refusal("attach", await sendParts(file, [0])),
        /Parts of reçu.bin are missing. Send it again.$/,
      );
      const finish = await sendParts(file);
      await output("attach", { ...finish, action: "cancel" });
      assert.match(await refusal("attach", finish), /are missing/);

      const part = { ...finish, action: "part", index: 0, data: "" };
      assert.match(
        await refusal("attach", { ...part, size: 1_000_001 }),
        /has 1000001 bytes, and the most allowed is 1000000/,
      );
      assert.match(await refusal("attach", { ...part, name: "../a" }), /without slashes/);
      assert.equal(await refusal("attach", part), `\`data\`: this must be ${PART} bytes in base64`);
      assert.equal(await refusal("attach", { ...part, index: 2 }), "`index`: this must be less than 2");
      assert.equal((await output("show", {})).stored, stored);
    });

    /** The official Python server puts the tool's name before an error, and a widget takes it off again. */
    const expectedText = (text) => (language === "Python" ? `Error executing tool attach: ${text}` : text);

    test("a download of any size comes whole, from memory or from a file, in results that every host passes on", async () => {
      const file = path.join(temporaryFolder(), "reçu.bin");
      const read = async (step) => {
        const result = await call("fetch", step);
        assert.ok(JSON.stringify(result).length < 130_000);
        return result.structuredContent;
      };
      for (const [size, partCount] of [
        [0, 1],
        [90_000, 1],
        [2_000_001, 23],
      ]) {
        const contents = randomBytes(size);
        writeFileSync(file, contents);
        for (const in_memory of [true, false]) {
          const got = await download(read, { path: file, in_memory });
          assert.deepEqual([got.name, got.mime_type, got.size, got.partCount], ["reçu.bin", "a/b", size, partCount]);
          assert.ok(got.bytes.equals(contents));
        }
      }
      const small = await call("fetch", {
        download_id: "a",
        target: { path: file, in_memory: true },
        offset: 0,
        part_bytes: 45_000,
      });
      assert.deepEqual(JSON.parse(textOf(small)), small.structuredContent);
    });

    test("a download keeps the file that it began with, and one that a server must open again is compared", async () => {
      const file = path.join(temporaryFolder(), "a.bin");
      writeFileSync(file, "first");
      const step = { download_id: randomUUID(), target: { path: file, in_memory: true }, offset: 0, part_bytes: 2 };
      const next = { ...step, offset: 2, sha256: (await output("fetch", step)).sha256 };
      writeFileSync(file, "other");
      assert.equal(atob((await output("fetch", next)).data), "rs");
      assert.match(await refusal("fetch", { ...next, download_id: "new" }), /reçu.bin has changed during its download/);
      assert.equal(await refusal("fetch", { ...next, offset: 6 }), "`offset`: this must be at most 5");
    });

    test("a task outlasts its call, tells its progress, and is not run twice", async () => {
      const { finished } = await output("show", {});
      const input = { steps: 30, _task: randomUUID() };
      assert.equal((await look(input._task)).taskStatus, "unknown");
      const givingUp = new AbortController();
      const lost = call("count", input, { signal: givingUp.signal }).catch(() => {});
      await eventually(async () => (await look(input._task)).progress?.progress > 0, true);
      givingUp.abort();
      await lost;
      const { taskStatus, progress } = await look(input._task);
      assert.deepEqual([taskStatus, progress.total, progress.message], ["running", 30, "Counting"]);
      assert.equal((await output("count", input)).steps, 30);
      const ended = await look(input._task);
      assert.deepEqual([ended.taskStatus, ended.structuredContent.steps], ["ended", 30]);
      assert.match(await refusal("count", { ...input, steps: 1 }), /Another call has started a task of this name/);
      assert.equal((await output("show", {})).finished, finished + 1);
    });

    test("a task that is cancelled stops, and one that fails has ended with its error", async () => {
      const { finished } = await output("show", {});
      const id = randomUUID();
      const waiting = refusal("count", { steps: 600, _task: id });
      await eventually(async () => (await look(id)).taskStatus, "running");
      await look(id, "mcp_widget_cancel_task");
      assert.equal(await waiting, "The task was cancelled.");
      assert.equal((await look(id)).taskStatus, "cancelled");
      assert.equal((await output("show", {})).finished, finished);

      const failing = randomUUID();
      assert.equal(await refusal("count", { steps: 0, _task: failing }), "`steps`: There is nothing to count");
      const { taskStatus, isError } = await look(failing);
      assert.deepEqual([taskStatus, isError], ["ended", true]);
      assert.match(await refusal("count", { steps: 1, _task: "short" }), /^`_task`: this must be random text/);
    });

    test("without a task's name, a long tool is a plain call with progress", async () => {
      const reports = [];
      await call("count", { steps: 5 }, { onprogress: ({ total }) => reports.push(total) });
      assert.ok(reports.length > 0 && reports.every((total) => total === 5));
    });
  });
}

test("each sentence that the Python package shares with the widget's catalogues is the protocol crate's", async () => {
  const source = readFileSync(path.join(root, "crates/protocol/src/messages.rs"), "utf8");
  const script = "import json; from mcp_widget.field_errors import MESSAGES; print(json.dumps([*MESSAGES.values()]))";
  const sentences = JSON.parse((await execute(python, ["-c", script])).stdout).map((text) =>
    text.replace(/\{\w+\}/, "{}"),
  );
  assert.deepEqual(
    sentences.filter((text) => text !== "{}" && !source.includes(`= "${text}";`)),
    [],
  );
});

test("Python serves a widget as people save it, and names a pair of files that does not belong together", async () => {
  const file = path.join(temporaryFolder(), "picker.html");
  const start = () => execute(python, pythonServer(file).slice(1), { timeout: 30_000 });
  writeFileSync(file, `\ufeff${readFileSync(html, "utf8").replaceAll("\n", "\r\n")}`);
  assert.match((await start()).stderr, /Cannot read .*picker\.json, which the build writes/);
  copyFileSync(html.replace(/html$/, "json"), file.replace(/html$/, "json"));
  assert.deepEqual((await check(["--no-browser", "--", ...pythonServer(file)])).findings, []);
  writeFileSync(file, "<!doctype html>");
  assert.match((await start()).stderr, /are not from one build/);
});

test("Python names the right field where a union's tag is also a field's name", async () => {
  const script = `
from typing import Annotated, Literal
from pydantic import BaseModel, Field, ValidationError
from mcp_widget.field_errors import from_validation
class Card(BaseModel):
    kind: Literal["card"]
    card: str
    cvc: int
class Cash(BaseModel):
    kind: Literal["cash"]
class Order(BaseModel):
    pay: Annotated[Card | Cash, Field(discriminator="kind")]
for rest in [{"card": "1", "cvc": "x"}, {"card": "1"}, {"card": 1, "cvc": 1}]:
    given = {"pay": {"kind": "card", **rest}}
    try:
        Order.model_validate(given)
    except ValidationError as error:
        print(*(path for path, _ in from_validation(error, given).errors))
`;
  assert.deepEqual((await execute(python, ["-c", script])).stdout.trim().split(/\s+/), [
    "pay.cvc",
    "pay.cvc",
    "pay.card",
  ]);
});

test("Python refuses at once an upload's function that could not work", async () => {
  for (const [signature, problem] of [
    ["(target: Empty, file: UploadedFile) -> None", /keep must not return None/],
    ["(target: Empty, file: UploadedFile) -> int | None", /keep must not return None/],
    ["(target: Empty, file: UploadedFile, more: int) -> int", /keep must take exactly \(target, file\)/],
  ]) {
    const script = `from mcp_widget import *\n@WidgetServer().upload(max_bytes=1)\ndef keep${signature}: ...`;
    assert.match((await execute(python, ["-c", script])).stderr, problem);
  }
});
