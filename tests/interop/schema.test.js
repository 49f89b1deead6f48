// Validates a recording of a widget's messages against the official schemas. The tests of crates/app check that all
// three bridges match the same recording.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import * as core from "@modelcontextprotocol/core";
import Ajv from "ajv/dist/2020.js";
import { root } from "../support/places.js";

const read = (file) => readFileSync(path.join(root, file), "utf8");
const definitions = Object.values(
  JSON.parse(read("tests/node_modules/ext-apps-2/dist/src/generated/schema.json")).$defs,
);
const schemas = new Map(
  definitions.filter(({ properties }) => properties?.method).map((schema) => [schema.properties.method.const, schema]),
);
const record = read("crates/app/tests/bridge/wire.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** These pass between a host and its sandbox proxy, and never reach a widget. */
const PROXY_METHODS = new Set(["ui/notifications/sandbox-proxy-ready", "ui/notifications/sandbox-resource-ready"]);
const FROM_HOST = /^ui\/(resource-teardown|notifications\/(tool-|host-))/;

const CORE_SCHEMAS = {
  "tools/call": core.CallToolRequestSchema,
  "resources/read": core.ReadResourceRequestSchema,
  "resources/list": core.ListResourcesRequestSchema,
  "sampling/createMessage": core.CreateMessageRequestSchema,
  "notifications/message": core.LoggingMessageNotificationSchema,
  "notifications/cancelled": core.CancelledNotificationSchema,
  "notifications/tools/list_changed": core.ToolListChangedNotificationSchema,
};

test("the schema has no method that we lack, and the record has each one that a widget sends", () => {
  const ours = new Set(
    [...read("crates/protocol/src/method.rs").matchAll(/^ +\w+ = "([^"]+)" \(/gm)].map(([, method]) => method),
  );
  const official = [...schemas.keys()].filter((method) => !PROXY_METHODS.has(method));
  assert.ok(official.length >= 16);
  assert.deepEqual(
    official.filter((method) => !ours.has(method)),
    [],
  );
  assert.deepEqual(
    official.filter((method) => !FROM_HOST.test(method) && !record.some((message) => message.method === method)),
    [],
  );
});

test("every recorded message is valid", () => {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  for (const message of record) {
    core.JSONRPCMessageSchema.parse(message);
    const { method, params = {}, result } = message;
    if (schemas.has(method))
      assert.ok(ajv.validate(schemas.get(method), { method, params }), `${method}: ${ajv.errorsText()}`);
    else if (result)
      (result.tools
        ? core.ListToolsResultSchema
        : result.content
          ? core.CallToolResultSchema
          : core.EmptyResultSchema
      ).parse(result);
    else if (method !== "ui/from-the-future") CORE_SCHEMAS[method].parse({ method, params });
  }
});
