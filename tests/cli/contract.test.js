// The command `contract`: drift, its file, and servers that it refuses. contract-types.test.js compiles what it writes.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { cli } from "../support/cli.js";
import { demoProgram, temporaryDatabase, temporaryFolder } from "../support/demo.js";
import { root } from "../support/places.js";
import { succeeds } from "../support/project.js";
import { python } from "../support/python.js";
import { PETS } from "./contract/odd-tools.js";
import { exampleServers, object, serveTools } from "./contract/support.js";

const text = { type: "string" };
const read = (file) => readFileSync(file, "utf8");
const newFile = () => path.join(temporaryFolder(), "src", "contract.rs");
const contract = (file, ...args) => cli(["contract", "--out", file, ...args]);
const tool = (name, inputSchema = object({})) => ({ name, inputSchema, outputSchema: object({}) });

function couldNotRun({ status, stderr }, message) {
  assert.match(stderr, message);
  assert.equal(status, 2);
}

function contactTools() {
  const outputSchema = () =>
    object(
      { contacts: { type: "array", items: { $ref: "#/$defs/Contact" } } },
      { $defs: { Contact: object({ email: text, fullName: text, role: { enum: ["admin", "guest"] } }) } },
    );
  return ["find", "list", "pick"].map((name) => ({
    ...tool(name, object({ filter: text })),
    outputSchema: outputSchema(),
  }));
}

for (const [language, command] of Object.entries(exampleServers())) {
  test(`the contract of the example in ${language} matches its server`, async () => {
    const outcome = await contract(path.join(root, "examples", language, "contract.rs"), "--check", "--", ...command);
    assert.doesNotMatch(succeeds(outcome), /warning/);
  });
}

test("--check names the tool and the field of each drift, and writes nothing", async () => {
  const tools = contactTools();
  const file = newFile();
  const url = await serveTools(tools);
  succeeds(await contract(file, url));
  const written = read(file);

  const [find, list] = tools;
  // After this change, the `Contact` of `list` is a different type from the `Contact` of `find`.
  const contact = list.outputSchema.$defs.Contact;
  contact.required = ["role", "full_name"];
  contact.properties = { email: text, full_name: text, role: { enum: ["admin", "guest", "owner"] } };
  find.inputSchema = object({ filter: { ...text, maxLength: 9 } });
  find.annotations = { readOnlyHint: true };
  tools[2] = tool("choose");

  const { status, stderr } = await contract(file, "--check", url);
  assert.equal(status, 1);
  for (const line of [
    "`choose`: the tool is on the server, and not in the file",
    "`pick`: the tool is in the file, and not on the server",
    "`find`: `hints` is `Hints::DESTRUCTIVE.open_world()` in the file, and `Hints::READ_ONLY.open_world()` on the server",
    "`find`: `input.filter` has another description, default or constraint on the server",
    "`list`: `output.contacts.email` is `String` in the file, and `Option<String>` on the server",
    "`list`: `output.contacts.fullName` is in the file, and not on the server",
    "`list`: `output.contacts.full_name` is on the server, and not in the file",
    "`list`: `output.contacts.role.owner` is on the server, and not in the file",
  ])
    assert.ok(stderr.includes(line), `${line} is not in:\n${stderr}`);
  assert.doesNotMatch(stderr, /`find`: `output.contacts.email`/);
  assert.equal(read(file), written);

  succeeds(await contract(file, url));
  succeeds(await contract(file, "--check", url));
});

test("line endings, a licence and the server's order are no drift, and such a file is left as it is", async () => {
  const tools = contactTools();
  const file = newFile();
  const url = await serveTools(tools);
  succeeds(await contract(file, url));
  const saved = `\ufeff// Copyright\n\n${read(file)}`.replaceAll("\n", "\r\n");
  writeFileSync(file, saved);
  tools.reverse();
  succeeds(await contract(file, "--check", url));
  succeeds(await contract(file, url));
  assert.equal(read(file), saved);
});

test("it replaces no file of someone else's, and none when it fails", async () => {
  const tools = contactTools();
  const file = newFile();
  const url = await serveTools(tools);
  couldNotRun(await contract(file, "--check", url), /is missing or empty/);
  succeeds(await contract(file, url));
  const written = read(file);
  tools.push(tool("find"));

  for (const [saved, message] of [
    ["pub struct Mine;\n", /was not written by this command/],
    [`${written}\nimpl Contact { fn mine() {} }\n`, /has been edited.*a function of `Contact`/],
    [`${written}\n<<<<<<< HEAD\n`, /has been edited.*not Rust/],
    [written, /two tools named `find`/],
  ]) {
    writeFileSync(file, saved);
    couldNotRun(await contract(file, url), message);
    assert.equal(read(file), saved);
  }
  couldNotRun(await contract(path.dirname(file), url), /was not written by this command/);
  assert.deepEqual(readdirSync(path.dirname(file)), ["contract.rs"]);
});

test("--header reaches the server, and stays out of the file", async () => {
  const url = await serveTools(contactTools(), "Bearer secret");
  const file = newFile();
  couldNotRun(await contract(file, url), /cannot list the server's tools.*--header/);
  succeeds(await contract(file, "--header", "Authorization: Bearer secret", url));
  assert.doesNotMatch(read(file), /secret|127\.0\.0\.1/);
});

test("a server that cannot be read, or is over a limit, is refused with the cause", async () => {
  const file = newFile();
  couldNotRun(await contract(file, "server.py"), /is not a URL.*after `--`/);
  couldNotRun(await contract(file, "--", "no-such-program"), /was not found/);
  couldNotRun(await contract(file, "--", process.execPath, "--eval", ""), /cannot list the server's tools/);

  // Each level refers to the next one twice, so the expanded schema doubles in size with every level.
  const levels = Array.from({ length: 20 }, (_, level) => {
    const next = level === 19 ? text : { $ref: `#/$defs/${level + 1}` };
    return { type: "array", prefixItems: [next, next], minItems: 2, maxItems: 2 };
  });
  let deep = text;
  for (let level = 0; level < 130; level++) deep = { items: deep };
  for (const [tools, message] of [
    [[], /lists no tools/],
    [[{ ...tool("a"), annotations: { readOnlyHint: "yes" } }], /tool "a".*annotations\.readOnlyHint/],
    [[{ ...tool("a"), _meta: { ui: { visibility: [] } } }], /tool `a`.*visibility/],
    [[tool("a", "none")], /tool `a`.*inputSchema/],
    [Array.from({ length: 1001 }, (_, index) => tool(`t${index}`)), /the limit is 1000/],
    [[tool("a", object({ deep }))], /128 levels/],
    [[tool("a", object({ big: { $ref: "#/$defs/0" } }, { $defs: { ...levels } }))], /tool `a`.*over 200000 parts/],
  ])
    couldNotRun(await contract(file, await serveTools(tools)), message);
  assert.ok(!existsSync(file));
});

test("an output that our server splits for the model is not taken for the whole", async () => {
  const file = newFile();
  const outcome = await contract(file, "--", demoProgram(), "--stdio", "--database", `sqlite://${temporaryDatabase()}`);
  assert.match(succeeds(outcome), /`pick_contact`: `output` is untyped JSON: its schema has only what the model reads/);
  assert.match(read(file), /type Output = SearchContactsOutput;/);
});

test("tools with no output schema share one warning, which buries no other", async () => {
  const plain = Array.from({ length: 141 }, (_, index) => ({ name: `t${index}`, inputSchema: object({}) }));
  const odd = tool("odd", object({ size: { type: "int" } }));
  const lines = succeeds(await contract(newFile(), await serveTools([...plain, odd]))).match(/^warning.*/gm);
  assert.equal(lines.length, 2);
  assert.match(lines[0], /141 tools have no output schema.*`t0`, `t1`, `t10` and 138 more/);
  assert.match(lines[1], /`odd`: `input.size`/);
});

test("subtypes that only a discriminator names keep their fields, or are said to be missing", async () => {
  const file = newFile();
  const warnings = succeeds(await contract(file, await serveTools([PETS])));
  for (const field of ["name", "lives", "pack", "toy", "wheels"]) assert.match(read(file), RegExp(`pub ${field}:`));
  assert.deepEqual(warnings.match(/`input\.\w+` is untyped/g), ["`input.lost` is untyped", "`input.odd` is untyped"]);
  assert.match(warnings, /input\.lost.*subtype "ghost".*leads nowhere/);
});

test("a field that someone has edited is not overwritten", async () => {
  const tools = contactTools();
  const file = newFile();
  const url = await serveTools(tools);
  succeeds(await contract(file, url));
  const edited = read(file).replace("pub email: String", "pub email: Box<str>");
  writeFileSync(file, edited);
  couldNotRun(await contract(file, url), /has been edited/);
  assert.equal((await contract(file, "--check", url)).status, 1);
  assert.equal(read(file), edited);
});

test("the order of a schema's keys is no drift", async () => {
  const withDefault = (value) => tool("a", object({ size: { type: "object", default: value } }));
  const file = newFile();
  succeeds(await contract(file, await serveTools([withDefault({ x: 1, y: 2 })])));
  succeeds(await contract(file, "--check", await serveTools([withDefault({ y: 2, x: 1 })])));
});

test("a number or a string is a decimal, unless --no-decimals says otherwise or the string says that it is one", async () => {
  const either = { anyOf: [{ type: "number" }, text] };
  const url = await serveTools([tool("a", object({ either, marked: { ...text, format: "decimal" } }))]);
  for (const [flags, type] of [
    [[], "Decimal"],
    [["--no-decimals"], "AInputEither"],
  ]) {
    const file = newFile();
    succeeds(await contract(file, ...flags, url));
    assert.match(read(file), RegExp(`pub either: ${type},[^]*pub marked: Decimal,`));
  }
});

test("the ledger's contract matches its server", async () => {
  const ledger = (file) => path.join(root, "examples/ledger", file);
  const server = [python, ledger("server.py"), "--database", temporaryDatabase()];
  const outcome = await contract(ledger("widget/src/contract.rs"), "--check", "--", ...server);
  assert.doesNotMatch(succeeds(outcome), /warning/);
});
