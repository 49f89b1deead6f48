// Sample calls of the demo's widgets, and what tests read from them.

export const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

const CART = `use crate::money::Cents;

/// What the customer pays.
pub fn total(items: &[Item]) -> u32 {
    let mut sum = 0;
    for item in items {
        sum += item.price;
    }
    sum
}
${Array.from({ length: 12 }, (_, at) => `const TAX_${at}: u32 = ${at};\n`).join("")}`;

const STEPS = { order: "Order comes in", stock: "Is it in stock?", pack: "Pack", reorder: "Reorder", ship: "Ship" };
const ARROWS = ["order stock", "stock pack", "stock reorder", "pack ship"];

export const FLOW = {
  title: "Order handling",
  nodes: Object.entries(STEPS).map(([id, label]) => ({ id, label })),
  edges: ARROWS.map((ends) => ends.split(" ")).map(([from, to]) => ({ from, to })),
};

/** For each widget: its tool, the tool's arguments, and a selector that matches once the widget is fully drawn. */
export const SAMPLES = {
  "contact-picker": ["pick_contact", {}, "[role=option]"],
  "trip-planner": [
    "plan_trip",
    { destination: "Lisbon", start: inDays(40), end: inDays(47), travelers: 2 },
    "[name=end]:enabled",
  ],
  "data-explorer": ["explore_data", { sql: "SELECT * FROM orders" }, "button:has-text('CSV')"],
  "diff-review": [
    "review_diff",
    {
      path: "src/cart.rs",
      before: CART,
      after: CART.replace("-> u32", "-> Cents")
        .replace("item.price", "item.price * item.count")
        .replace("= 11", "= 12"),
    },
    "mark",
  ],
  "ticket-board": ["show_tickets", {}, ".mw-table-row .mw-menu"],
  "image-lab": ["edit_image", {}, ".picture"],
  "flow-board": ["draw_flow", FLOW, ".node"],
  gallery: ["show_gallery", {}, "select"],
};

/** Steps through a widget's views, such as tabs and dialogs, and yields a name suffix once each view is shown. */
export async function* views(widget, frame, isInline) {
  async function tab(name) {
    await frame.getByRole("tab", { name }).click();
    return `-${name}`;
  }
  yield "";
  if (widget === "data-explorer") {
    for (const name of ["Groups", "Chart"]) yield await tab(name);
  } else if (widget === "ticket-board") {
    const press = (role, name) => frame.getByRole(role, { name }).first().click();
    yield press("checkbox", "Select row").then(() => "-selected");
    yield press("button", "Actions for").then(() => "-menu");
    yield press("menuitem", "Edit").then(() => "-dialog");
    yield press("tab", "Attachments")
      .then(() => frame.locator(".mw-skeleton").waitFor({ state: "detached" }))
      .then(() => "-attachments");
  } else if (widget === "image-lab") {
    for (const name of ["Crop", "Size", "Look", "Save"]) yield await tab(name);
  } else if (widget === "gallery" && isInline) {
    const choice = frame.getByLabel("Component");
    for (const name of (await choice.locator("option").allInnerTexts()).slice(1))
      yield choice.selectOption(name).then(() => `-${name.split(" ")[0]}`);
  }
}

const totals = (type) => Array.from({ length: 40 }, (_, at) => `let total_${at} = ${type}::from(${at});\n`).join("");

/** A diff with a single change that is longer than one page of the widget. */
export const LONG_DIFF = { path: "src/totals.rs", before: totals("u32"), after: totals("Cents") };

/** The computations of the engine corpus. Each gives lines of text. */
export const CORPUS = ["casts", "integers", "floats", "floatText", "maps", "unaligned", "floatBits", "longExpressions"];

export const heightOf = (page) => page.locator("iframe").evaluate((frame) => frame.clientHeight);

export const contextOf = (page) => page.evaluate(() => host.heard.updatemodelcontext.at(-1)?.content?.[0]?.text ?? "");

export async function downloadsOf(page) {
  const files = await page.evaluate(() => host.heard.downloadfile.map(({ contents }) => contents[0].resource));
  return files.map(({ text, blob }) => text ?? Buffer.from(blob, "base64").toString());
}

export const button = (frame, name) => frame.getByRole("button", { name, exact: true });

/** Presses the explorer's CSV button, and gives the fields of each row. None may hold a comma or a line break. */
export async function exportedRows(page, frame) {
  await page.evaluate(() => (host.heard.downloadfile.length = 0));
  await button(frame, "CSV").click();
  await page.waitForFunction(() => host.heard.downloadfile.length > 0);
  const [csv] = await downloadsOf(page);
  return csv
    .split("\r\n")
    .slice(1, -1)
    .map((line) => line.split(","));
}

/** Moves a finger through the positions `xs`, at the height `y`. */
export async function drag(page, xs, y) {
  const screen = await page.context().newCDPSession(page);
  for (const [at, x] of xs.entries()) {
    await screen.send("Input.dispatchTouchEvent", { type: at ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
