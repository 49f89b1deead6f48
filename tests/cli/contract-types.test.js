// What `contract` writes compiles without a warning, and carries real calls and results unchanged.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { cli, execute, officialServer } from "../support/cli.js";
import { connect, temporaryFolder } from "../support/demo.js";
import { builtWidget, program, root, targetFolder } from "../support/places.js";
import { succeeds } from "../support/project.js";
import { python } from "../support/python.js";
import { shareBuilds } from "../support/shared-builds.js";
import { BY_NAME, ODD_TOOLS, PROSE, UNTYPED } from "./contract/odd-tools.js";
import { exampleServers, serveTools } from "./contract/support.js";

const cwd = temporaryFolder();
const file = (name) => path.join(cwd, name);
const fixture = (name) => path.join(root, "tests/cli/contract", name);
const cargo = (...args) => execute("cargo", args, { cwd, env: { CARGO_TARGET_DIR: targetFolder() } });

const EXAMPLES = exampleServers();
const SERVERS = {
  basic: officialServer("basic-react"),
  budget: officialServer("budget-allocator"),
  debug: [...officialServer("debug"), `--log-file=${file("debug.log")}`],
  zod: [process.execPath, fixture("zod-server.js")],
  pydantic: [python, fixture("pydantic_server.py")],
  package: [python, path.join(root, "tests/interop/conventions.py"), file("not-built.html"), "ui://tests/none"],
  rust: [program("fixture-server"), "--conventions", builtWidget("contact-picker")],
  odd: await serveTools(ODD_TOOLS),
};
const MODULES = [...Object.keys(SERVERS), ...Object.keys(EXAMPLES)];

const sourceOf = (server) => readFileSync(file(`src/${server}.rs`), "utf8");
const contract = (server, ...flags) =>
  cli(["contract", "--out", file(`src/${server}.rs`), ...flags].concat(server === "odd" ? [] : "--", SERVERS[server]));
const warnings = {};
const clients = {};

/** The tool's constants, and `input` and `output` after they were decoded and encoded by its Rust types. */
function inRust(server, tool, values = {}) {
  const input = JSON.stringify({ server, tool, ...values });
  return JSON.parse(execFileSync(program("contracts"), { input, encoding: "utf8" }));
}

/** Calls a tool with what Rust has encoded, and has Rust read the result. `omitted` are optional fields that are null. */
async function roundTrip(server, tool, input, omitted = []) {
  assert.deepEqual(inRust(server, tool, { input }).input, input);
  clients[server] ??= await connect(SERVERS[server] ?? EXAMPLES[server], {});
  const {
    structuredContent: output,
    content,
    isError,
  } = await clients[server].callTool({ name: tool, arguments: input });
  assert.ok(output && !isError, content[0]?.text);
  const expected = JSON.stringify(output, (key, value) =>
    value === null && omitted.includes(key) ? undefined : value,
  );
  assert.deepEqual(inRust(server, tool, { output }).output, JSON.parse(expected));
  return output;
}

function hasLines(server, ...lines) {
  const written = sourceOf(server)
    .split("\n")
    .map((line) => line.trim());
  for (const line of lines) assert.ok(written.includes(line), `${line} is not in:\n${sourceOf(server)}`);
}

test("each contract compiles with serde and the protocol crate alone, and has no doctest", async () => {
  mkdirSync(file("src"));
  for (const server of Object.keys(SERVERS)) warnings[server] = succeeds(await contract(server));
  for (const name of Object.keys(EXAMPLES))
    cpSync(path.join(root, "examples", name, "contract.rs"), file(`src/${name}.rs`));
  // The generated modules do not need serde_json. Only the test's own program uses it.
  for (const server of MODULES) assert.doesNotMatch(sourceOf(server), /serde_json/);

  const calls = MODULES.flatMap((server) =>
    [...sourceOf(server).matchAll(/^impl Tool for (\w+)/gm)].map(
      ([, tool]) => `answer::<contracts::${server}::${tool}>("${server}", &request);`,
    ),
  );
  writeFileSync(file("src/tools.rs"), `{\n${calls.join("\n")}\n}`);
  writeFileSync(file("src/lib.rs"), `#![deny(warnings)]\n${MODULES.map((name) => `pub mod ${name};\n`).join("")}`);
  cpSync(fixture("round-trip.rs"), file("src/main.rs"));
  writeFileSync(
    file("Cargo.toml"),
    `[package]\nname = "contracts"\nedition = "2024"\n\n[dependencies]
mcp-widget-protocol = { path = ${JSON.stringify(path.join(root, "crates/protocol"))} }
serde = { version = "1", features = ["derive"] }
serde_json = "1"\n`,
  );
  shareBuilds(cwd);
  succeeds(await cargo("build"));
  const doctests = await cargo("test", "--doc");
  succeeds(doctests);
  assert.match(doctests.stdout, /running 0 tests/);
});

test("the official example servers", async () => {
  assert.match(warnings.basic, /`get-time`: `output` is untyped JSON: the tool has no output schema/);
  assert.deepEqual(inRust("basic", "get-time", { output: { time: "noon" } }).output, { time: "noon" });
  assert.doesNotMatch(warnings.budget + warnings.debug, /warning/);
  assert.equal((await roundTrip("budget", "get-budget-data", {})).analytics.history.length, 24);
  await roundTrip("debug", "debug-tool", { contentType: "resourceLink", largeInput: "abc", delayMs: 1.5 });
  await roundTrip("debug", "debug-refresh", {});
  await roundTrip("debug", "debug-log", { type: "test", payload: [1, { a: null }] });
  const { title, visibility, hints } = inRust("debug", "debug-refresh");
  assert.deepEqual([title, visibility, hints], ["Refresh Debug Info", "AppOnly", [false, true, false, true]]);
});

test("the examples in Python and TypeScript", async () => {
  for (const server of Object.keys(EXAMPLES)) {
    assert.equal((await roundTrip(server, "pick_contact", { filter: "sup" })).contacts[0].name, "Support");
    assert.equal((await roundTrip(server, "search_contacts", { offset: 1 })).contacts[0].name, "Sales");
    assert.equal(sourceOf(server).match(/type Output = ContactPage;/g).length, 2);
    assert.deepEqual(inRust(server, "pick_contact").hints, [true, false, true, true]);
  }
});

test("what Zod emits", async () => {
  const scalars = {
    count: Number.MAX_SAFE_INTEGER,
    offset: Number.MIN_SAFE_INTEGER,
    ratio: 0.1,
    id: "0b0e7d0e-8f0a-4c57-9d3c-2f1f3a5d6c7b",
    at: "2026-01-02T03:04:05Z",
    code: "abz",
    version: 2,
    parent: null,
  };
  assert.equal((await roundTrip("zod", "scalars", scalars)).order, "date");
  await roundTrip("zod", "scalars", { ...scalars, order: "-date", note: null, tags: [] }, ["note"]);
  const leaf = { name: "leaf", folders: [] };
  await roundTrip("zod", "containers", {
    point: [1.5, "a"],
    single: [true],
    scores: { a: 1 },
    sides: { left: true, right: false },
    loose: { extra: 1, more: [null] },
    nothing: {},
    json: { a: [1, "b", null, { c: false }] },
    root: { name: "root", folders: [leaf], link: leaf },
  });
  await roundTrip("zod", "unions", {
    shapes: [{ type: "circle", radius: 1 }, { type: "box", side: 2 }, { type: "square", side: 3 }, { type: "dot" }],
    sizes: ["auto", 1, [], [2], {}, { min: 3 }],
    either: { a: 1 },
  });
  hasLines("zod", "pub count: u64,", "pub offset: i64,", "pub at: String,", "pub point: (f64, String),", "MinusDate,");
  hasLines("zod", "pub scores: BTreeMap<String, i64>,", "pub folders: Vec<Folder>,", '#[serde(tag = "type")]', "Dot,");
  assert.deepEqual(warnings.zod.match(/^warning: .*? is untyped/gm), [
    "warning: `unions`: `input.either` is untyped",
    "warning: `unions`: `output.either` is untyped",
  ]);
  assert.match(
    inRust("zod", "scalars", { input: { ...scalars, order: "size" } }).input.refused,
    /`order`: unknown variant/,
  );
});

test("what Pydantic emits", async () => {
  const order = {
    id: "0b0e7d0e-8f0a-4c57-9d3c-2f1f3a5d6c7b",
    placed: "2026-01-02T03:04:05Z",
    price: "9.90",
    status: "in-transit",
    priority: 2,
    code: "AB",
    position: [1.5, 2],
    counts: { x1: 1 },
    details: { a: null },
    labels: ["a"],
    fees: { "in-transit": "90071992547409931.07" },
    size: "auto",
  };
  assert.equal((await roundTrip("pydantic", "order", { value: order }, ["note"])).limit, 10);
  assert.equal((await roundTrip("pydantic", "order", { value: { ...order, note: "a", limit: null } })).limit, null);
  const one = { op: "number", value: 1 };
  await roundTrip("pydantic", "calculate", {
    value: { op: "sum", left: one, right: { op: "sum", left: one, right: one } },
  });
  await roundTrip("pydantic", "chain", { value: { status: "open", next: { status: "open" } } }, ["next"]);
  await roundTrip("pydantic", "book", { value: { title: "Emma" } });
  await roundTrip("pydantic", "fruit", { value: { grams: 80 } });

  assert.doesNotMatch(warnings.pydantic, /warning/);
  hasLines(
    "pydantic",
    "pub enum Status {",
    "pub value: OrderData,",
    "type Output = OrderData;",
    "pub note: Option<String>,",
  );
  hasLines("pydantic", "pub price: Decimal,", "pub fees: BTreeMap<Status, Decimal>,", "pub size: OrderSize,");
  hasLines("pydantic", 'string_enum!(Status { Open = "open", InTransit = "in-transit" });');
  hasLines("pydantic", "pub value: BookItem,", "type Output = FruitItem;", "/// Schema: default 10.");
});

test("uploads, downloads, ranges and tasks get the protocol's own types, from a server whose widget is not built yet", () => {
  for (const [server, folder, stored, source] of [
    ["package", "Folder", "Stored", "Source"],
    ["rust", "AttachTarget", "AttachOutput", "FetchTarget"],
  ]) {
    hasLines(server, `type Input = UploadStep<${folder}>;`, `type Output = UploadReceipt<${stored}>;`);
    hasLines(server, `type Input = DownloadStep<${source}>;`, "type Output = DownloadPart;");
    hasLines(server, "type Input = RangeRequest<String>;", "type Output = FileRange;");
    assert.equal(sourceOf(server).match(/const LONG_RUNNING: bool = true;/g).length, 1);
    assert.doesNotMatch(sourceOf(server) + warnings[server], /mcp_widget_get_task|untyped/);
  }
});

test("names that are keywords, or that collide, keep their names in JSON", () => {
  const values = { input: BY_NAME, output: { value: { a: "a" } } };
  const { input, output } = inRust("odd", "names", values);
  assert.deepEqual({ input, output }, values);
  for (const tool of ["self", "get-time", "get_time", "getTime", "Value", "ok"])
    assert.deepEqual(inRust("odd", tool, { input: {} }).input, {});
});

test("a description arrives whole, whatever it contains", () => {
  for (const [index, prose] of PROSE.entries()) {
    const { title, description } = inRust("odd", `prose${index}`);
    assert.deepEqual([title, description], [prose, prose]);
  }
  assert.equal(inRust("odd", "cut").description, "Half \ufffd");
  assert.doesNotMatch(sourceOf("odd"), /^pub struct Injected|\u202e/m);
});

test("what is not understood stays JSON, and a warning says where and why", () => {
  const input = Object.fromEntries(Object.entries(UNTYPED).map(([name, [, value]]) => [name, value]));
  assert.deepEqual(inRust("odd", "untyped", { input }).input, input);
  for (const [name, [, , reason]] of Object.entries(UNTYPED))
    assert.match(
      warnings.odd.split("\n").find((line) => line.includes(`\`untyped\`: \`input.${name}`)),
      reason,
    );
});

test("a subtype carries its own fields and those that it inherits", () => {
  const cat = { kind: "cat", name: "Tom", lives: 9 };
  const input = {
    pets: [cat, { kind: "puppy", name: "Rex", pack: [cat], toy: "ball" }, { kind: "other", name: "Nemo" }],
    chosen: { kind: "dog", name: "Max", pack: [] },
    vehicle: { kind: "Car", name: "Ka", wheels: 4 },
    lost: { kind: "ghost", name: "Boo", chains: 2 },
    odd: { kind: "odd", name: "Odd", b: "b" },
  };
  assert.deepEqual(inRust("odd", "pets", { input }).input, input);
});

test("draft 7, hints and visibility", () => {
  const inner = { pair: ["b", 2], wrapped: { again: null }, none: null };
  const sent = { pair: ["a", 1], wrapped: { again: inner }, none: null };
  const { input, title, visibility, hints } = inRust("odd", "draft7", { input: sent });
  assert.deepEqual([input, title, visibility, hints], [sent, "Older", "ModelOnly", [false, false, true, false]]);
});

test("no layout of rustfmt is drift", async () => {
  for (const [server, width] of [
    ["odd", 40],
    ["zod", 40],
    ["zod", 200],
  ]) {
    const before = sourceOf(server);
    const style = `max_width=${width},newline_style=Windows,hard_tabs=true`;
    succeeds(await execute("rustfmt", ["--edition=2024", "--config", style, file(`src/${server}.rs`)]));
    assert.notEqual(sourceOf(server), before);
    succeeds(await contract(server, "--check"));
  }
});
