// The demo in the real VS Code: over HTTP in a light theme, and over stdio in a dark one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { contrastFaults } from "../support/contrast.js";
import { demoProgram, startDemo, temporaryDatabase } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { dragBy, nodeOf, whenSaved } from "../support/flows.js";
import { cutOff, textSizes } from "../support/page/layout.js";
import { screenshot } from "../support/places.js";
import { openVsCode } from "../support/vscode/index.js";
import { LONG_DIFF, SAMPLES, button } from "../support/widgets.js";
import { assertCells } from "./support/table.js";

const assertRow = (seen) => assertCells("VS Code", "run", seen);

const readPreviewFile = (name) => JSON.parse(readFileSync(new URL(`../../www/web/${name}`, import.meta.url), "utf8"));

const SERVERS = {
  light: async () => ({ type: "http", url: (await startDemo()).url }),
  dark: () => ({
    type: "stdio",
    command: demoProgram(),
    args: ["--stdio", "--database", `sqlite://${temporaryDatabase()}`],
  }),
};

/** Runs in a widget. Sends a second `ui/initialize` request and returns the host's answer. */
const greeting = () =>
  new Promise((resolve) => {
    addEventListener("message", ({ data }) => data.id === "again" && resolve(data.result));
    parent.postMessage({ jsonrpc: "2.0", id: "again", method: "ui/initialize", params: {} }, "*");
  });

const fitsItsFrame = (frame) =>
  eventually(() => frame.evaluate(() => Math.abs(innerHeight - document.body.offsetHeight) <= 1), true);

for (const [theme, server] of Object.entries(SERVERS)) {
  describe(theme, () => {
    let vscode;
    before(async () => (vscode = await openVsCode({ server: await server(), theme })));
    after(() => vscode?.close());

    const allowButton = () => vscode.page.getByRole("button", { name: /^Allow/ }).first();

    // VS Code asks before a tool that writes, and its first button allows that tool for the whole chat session.
    let allowsDrawing = false;

    async function show(widget, input = SAMPLES[widget][1]) {
      const [tool, , ready] = SAMPLES[widget];
      await vscode.call(tool, input);
      if (tool === "draw_flow" && !allowsDrawing) {
        await allowButton().click();
        allowsDrawing = true;
      }
      return vscode.widget(ready);
    }

    for (const widget of Object.keys(SAMPLES)) {
      test(`${widget} starts, fits, is readable, and attaches nothing to the next message`, async () => {
        const frame = await show(widget);
        assert.equal(await frame.locator("html").getAttribute("data-theme"), theme);
        if (widget === "image-lab") await frame.locator(".facts").waitFor();
        await fitsItsFrame(frame);
        assert.deepEqual(await frame.evaluate(cutOff), []);
        const sizes = await frame.evaluate(textSizes);
        assert.ok(Math.min(...sizes) >= 12 && Math.max(...sizes) <= 23, `the sizes of text are ${sizes}`);
        await vscode.page.mouse.move(0, 0);
        assert.deepEqual((await contrastFaults(frame, screenshot(`hosts/vscode-${widget}-${theme}`))).faults, []);
        const engine = await frame.locator("html").getAttribute("data-engine");
        assertRow({ "Demo widgets": "Readable", Engine: engine === "js" ? "JavaScript" : "WebAssembly" });
        assert.equal(await vscode.attachments.count(), 0);
      });
    }

    test("a pick becomes the user's next message", async () => {
      const frame = await show("contact-picker");
      const name = await frame.locator(".mw-picker-label").first().innerText();
      await frame.getByRole("option").first().click();
      await eventually(async () => (await vscode.draft()).includes(`I picked "${name}`), true);
      assertRow({ Pick: "Drafted" });
    });

    test("a trip is booked in the widget, and cancelled after a question", async () => {
      const frame = await show("trip-planner");
      await button(frame, "Book").click();
      const [booking_id] = /\w{4}-\w{4}-\w{4}/.exec(await frame.getByText("Reference").innerText());
      await eventually(() => vscode.attachments.count(), 1);
      assertRow({ Booking: "Yes", "Model context": "Attached" });
      await vscode.page.locator(".part.auxiliarybar").screenshot({ path: screenshot(`vscode-booked-${theme}`) });

      await vscode.call("cancel_trip", { booking_id });
      await allowButton().click();
      const question = vscode.page.getByRole("region", { name: /^Chat question/ });
      await question.getByText("Cancel the trip to Lisbon?").waitFor();
      await vscode.page.locator(".part.auxiliarybar").screenshot({ path: screenshot(`vscode-question-${theme}`) });
      await question.getByText("Yes", { exact: true }).click();
      assert.deepEqual(JSON.parse(await vscode.result()), { _text: "The trip to Lisbon is cancelled.", booking_id });
    });

    test("one draw_flow and 20 edit_flow calls leave one frame that shows them all, with the user's drag", async () => {
      const frame = await show("flow-board");
      const { flow_id } = JSON.parse(await vscode.result());
      await dragBy(vscode.page, nodeOf(frame, "Ship"), 150, -20);
      await whenSaved(frame);
      const dragged = await nodeOf(frame, "Ship").getAttribute("transform");

      const steps = Array.from({ length: 20 }, (_, at) => ({ op: "add_node", id: `s${at}`, label: `Step ${at}` }));
      const arrowTo = ({ id }, at) => ({ op: "add_edge", from: at < 4 ? "reorder" : `s${at - 4}`, to: id });
      await vscode.callAgain(
        "edit_flow",
        steps.map((step, at) => ({ flow_id, edits: [step, arrowTo(step, at)] })),
      );
      const result = vscode.result();
      const allowAll = async () => {
        while ((await Promise.race([result, sleep(100)])) === undefined)
          await allowButton()
            .dispatchEvent("click", {}, { timeout: 500 })
            .catch(() => {});
      };
      await allowAll();
      assert.equal((await result).match(/Applied 2 edits/g).length, 20);
      assert.match(await result, /^Applied 2 edits. Since you last looked[^\n]*\n\{"op":"move_node","id":"ship"/);

      // VS Code may have removed the frame while it was out of view.
      await vscode.scrollToTop();
      const shown = await vscode.widget("[aria-label='Step 19']");
      assert.deepEqual([await shown.locator(".node").count(), await vscode.widgetCount()], [25, 1]);
      assert.equal(await nodeOf(shown, "Ship").getAttribute("transform"), dragged);
      assertRow({ "Live edit": "Yes" });
      await vscode.page.locator(".part.auxiliarybar").screenshot({ path: screenshot(`vscode-flow-edited-${theme}`) });
    });

    if (theme === "dark") return;

    test("a booked trip that has been scrolled away comes back as it was", async () => {
      const frame = await show("trip-planner");
      await button(frame, "Book").click();
      const reference = await frame.getByText("Reference").innerText();
      await vscode.result();
      for (let count = 0; count < 3; count++) {
        await vscode.callAgain("pick_contact", [{}]);
        await vscode.result();
      }
      await eventually(() => frame.isDetached(), true);
      await vscode.scrollToTop();
      const again = await vscode.widget(".mw-alert:has-text('Booked: Lisbon')");
      assert.equal(await again.getByText("Reference").innerText(), reference);
      assertRow({ Remount: "Kept" });
    });

    test("the explorer shows ten rows, tells the model what the user does, and offers its download", async () => {
      const frame = await show("data-explorer");
      const result = await vscode.result();
      assert.ok(result.length < 5000 && JSON.parse(result)._text.startsWith("Rows: 20000."), result.slice(0, 200));
      assert.ok((await frame.locator(".mw-table-row").count()) >= 10);
      await frame.getByRole("columnheader").first().click();
      await eventually(() => vscode.attachments.count(), 1);
      await button(frame, "CSV").click();
      await vscode.page.locator(".mcp-app-downloads").getByText("rows.csv").waitFor();
    });

    test("the diff shows twenty lines without boxes, and the model reads it", async () => {
      const frame = await show("diff-review", LONG_DIFF);
      assert.match(await vscode.result(), /Wait for the user's decision[^]*\+let total_1 /);
      await fitsItsFrame(frame);
      assert.ok((await frame.locator(".mw-diff-code").count()) >= 20);
      const box = (code) => [getComputedStyle(code).padding, getComputedStyle(code).backgroundColor];
      assert.deepEqual(await frame.locator("code").first().evaluate(box), ["0px", "rgba(0, 0, 0, 0)"]);
    });

    test("the profile says what VS Code does", async () => {
      const [profile, { variables, themes }] = [
        readPreviewFile("profiles.json").vscode,
        readPreviewFile("vscode.json"),
      ];
      const frame = await show("gallery");
      const { hostCapabilities, hostContext } = await frame.evaluate(greeting);
      delete hostCapabilities.sandbox;
      assert.deepEqual(hostCapabilities, profile.capabilities);
      assert.deepEqual(hostContext.styles.variables, variables);
      assert.deepEqual(hostContext.availableDisplayModes, profile.displayModes);
      assert.equal(hostContext.containerDimensions.maxHeight, profile.maxHeight);
      assert.equal(await frame.evaluate(() => frameElement.getAttribute("sandbox")), profile.sandbox);
      assert.equal(await frame.locator("html").getAttribute("data-engine"), "js");
      const colours = Object.entries(themes.light).filter(([name]) => !name.includes("font"));
      const read = (names) => names.map(([name]) => [name, document.documentElement.style.getPropertyValue(name)]);
      assert.deepEqual(await frame.evaluate(read, colours), colours);
    });
  });
}
