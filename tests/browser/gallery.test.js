import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, messagesOf, showTool } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { button, drag } from "../support/widgets.js";

const client = await connect((await startDemo()).url);

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`${engine}: a million rows scroll to the last, and the buttons reach the host`, async (t) => {
    const { page, frame } = await showTool(t, client, "show_gallery", {}, { scriptSources });
    await button(frame, "Full screen").click();
    const table = frame.getByRole("group", { name: "A million readings" });
    await table.press("End");
    await eventually(() => table.getByRole("row").last().innerText(), /1,000,000/);
    const last = await table.getByRole("row").last().boundingBox();
    const frameOfRows = await table.boundingBox();
    assert.ok(
      Math.abs(last.y + last.height - frameOfRows.y - frameOfRows.height) <= 2,
      "the last row is whole and in view",
    );
    assert.ok((await table.getByRole("row").count()) < 20);

    for (const [name, outcome] of [
      ["Tool", /done/],
      ["Message", /done/],
      ["Sample", /does not let widgets do that/],
    ]) {
      await button(frame, name).click();
      await eventually(() => frame.getByText(`${name}: `).innerText(), outcome);
    }
    assert.deepEqual([await messagesOf(page), await engineOf(frame)], [["Hello from the gallery."], engine]);
  });
}

async function showSpecimen(t, name, options) {
  const shown = await showTool(t, client, "show_gallery", {}, options);
  await shown.frame.getByLabel("Component").selectOption(name);
  return shown;
}

test("in full screen, each list scrolls in its card", async (t) => {
  const { frame } = await showTool(t, client, "show_gallery", {});
  await button(frame, "Full screen").click();
  await frame.getByRole("group", { name: "A million readings" }).waitFor();
  const overflows = await frame
    .locator(".specimens > .mw-card:has([data-scrolls])")
    .evaluateAll((cards) => cards.map((card) => card.scrollHeight - card.clientHeight));
  assert.deepEqual(overflows, [0, 0, 0, 0]);
});

test("a button can count each of two quick clicks", async (t) => {
  const { frame } = await showSpecimen(t, "Requests to the host");
  await button(frame, "State").dblclick();
  await eventually(() => frame.getByText("State: ").innerText(), "State: saved 2", 3000);
});

test("a swipe over a picture that is not zoomed shows the next", async (t) => {
  const { page, frame } = await showSpecimen(t, "Images", { page: { hasTouch: true } });
  const { y, height } = await frame.getByAltText("Hills at sunset").boundingBox();
  await drag(page, [650, 550, 400, 250, 100], y + height / 2);
  await eventually(() => frame.locator("bdi[role=status]").innerText(), "2 of 2", 3000);
});

test("a zoomed map follows the focus to each marker", async (t) => {
  const { frame } = await showSpecimen(t, "Map");
  const map = frame.getByRole("group", { name: "An invented island" });
  for (let step = 0; step < 5; step++) await map.press("+");
  const box = await map.boundingBox();
  const isInView = ({ x, y }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
  const markers = await frame.locator(".mw-marker").all();
  assert.ok(markers.length > 1);
  for (const marker of markers) {
    await frame.locator(":focus").press("Tab");
    await eventually(async () => isInView(await marker.boundingBox()), true, 3000);
  }
});

/** Runs in the widget. Each slice's colour and the page's, in Oklab and as a luminance, and whether it has a pattern. */
function sliceColours() {
  const measure = (colour) => {
    const probe = document.body.appendChild(document.createElement("i"));
    const [lab, [, luminance]] = ["oklab", "xyz"].map((space) => {
      probe.style.color = `color-mix(in ${space}, ${colour}, ${colour})`;
      return getComputedStyle(probe)
        .color.match(/-?\d*\.?\d+(e-\d+)?(?=[ )])(?<!d65)/g)
        .map(Number);
    });
    probe.remove();
    return { lab, luminance };
  };
  const slices = [...document.querySelectorAll(".mw-chart-legend > button")].map((entry) => ({
    ...measure(getComputedStyle(entry).getPropertyValue("--mw-colour")),
    isPatterned: "patterned" in entry.dataset,
  }));
  return { slices, page: measure("var(--color-background-primary)") };
}

for (const theme of ["light", "dark"]) {
  test(`in the ${theme} theme, twelve series stand out from the page and from each other`, async (t) => {
    const { frame } = await showSpecimen(t, "Stacks and shares", { context: { theme } });
    await frame.getByLabel("Kind").selectOption("Donut of twelve");
    await button(frame, "Team L").waitFor();
    const { slices, page } = await frame.evaluate(sliceColours);
    assert.deepEqual([slices.length, page.luminance > 0.5], [12, theme === "light"]);
    for (const [at, { lab, luminance, isPatterned }] of slices.entries()) {
      const contrast = (luminance + 0.05) / (page.luminance + 0.05);
      assert.ok(Math.max(contrast, 1 / contrast) >= 3, `series ${at} has a contrast of ${contrast}`);
      for (const other of slices.slice(0, at).filter((earlier) => earlier.isPatterned === isPatterned)) {
        // In Oklab, 0.02 is just noticeable.
        const distance = Math.hypot(...lab.map((value, axis) => value - other.lab[axis]));
        assert.ok(distance >= 0.08, `series ${at} is ${distance} from series ${slices.indexOf(other)}`);
      }
    }
  });
}
