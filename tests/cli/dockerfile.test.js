// Runs the steps of the scaffold's Dockerfile without a container engine. A folder stands in for each stage, and the
// local system stands in for the base images.

import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { execute } from "../support/cli.js";
import { connect, startServer, temporaryFolder } from "../support/demo.js";
import { statusForHost } from "../support/host-header.js";
import { targetFolder } from "../support/places.js";
import { succeeds } from "../support/project.js";
import { newProject } from "../support/scaffold.js";
import { shareVersions } from "../support/shared-builds.js";
import { SLOW } from "../support/slow.js";

/** The Dockerfile steps to skip, because they install or copy what the local system already has. */
const OF_THE_BASE_IMAGE = /^RUN (apt-get|rustup) |^COPY --from=\w+ \/etc\//;

/** Gives the stages in their order. */
async function buildImage(project) {
  const linesOf = (name) =>
    project
      .read(name)
      .split(/\r?\n/)
      .filter((line) => line && !line.startsWith("#"));
  const ignored = linesOf(".dockerignore");
  const isSent = (file) => !ignored.some((pattern) => path.matchesGlob(path.relative(project.cwd, file), pattern));
  const stages = [];

  for (const line of linesOf("Dockerfile").filter((step) => !OF_THE_BASE_IMAGE.test(step))) {
    const [instruction, ...words] = line.split(" ");
    const stage = stages.at(-1);
    if (instruction === "FROM") {
      stages.push({ name: words[2], root: temporaryFolder(), env: {} });
    } else if (instruction === "WORKDIR") {
      stage.cwd = path.join(stage.root, words[0]);
      mkdirSync(stage.cwd);
    } else if (line === "COPY . .") {
      cpSync(project.cwd, stage.cwd, { recursive: true, filter: isSent });
      // So that the next run of this test reuses what is compiled.
      symlinkSync(targetFolder(), path.join(stage.cwd, "target"), "junction");
    } else if (instruction === "COPY") {
      const source = stages.find(({ name }) => words[0] === `--from=${name}`);
      cpSync(path.join(source.root, words[1]), path.join(stage.root, words[2]));
    } else if (instruction === "RUN") {
      const env = { CARGO_TARGET_DIR: targetFolder(), ...stage.env };
      succeeds(await execute("sh", ["-c", words.join(" ")], { cwd: stage.cwd, env }));
    } else if (instruction === "ENV") {
      Object.assign(stage.env, Object.fromEntries(words.map((word) => word.split("="))));
    } else {
      assert.match(instruction, /^(USER|EXPOSE|ENTRYPOINT)$/, "this test must learn that instruction");
      stage[instruction] = words.join(" ");
    }
  }
  return stages;
}

test("the Dockerfile's steps give a server that needs nothing of its build", SLOW, async () => {
  const project = await newProject();
  shareVersions(project.cwd);
  succeeds(await execute("cargo", ["fetch"], project.options));
  writeFileSync(project.file(".env"), "SIGNING_KEY=secret");
  mkdirSync(project.file("target"), { recursive: true });

  const [build, image] = await buildImage(project);
  assert.ok(!existsSync(path.join(build.cwd, ".env")));
  for (const folder of [build.root, project.cwd]) rmSync(folder, { recursive: true });
  assert.deepEqual(image.env, { BIND_ADDRESS: "0.0.0.0", PORT: image.EXPOSE });

  const [entrypoint, ...args] = JSON.parse(image.ENTRYPOINT);
  // A test listens only on loopback.
  const env = {
    BIND_ADDRESS: "127.0.0.1",
    PORT: "0",
    PUBLIC_URL: "https://tools.example.com/mcp",
    SIGNING_KEY: "k".repeat(32),
  };
  const server = await startServer(path.join(image.root, entrypoint), args, { cwd: image.root, env });
  assert.equal((await fetch(`${server.origin}/health`)).status, 200);
  assert.equal(await statusForHost(server.url, "tools.example.com"), 200);

  const client = await connect(server.url);
  const { structuredContent } = await client.callTool({ name: "greet", arguments: { name: "image" } });
  assert.deepEqual(structuredContent, { text: "Hello, image!" });
  const [{ text }] = (await client.readResource({ uri: "ui://mon-cafe-mcp/greeting.html" })).contents;
  assert.match(text, /id="mcp-widget-glue" data-deflate/);
  assert.equal(await server.stop("SIGTERM"), 0);
});
