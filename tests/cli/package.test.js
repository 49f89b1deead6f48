// `cargo mcp-widget package`, with the official MCPB tools in the place of a host that installs the bundle.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
import { check, cli, execute } from "../support/cli.js";
import { temporaryFolder } from "../support/demo.js";
import { program, root } from "../support/places.js";
import { fails, succeeds } from "../support/project.js";
import { newProject } from "../support/scaffold.js";
import { shareVersions } from "../support/shared-builds.js";
import { SLOW } from "../support/slow.js";

const AUTHOR = 'authors = ["Example Ltd <hello@example.com>"]';
const DETAILS = `${AUTHOR}\ndescription = "Tells the weather."`;
const ON_GITHUB = `${DETAILS}\nrepository = "https://github.com/example/weather.git"`;

/** It has no dependencies and hands over to the fixture server, so that its release build takes a second. */
const LAUNCHER = `fn main() {
  let server = ${JSON.stringify(program("fixture-server"))};
  std::process::Command::new(server).args(std::env::args().skip(1)).status().unwrap();
}`;

function smallProject(details, main = LAUNCHER) {
  const cwd = temporaryFolder();
  const file = (name) => path.join(cwd, name);
  const describe = (text, version = "1.2.3") =>
    writeFileSync(file("Cargo.toml"), `[package]\nname = "weather"\nversion = "${version}"\nedition = "2024"\n${text}`);
  describe(details);
  mkdirSync(file("src"));
  mkdirSync(file("dist"));
  writeFileSync(file("src/main.rs"), main);
  return {
    cwd,
    file,
    describe,
    pack: (...flags) => cli(["package", ...flags], { cwd, env: { CARGO_TARGET_DIR: file("target") } }),
    entry: () => JSON.parse(readFileSync(file("dist/server.json"), "utf8")),
  };
}

const bundleIn = (cwd) =>
  path.join(
    cwd,
    "dist",
    readdirSync(path.join(cwd, "dist")).find((name) => name.endsWith(".mcpb")),
  );

/** Unpacks and validates a bundle, and gives its manifest and the command that a host would run. */
async function install(bundle, userConfig = {}) {
  const mcpb = (...args) =>
    execute(process.execPath, [path.join(root, "tests/node_modules/@anthropic-ai/mcpb/dist/cli/cli.js"), ...args]);
  const extensionPath = temporaryFolder();
  succeeds(await mcpb("unpack", bundle, extensionPath));
  const validation = await mcpb("validate", path.join(extensionPath, "manifest.json"));
  assert.equal(validation.status, 0, validation.stdout);
  const manifest = JSON.parse(readFileSync(path.join(extensionPath, "manifest.json"), "utf8"));
  const options = { manifest, extensionPath, systemDirs: {}, userConfig, pathSeparator: path.sep };
  return { manifest, ...(await getMcpConfigForManifest(options)) };
}

test("the bundle is valid, has the author's settings, and its server runs once it is unpacked", async () => {
  const project = smallProject(`${ON_GITHUB}
homepage = "https://example.com/"
license = "MIT"
[package.metadata.mcpb]
display_name = "Wetter für alle"
icon = "logo.png"
privacy_policies = ["https://example.com/privacy"]
env = { API_KEY = "\${user_config.key}" }
user_config.key = { type = "string", title = "Key", description = "Your API key", sensitive = true, required = true }`);
  writeFileSync(project.file("logo.png"), readFileSync(path.join(root, "docs/images/preview.png")));
  succeeds(await project.pack());

  const { manifest, command, args, env } = await install(bundleIn(project.cwd), { key: "secret" });
  assert.deepEqual(
    [manifest.display_name, manifest.author, manifest.icon, manifest.compatibility.platforms, env],
    ["Wetter für alle", { name: "Example Ltd" }, "icon.png", [process.platform], { API_KEY: "secret" }],
  );
  assert.ok(manifest.tools.some(({ name }) => name === "whoami"));
  const { found } = await check(["--no-browser", "--", command, ...args]);
  assert.ok(!found.includes("error unreachable"), found.join());
});

test("server.json names the bundle by its address and hash, and a second run writes the same", async () => {
  const project = smallProject(ON_GITHUB);
  for (let run = 0; run < 2; run++) succeeds(await project.pack());
  const bundle = bundleIn(project.cwd);
  assert.deepEqual(project.entry(), {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: "io.github.example/weather",
    description: "Tells the weather.",
    version: "1.2.3",
    repository: { url: "https://github.com/example/weather", source: "github" },
    packages: [
      {
        registryType: "mcpb",
        identifier: `https://github.com/example/weather/releases/download/v1.2.3/${path.basename(bundle)}`,
        version: "1.2.3",
        fileSha256: createHash("sha256").update(readFileSync(bundle)).digest("hex"),
        transport: { type: "stdio" },
      },
    ],
  });
});

test("server.json keeps what was added by hand or on another machine, until that bundle is outdated", async () => {
  const project = smallProject(ON_GITHUB);
  const remotes = [{ type: "streamable-http", url: "https://example.com/mcp" }];
  const packages = [
    { registryType: "oci", identifier: "image" },
    { registryType: "mcpb", identifier: "other system", version: "1.2.3" },
  ];
  const edited = JSON.stringify({ name: "com.example/weather", remotes, packages }, null, 2);
  writeFileSync(project.file("dist/server.json"), `\uFEFF${edited.replaceAll("\n", "\r\n")}`);
  const summary = () => {
    const entry = project.entry();
    return [entry.name, entry.remotes, entry.packages.map((it) => /v\d[\d.]+|^[a-z ]+$/.exec(it.identifier)[0])];
  };

  succeeds(await project.pack());
  assert.deepEqual(summary(), ["com.example/weather", remotes, ["image", "other system", "v1.2.3"]]);
  project.describe(ON_GITHUB, "1.3.0");
  succeeds(await project.pack());
  assert.deepEqual(summary(), ["com.example/weather", remotes, ["image", "v1.3.0"]]);
});

test("without a repository it writes the bundle, and says what server.json needs", async () => {
  const project = smallProject(DETAILS);
  const outcome = await project.pack();
  succeeds(outcome);
  assert.match(outcome.stdout, /give --name and --download-url/);
  await install(bundleIn(project.cwd));
  assert.ok(!existsSync(project.file("dist/server.json")));

  const url = "https://gitlab.com/example/weather/-/releases/v1/downloads/weather.mcpb";
  succeeds(await project.pack("--name", "com.example/weather", "--download-url", url));
  assert.equal(project.entry().packages[0].identifier, url);
});

test("what a host or the registry would refuse is reported before anything is compiled", async () => {
  const project = smallProject("", "This does not compile.");
  for (const [details, flags, message] of [
    ["", [], /description = .*\n.*authors = /],
    [ON_GITHUB.replace("Tells", "é".repeat(88)), [], /at most 100 characters.* has 101/],
    [ON_GITHUB, ["--name", "weather"], /does not take the name "weather"/],
    [ON_GITHUB, ["--download-url", "http://example.com/a.mcpb"], /only over https/],
    [DETAILS, ["--name", "com.example/weather"], /Give --download-url/],
    [`${DETAILS}\nhomepage = "example.com"`, [], /`homepage` in .* is not a URL/],
    [`${DETAILS}\nmetadata.mcpb.icon = "Cargo.toml"`, [], /must be a PNG/],
    [`${DETAILS}\nmetadata.mcpb.displayName = "A"`, [], /unknown field `displayName`/],
    [`${DETAILS}\nmetadata.mcpb.user_config.key.type = "string"`, [], /missing field `title`/],
  ]) {
    project.describe(details);
    fails(await project.pack(...flags), message);
  }
  project.describe(ON_GITHUB);
  writeFileSync(project.file("dist/server.json"), "{ broken");
  fails(await project.pack(), /server\.json is not a server\.json/);
  assert.equal(readFileSync(project.file("dist/server.json"), "utf8"), "{ broken");
});

test("a server that needs a file of the project is not packaged", async () => {
  const project = smallProject(ON_GITHUB, LAUNCHER.replace("{", '{ std::fs::read("Cargo.toml").unwrap();'));
  fails(await project.pack(), /in an empty folder, it must speak MCP on stdio/);
  assert.deepEqual(readdirSync(project.file("dist")), []);
});

test("the bundle of a new project has its real widget, also where stand-ins are switched on", SLOW, async () => {
  const project = await newProject();
  shareVersions(project.cwd);
  project.edit("Cargo.toml", "publish = false", `publish = false\n${AUTHOR}`);
  // Optimizing the server would take minutes more, and changes nothing that is tested here.
  const env = { ...project.options.env, MCP_WIDGET_DEV: "1", CARGO_PROFILE_RELEASE_OPT_LEVEL: "0" };
  succeeds(await cli(["package"], { ...project.options, env }));
  const { manifest, command, args } = await install(bundleIn(project.cwd));
  assert.deepEqual(manifest.tools, [{ name: "greet", description: "Show a greeting." }]);
  assert.deepEqual((await check(["--profile", "minimal", "--", command, ...args])).findings, []);
});
