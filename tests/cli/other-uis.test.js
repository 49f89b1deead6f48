// The projects of `new --ui none` and `new --ui egui`, and the same widgets from `add`.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";
import { eguiIn } from "../support/canvas.js";
import { ENGINES, engineOf, eventually, messagesOf, remount, showTool } from "../support/chromium.js";
import { check, cli } from "../support/cli.js";
import { connect, startServer, temporaryFolder } from "../support/demo.js";
import { screenshot } from "../support/places.js";
import { PROFILES } from "../support/preview.js";
import { succeeds } from "../support/project.js";
import { newProject } from "../support/scaffold.js";
import { shareBuilds, shareVersions } from "../support/shared-builds.js";
import { SLOW } from "../support/slow.js";

const OPERATORS = {
  none: (frame) => ({
    shows: (text) => frame.getByText(text, { exact: true }).waitFor(),
    click: (text) => frame.getByText(text).or(frame.getByPlaceholder(text)).click(),
  }),
  egui: eguiIn,
};

for (const [ui, operate] of Object.entries(OPERATORS)) {
  describe(ui, () => {
    // The projects share a name and a target folder, so cargo rebuilds only files that are newer than the last build.
    let project;
    before(async () => {
      project = await newProject(undefined, ["--ui", ui]);
      shareBuilds(project.cwd);
    });

    test("its files have no placeholder left, and none of Leptos", () => {
      const files = readdirSync(project.cwd, { recursive: true }).filter((name) =>
        statSync(project.file(name)).isFile(),
      );
      for (const name of files) assert.doesNotMatch(project.read(name), /\{\{\w+\}\}|Leptos|ToolView/, name);
      assert.match(project.read("AGENTS.md"), /App::query/);
    });

    test("it passes its test", SLOW, async () => {
      await project.passesItsTest();
    });

    test("it passes `check` in every profile, and works through a conversation on both engines", SLOW, async (t) => {
      const server = await startServer("cargo", ["run", "--features", "preview"], project.options);
      assert.doesNotMatch(server.log(), /^warning/m);
      const { findings, status, mountings } = await check([
        ...Object.keys(PROFILES).flatMap((name) => ["--profile", name]),
        server.url,
      ]);
      // The egui widget is split, which `check` warns of in each host that cannot run it.
      const expected = ui === "egui" ? ["ai-sdk", "copilotkit", "minimal", "qwen-code"].map((it) => `split ${it}`) : [];
      const found = findings.flatMap(({ rule, profiles }) =>
        profiles.length > 0 ? profiles.map((it) => `${rule} ${it}`) : rule,
      );
      assert.deepEqual([status, found.toSorted()], [0, expected], JSON.stringify(findings));
      assert.deepEqual(new Set(mountings.flatMap(({ engine }) => engine ?? [])), new Set(["js", "wasm"]));

      const client = await connect(server.url);
      for (const [engine, scriptSources] of Object.entries(ENGINES)) {
        const capabilities = { serverTools: {}, viewState: { maxBytes: 65_536 } };
        const context = { viewState: null };
        const { page, frame, mounted } = await showTool(
          t,
          client,
          "greet",
          { name: "world" },
          { scriptSources, capabilities, context },
        );
        const widget = operate(frame);
        await widget.shows("Hello, world!");
        assert.equal(await engineOf(frame), engine);
        await widget.click("Greet someone else");
        await page.keyboard.type("Zoë");
        await widget.shows("Hello, Zoë!");
        await page.evaluate(() => host.setContext({ locale: "de-AT", theme: "dark" }));
        await widget.click("Zurückwinken");
        await eventually(() => messagesOf(page), ["I wave back."]);
        await page.screenshot({ path: screenshot(`new-${ui}`) });

        const saved = () => page.evaluate(() => host.heard.setviewstate.at(-1)?.state);
        await eventually(async () => JSON.stringify(await saved()) ?? "", /Zoë/);
        await operate(await remount(page, { ...mounted, context: { viewState: await saved() } })).shows("Hello, Zoë!");
      }
      await server.stop();
    });

    test("`add` gives a second widget of the kind, which passes its test and is served", SLOW, async () => {
      await project.add("order-list", ["--ui", ui]);
      await project.passesItsTest("order-list");
      const server = await startServer("cargo", ["run", "--features", "preview"], project.options);
      assert.doesNotMatch(server.log(), /^warning/m);
      const { findings, mountings } = await check(["--profile", "claude", server.url]);
      assert.deepEqual([findings, mountings.map(({ engine }) => engine)], [[], ["wasm", "wasm"]]);
      await server.stop();
    });

    test("it also compiles with the contract of `--no-server`", SLOW, async () => {
      const cwd = temporaryFolder();
      succeeds(await cli(["new", cwd, "--no-server", "--ui", ui]));
      shareVersions(cwd);
      succeeds(await cli(["build", "--quick", "--out", "widget.html"], { ...project.options, cwd }));
      assert.match(readFileSync(path.join(cwd, "widget.html"), "utf8"), /mcp-widget-module/);
    });
  });
}
