// A widget with Tailwind and an npm package, in a folder with a space and an accent in its name.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually, mountBare, openPage } from "../support/chromium.js";
import { root } from "../support/places.js";
import { copyProject, fails } from "../support/project.js";

const project = copyProject();

function write(name, text) {
  mkdirSync(path.dirname(project.file(name)), { recursive: true });
  writeFileSync(project.file(name), text);
}

function install(folder, name, script) {
  write(`${folder}/node_modules/${name}/package.json`, JSON.stringify({ name, license: "ISC", main: "main.js" }));
  write(`${folder}/node_modules/${name}/main.js`, script);
}

test("an npm package is bundled from the nearest node_modules, with its notice, and again when it changes", async (t) => {
  project.edit(t, "plain/src/lib.rs", (text) =>
    text
      .replace("#[wasm_bindgen]\nextern", '#[wasm_bindgen(module = "@shop/log")]\nextern')
      .replace("    #[wasm_bindgen(js_namespace = console)]\n", ""),
  );
  const script = (prefix) =>
    `import mark from "mark"; export const log = (text) => console.log("${prefix}" + mark + text);`;
  install(".", "mark", 'module.exports = "</script>é ";');
  install(".", "@shop/log", script("far"));
  for (const prefix of ["near", "newer"]) {
    install("plain", "@shop/log", script(prefix));
    const html = project.widget("plain");
    const page = await openPage(t);
    const logged = [];
    assert.match(html, /ISC: @shop\/log, mark/);
    page.on("console", (message) => logged.push(message.text()));
    await mountBare(page, { html });
    await eventually(() => logged.join(), new RegExp(`${prefix}</script>é first words`));
  }

  write("plain/node_modules/@shop/log/log.css", "a { color: red }");
  install("plain", "@shop/log", `import "./log.css"; ${script("")}`);
  fails(project.tryWidget("plain"), /log\.css, which would be lost/);
});

test("Tailwind takes a sheet as people write and save it, and names a class that it does not know", async (t) => {
  const sheet = `\uFEFF@import "tailwindcss";\r
@font-face { font-family: "Café Sans"; src: url("../fonts/é 1.woff2") format("woff2"); }\r
@plugin "../plugin.cjs";\r
@source "../../shared-views";\r
body { @apply p-7; }\r
`;
  write("plain/plugin.cjs", 'module.exports = ({ addUtilities }) => addUtilities({ ".mine": { order: 7 } });');
  write("shared-views/lib.rs", 'view! { <p class="mine" /> }');
  mkdirSync(project.file("plain/fonts"));
  cpSync(path.join(root, "widgets/ticket-board/fonts/figtree-latin.woff2"), project.file("plain/fonts/é 1.woff2"));
  project.edit(t, "plain/Cargo.toml", (text) => text.replace("compress", "tailwind = true\ncompress"));
  project.edit(t, "plain/src/plain.css", () => sheet);
  project.edit(t, "plain/src/lib.rs", (text) => `${text}\npub const CLASS: &str = "mt-3 shadow-sm bg-danger";\n`);
  const html = project.widget("plain");
  const page = await openPage(t);
  assert.equal(html.match(/\.mt-3\{/g).length, 1);
  assert.match(html, /\.mine\{order:7\}/);
  const frame = await mountBare(page, { html });
  await frame.locator("html[data-engine]").waitFor({ state: "attached" });
  const found = await frame.evaluate(async () => {
    document.body.className = "mt-3 shadow-sm bg-danger";
    document.documentElement.style.setProperty("--shadow-sm", "0 0 5px red");
    const { paddingTop, backgroundColor, boxShadow } = getComputedStyle(document.body);
    const fonts = await document.fonts.load('1em "Café Sans"');
    return [paddingTop, backgroundColor, boxShadow.endsWith("rgb(255, 0, 0) 0px 0px 5px 0px"), fonts.length];
  });
  assert.deepEqual(found, ["28px", "rgb(253, 235, 234)", true, 1]);

  write("plain/src/plain.css", sheet.replace("p-7", "p-seven"));
  fails(project.tryWidget("plain"), /Tailwind[^]*p-seven/);
});
