// Theme, locale and size.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../support/chromium.js";
import { contextChange, onEachBridge, openProbe, post, sent, shows, toolResult } from "../support/probe.js";

const style = (frame, selector, property) =>
  frame.locator(selector).evaluate((node, name) => getComputedStyle(node)[name], property);
const heights = async (page) => (await sent(page, "ui/notifications/size-changed")).map(({ height }) => height);

onEachBridge((html) => {
  test("nothing is painted before the host's theme, which beats the system's and outlasts other changes", async (t) => {
    const record = `<script>painted = new Set(); (function look() {
      if (document.getElementById("state") && getComputedStyle(document.body).opacity != 0) painted.add(getComputedStyle(document.documentElement).colorScheme);
      requestAnimationFrame(look);
    })()</script>`;
    const { page, frame } = await openProbe(
      t,
      { html: record + html, context: { theme: "dark" } },
      { colorScheme: "light" },
    );
    await post(page, contextChange({ locale: "fr" }));
    await eventually(() => frame.locator("html").getAttribute("lang"), "fr");
    await eventually(() => frame.evaluate(() => [...painted]), ["dark"]);
    assert.equal(await style(frame, "#state", "color"), "rgb(243, 243, 245)");
  });

  test("variables, fonts, safe area, locale, time zone and direction follow the host live", async (t) => {
    const { page, frame } = await openProbe(t, {
      html,
      context: { theme: "light", locale: "not a locale", timeZone: "Mars/Olympus" },
    });
    await shows(frame, "#formats", /^1,234.5 /);
    const styles = {
      variables: { "--color-text-primary": "light-dark(rgb(1, 2, 3), red)" },
      css: { fonts: '@font-face { font-family: Host; src: local("x") }' },
    };
    await post(
      page,
      contextChange({ styles, locale: "de-DE", timeZone: "Asia/Tokyo", safeAreaInsets: { top: 9, bottom: null } }),
    );
    await shows(frame, "#formats", "1.234,5 01.01.1970, 09:00");
    assert.deepEqual(
      [await style(frame, "#state", "color"), await style(frame, "body", "paddingTop")],
      ["rgb(1, 2, 3)", "9px"],
    );
    assert.deepEqual(await frame.evaluate(() => [...document.fonts].map(({ family }) => family)), ["Host"]);
    await post(page, contextChange({ styles: { variables: {} }, locale: "ar-EG" }));
    await eventually(() => style(frame, "body", "direction"), "rtl");
    assert.equal(await style(frame, "#state", "color"), "rgb(27, 27, 31)");
  });

  for (const css of ["html, body { height: 100% }", "#state { min-height: 100vh }", "#state { height: 200vh }"]) {
    test(`the size settles with ${css}`, async (t) => {
      const { page } = await openProbe(t, { html: `${html}<style>${css}</style>` });
      await eventually(async () => (await heights(page)).length > 0, true);
      await sleep(1200);
      const reports = await sent(page, "ui/notifications/size-changed");
      assert.ok(reports.length <= 4, JSON.stringify(reports));
      assert.ok(reports.every((report) => report.height > 0 && !("width" in report)));
    });
  }

  test("the height follows the content up and down, and content scrolls if the host ignores it", async (t) => {
    const { page, frame } = await openProbe(t, { html, resizes: false });
    const content = () => frame.evaluate(() => Math.ceil(document.body.getBoundingClientRect().height));
    for (const text of ["long ".repeat(2000), "short"]) {
      await post(page, toolResult({ text }));
      await shows(frame, "#state", new RegExp(text.slice(0, 5)));
      await eventually(async () => (await heights(page)).at(-1) - (await content()), 0);
    }
    assert.ok(await frame.evaluate(() => (scrollTo(0, 50), scrollY === 50)));
  });

  test("a fixed widget reports its setting, and a filling one the host's room", async (t) => {
    // Hide the page's skeleton, because it was built for a different sizing mode.
    const bare = html.replace('id="mcp-widget-skeleton"', "hidden");
    const sized = (sizing) => bare.replace('"sizing":"content"', `"sizing":${JSON.stringify(sizing)}`);
    const fixed = await openProbe(t, { html: sized({ fixed: 222 }) });
    await eventually(() => heights(fixed.page), [222]);
    const { page, frame } = await openProbe(t, {
      html: sized("fill"),
      context: { containerDimensions: { maxHeight: 5000 } },
    });
    await eventually(() => heights(page), [500]);
    await post(page, contextChange({ containerDimensions: { height: 400 } }));
    await eventually(() => heights(page), [500, 400]);
    await eventually(() => style(frame, "body", "height"), "400px");
  });

  test("the widget knows when it is scrolled out of view", async (t) => {
    const { page, frame } = await openProbe(t, { html });
    await shows(frame, "#visible", "true");
    await page.evaluate(() => void (document.body.style.paddingTop = "3000px"));
    await shows(frame, "#visible", "false");
    await page.evaluate(() => scrollTo(0, 3000));
    await shows(frame, "#visible", "true");
  });
});
