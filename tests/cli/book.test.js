// The manual as mdBook builds it.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openPage } from "../support/chromium.js";
import { execute } from "../support/cli.js";
import { root, screenshot } from "../support/places.js";
import { succeeds } from "../support/project.js";
import { SLOW } from "../support/slow.js";

const read = (...parts) => readFileSync(path.join(root, ...parts), "utf8");
const linksOf = (text) => [...text.matchAll(/\]\(([^)]+)\)/g)].map(([, target]) => target);
const pages = readdirSync(path.join(root, "docs")).filter((name) => name.endsWith(".md") && name !== "SUMMARY.md");

test("every page is in the table of contents, and links to no file that the book lacks", () => {
  assert.deepEqual(linksOf(read("docs/SUMMARY.md")).toSorted(), pages.toSorted());
  assert.deepEqual(
    pages.flatMap((name) => linksOf(read("docs", name)).filter((target) => target.startsWith("../"))),
    [],
  );
});

test("the book builds, its search finds the usual terms, and agents get all of its text", SLOW, async (t) => {
  assert.doesNotMatch(succeeds(await execute("mdbook", ["build"], { cwd: root })), /WARN|ERROR/);

  const page = await openPage(t);
  for (const [term, expected] of [
    ["debounce", "data.html"],
    ["invalidate", "data.html"],
    ["elicitation", "questions.html"],
    ["accessibility", "components.html"],
    ["i18n", "translation.html"],
  ]) {
    await page.goto(`${pathToFileURL(path.join(root, "target/book/html/index.html"))}?search=${term}`);
    await page.locator(`#mdbook-searchresults a[href^="${expected}"]`).first().waitFor();
  }
  await page.screenshot({ path: screenshot("book") });

  const fullText = read("target/book/llms/llms-full.txt");
  for (const name of pages) assert.ok(fullText.includes(read("docs", name).trim()), name);
  const listed = linksOf(read("target/book/llms/llms.txt"));
  assert.deepEqual(listed.toSorted(), [...pages, "llms-full.txt"].toSorted());
  assert.ok(listed.every((name) => existsSync(path.join(root, "target/book/llms", name))));
});
