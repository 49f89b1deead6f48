// Every widget in each theme and size: accessibility, the directory's rules, and a screenshot to look at.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { ENGINES, eventually, showTool } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { screenshot } from "../support/places.js";
import { slowUnless } from "../support/slow.js";
import { SAMPLES, heightOf, views } from "../support/widgets.js";

const client = await connect((await startDemo()).url);

const PHONE = { deviceCapabilities: { touch: true, hover: false }, containerDimensions: { maxHeight: 500 } };
const LOOKS = {
  light: [736, {}],
  dark: [736, { theme: "dark" }],
  narrow: [360, PHONE],
  "right-to-left": [320, { ...PHONE, locale: "ar-EG" }],
  fullscreen: [1280, { displayMode: "fullscreen" }],
};

/** Plain `tests/run` checks the picker in every look (a theme and size), and each other widget only in these. */
const QUICK_LOOKS = {
  "trip-planner": ["dark", "right-to-left"],
  "data-explorer": ["fullscreen"],
  "diff-review": ["light", "narrow"],
  "ticket-board": ["narrow"],
  "image-lab": ["narrow"],
  "flow-board": ["dark", "right-to-left"],
  gallery: ["light", "right-to-left"],
};

/** Runs in the widget. Links in a sentence, and marks on a map, may be smaller than a fingertip. */
function faults(isInline) {
  const name = (element) => element.outerHTML.slice(0, 90);
  const shown = [...document.querySelectorAll("body *")].filter(
    (element) => element.checkVisibility() && !element.closest("[aria-hidden]"),
  );
  const target = (control) =>
    (["checkbox", "radio"].includes(control.type)
      ? control.closest("label, .mw-field")
      : control
    ).getBoundingClientRect();
  // WCAG asks for 24 px, and Claude's directory for 44 on a touch screen.
  const least = document.documentElement.dataset.density === "touch" ? 43.5 : 23.5;
  const small = shown.filter(
    (element) =>
      element.matches("button, input, select, textarea") &&
      Math.min(target(element).width, target(element).height) < least,
  );
  const scrolling = shown.filter(
    (element) =>
      isInline &&
      element.scrollHeight > element.clientHeight + 1 &&
      /auto|scroll/.test(getComputedStyle(element).overflowY),
  );
  const { scrollWidth, clientWidth } = document.documentElement;
  const moving = document.getAnimations().map((animation) => `moves: ${animation.animationName}`);
  return [
    ...small.map((element) => `small: ${name(element)}`),
    ...scrolling.map((element) => `scrolls: ${name(element)}`),
    ...moving,
    ...(scrollWidth > clientWidth ? ["too wide"] : []),
  ];
}

async function violations(frame, theme) {
  // The page is transparent, so axe is told what the host puts behind it.
  await frame.evaluate(
    (colour) => (document.documentElement.style.background = colour),
    theme === "dark" ? "#1f1f23" : "#fff",
  );
  const pageRules = ["landmark-one-main", "page-has-heading-one", "region"];
  const rules = Object.fromEntries(pageRules.map((rule) => [rule, { enabled: false }]));
  const { violations: certain, incomplete } = await frame.evaluate((options) => axe.run(options), { rules });
  // axe takes text in the colour of its background to be hidden on purpose.
  const isInvisible = (node) => node.any.some(({ data }) => data?.messageKey === "equalRatio");
  const invisible = incomplete.map(({ id, nodes }) => ({ id, nodes: nodes.filter(isInvisible) }));
  return [...certain, ...invisible].flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}

for (const [widget, [tool, input, ready]] of Object.entries(SAMPLES)) {
  for (const [look, [width, context]] of Object.entries(LOOKS)) {
    test(`${widget}, ${look}`, slowUnless(QUICK_LOOKS[widget]?.includes(look) ?? true), async (t) => {
      const options = { viewport: { width, height: 800 }, reducedMotion: "reduce" };
      const { page, frame } = await showTool(t, client, tool, input, {
        context,
        page: options,
        scriptSources: ENGINES.wasm,
      });
      await frame.locator(ready).first().waitFor();
      await frame.evaluate(axe.source);
      const isInline = look !== "fullscreen";
      const found = [];
      for await (const view of views(widget, frame, isInline)) {
        const misfit = async () => {
          const outer = await heightOf(page);
          const inner = await frame.evaluate(() => document.body.offsetHeight);
          const fits = Math.abs(outer - inner) <= 1 && inner <= (context.containerDimensions?.maxHeight ?? Infinity);
          return fits ? "" : `${view} is ${inner} px tall, in a frame of ${outer}`;
        };
        if (isInline) await eventually(misfit, "");
        await page.mouse.move(0, 799);
        await page.locator("iframe").screenshot({ path: screenshot(`${widget}${view.toLowerCase()}-${look}`) });
        const inaccessible = width > 700 ? await violations(frame, context.theme) : [];
        found.push(
          ...[...inaccessible, ...(await frame.evaluate(faults, isInline))].map((fault) => `${view} ${fault}`),
        );
      }
      assert.deepEqual(found, []);
    });
  }
}
