// `add`, in workspaces that `new` did not write. cli/new-project compiles and tests what it adds.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { cli, execute } from "../support/cli.js";
import { temporaryFolder } from "../support/demo.js";
import { root } from "../support/places.js";
import { fails, succeeds } from "../support/project.js";

const GIT = 'git = "https://example.com/sdk.git", tag = "v1"';
const member = (name, more = "") => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2024"\n${more}`;

function workspace(files) {
  const cwd = temporaryFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    writeFileSync(path.join(cwd, name), text);
  }
  const read = (name) => readFileSync(path.join(cwd, name), "utf8");
  const names = () => readdirSync(cwd, { recursive: true }).toSorted();
  return {
    cwd,
    read,
    add: (args, folder = ".") => cli(["add", ...args], { cwd: path.join(cwd, folder) }),
    everything: () => names().map((name) => [name, statSync(path.join(cwd, name)).isFile() && read(name)]),
    async members() {
      const { stdout } = await execute("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd });
      return JSON.parse(stdout)
        .packages.map(({ name }) => name)
        .toSorted();
    },
  };
}

const SAVED_AS = { clean: (text) => text, "with a BOM and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}` };

for (const [how, save] of Object.entries(SAVED_AS)) {
  test(`manifests keep their comments and layout: ${how}`, async () => {
    const rootManifest = (members = "", dependencies = "") => `# Café's shop
[workspace]
resolver   = "3"
members = [
    "services/api", # the server
    # "services/old",
${members}]

[workspace.dependencies]
# Pinned: see the ticket.
serde = '1'
${dependencies}
[profile.release]
lto = true # smaller
`;
    const server = (more = "") => member("api", `\n[dependencies]\nmcp-widget-server = { ${GIT} } # ours\n${more}`);
    const shop = workspace({
      "Cargo.toml": save(rootManifest()),
      "services/api/Cargo.toml": save(server()),
      "services/api/src/main.rs": "",
    });
    const outcome = await shop.add(["order-list"], "services/api/src");
    succeeds(outcome);

    const sdk = ["leptos", "protocol", "build"].map((part) => `mcp-widget-${part} = { ${GIT} }\n`).join("");
    const members = '    "services/order-list",\n    "services/order-list-contract",\n';
    assert.equal(
      shop.read("Cargo.toml"),
      save(rootManifest(members, `order-list-contract = { path = "services/order-list-contract" }\n${sdk}`)),
    );
    const added =
      "order-list-contract = { workspace = true }\n\n[build-dependencies]\nmcp-widget-build = { workspace = true }\n";
    assert.equal(shop.read("services/api/Cargo.toml"), save(server(added)));
    assert.deepEqual(await shop.members(), ["api", "order-list", "order-list-contract"]);
    assert.match(outcome.stdout, /Cargo\.toml of api, a build\.rs[^]*order_list_contract::ShowOrderList/);
  });
}

test("a lone package that does not use mcp-widget becomes a workspace", async () => {
  const lone = workspace({ "Cargo.toml": member("tool"), "src/main.rs": "" });
  const outcome = await lone.add(["map"]);
  succeeds(outcome);
  assert.ok(lone.read("Cargo.toml").startsWith(member("tool")));
  assert.ok(lone.read("Cargo.toml").includes(JSON.stringify(path.join(root, "crates/leptos"))));
  assert.match(outcome.stdout, /cargo mcp-widget build -p map --out map\.html/);
  succeeds(await lone.add(["chart"]));
  assert.deepEqual(await lone.members(), ["chart", "chart-contract", "map", "map-contract", "tool"]);
});

test("each kind of interface gets the crates that it needs, and no placeholder is left", async () => {
  for (const [ui, crates] of [
    ["egui", ["mcp-widget-egui", "mcp-widget", "mcp-widget-protocol"]],
    ["none", ["mcp-widget", "mcp-widget-protocol"]],
  ]) {
    const lone = workspace({ "Cargo.toml": member("tool"), "src/main.rs": "" });
    succeeds(await lone.add(["map", "--ui", ui]));
    assert.deepEqual(lone.read("Cargo.toml").match(/^mcp-widget\S*/gm), crates);
    assert.deepEqual(await lone.members(), ["map", "map-contract", "tool"]);
    assert.doesNotMatch(lone.everything().join(), /\{\{\w+\}\}|leptos/);
  }
});

test("what cannot be added is refused, and changes nothing", async () => {
  const shop = workspace({
    "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\nexclude = ["crates/notes", "crates/old"]\n',
    "crates/my_api/Cargo.toml": member("my_api", `[dependencies]\nmcp-widget-server = { ${GIT} }\ntokio = "1"\n`),
    "crates/my_api/src/main.rs": "",
    "crates/notes/todo.txt": "mine",
  });
  const before = shop.everything();
  for (const [args, message] of [
    [["notes"], /notes already exists/],
    [["my-api"], /already has or uses `my-api`/],
    [["tokio"], /already has or uses `tokio`/],
    [["../out"], /cannot name a package/],
    [["Café"], /cannot name a package/],
    [["match"], /taken by Rust/],
    [["egui", "--ui", "egui"], /a crate that a widget needs/],
    [["x".repeat(60)], /Keep it to 59/],
    [["cart", "--sdk", root], /Leave out --sdk/],
    [["old"], /nothing was added/],
  ]) {
    fails(await shop.add(args), message);
    assert.deepEqual(shop.everything(), before);
  }
  fails(await cli(["add", "cart"]), /cargo mcp-widget new/);
});
