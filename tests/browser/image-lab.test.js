// The image lab. The images that it saves are compared with Pillow's output.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { ENGINES, WORKERS, eventually } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { compareWithPillow, makePhotos, openLab } from "../support/image-lab.js";
import { SLOW } from "../support/slow.js";
import { button } from "../support/widgets.js";

const client = await connect((await startDemo()).url);
const photo = makePhotos("small");

function assertNear(facts, mean, most = 255) {
  assert.ok(facts.mean <= mean && facts.most <= most, JSON.stringify({ ...facts, colours: undefined }));
}

test("the edits are Pillow's, and the files the same in a worker and on both engines", async (t) => {
  const files = [];
  for (const scriptSources of [WORKERS, ENGINES.wasm, ENGINES.js]) {
    const lab = await openLab(t, client, scriptSources);
    const sample = await lab.save("PNG");
    await lab.open(photo("plain.png"));
    await lab.set("Crop", "Top %", 25);
    await lab.tab("Size");
    await button(lab.frame, "Rotate right").click();
    assert.equal(await lab.size(), "301 × 603");
    await lab.set("Size", "Width", 250);
    await lab.set("Look", "Blur", 2);
    await lab.set("Look", "Saturation", -100);
    files.push([sample, await lab.save("PNG"), await lab.save("JPEG")]);
    // The photo stays in the browser.
    const calls = await lab.page.evaluate(() => host.heard.calltool.map(({ name }) => name));
    assert.deepEqual(calls, scriptSources === WORKERS ? [] : ["draw_sample_image"]);
  }
  assert.ok(files.every((each) => JSON.stringify(each) === JSON.stringify(files[0])));

  const [, png, jpeg] = files[0];
  assert.deepEqual([png.uri, jpeg.mimeType], ["file:///plain%20(edited).png", "image/jpeg"]);
  const steps = [
    ["crop", [0, 100, 603, 401]],
    ["rotate", 90],
    ["resize", [250, 501]],
    ["blur", 2],
    ["grey", 0],
  ];
  assertNear(compareWithPillow(photo("plain.png"), png.blob, steps), 1, 6);
  assertNear(compareWithPillow(photo("plain.png"), jpeg.blob, steps), 1.5, 10);
});

test("files as people have them", SLOW, async (t) => {
  const lab = await openLab(t, client, WORKERS);
  async function reopened(name, format = "PNG", steps = []) {
    await lab.open(photo(name));
    return compareWithPillow(photo(name), (await lab.save(format)).blob, steps);
  }

  await t.test("each EXIF orientation is honoured, in the preview too", async () => {
    for (const name of [1, 2, 3, 4, 5, 6, 7, 8].map((each) => `turned-${each}.jpg`).concat("turned.png")) {
      assertNear(await reopened(name), 1, 6);
      assertNear(compareWithPillow(photo(name), await lab.shown()), 1, 6);
    }
  });

  await t.test("progressive, grey, CMYK and palette pictures", async () => {
    for (const name of ["progressive.jpg", "grey.jpg", "cmyk.jpg", "palette.png"])
      assertNear(await reopened(name), 1.5);
  });

  await t.test("a colour profile is kept, and what is cut is said", async () => {
    for (const format of ["JPEG", "PNG"]) assert.equal((await reopened("profiled.jpg", format)).hasProfile, true);
    await lab.open(photo("deep.png"));
    assert.equal(await lab.news(), "Its 16 bits of colour are cut to 8.");
  });

  await t.test("a strong blur leaves no seams, and does not spread what is hidden", async () => {
    await lab.open(photo("plain.png"));
    await lab.set("Look", "Blur", 12);
    assertNear(compareWithPillow(photo("plain.png"), (await lab.save("PNG")).blob, [["blur", 12]]), 2, 16);
    await lab.open(photo("transparent.png"));
    await lab.set("Look", "Blur", 12);
    assert.deepEqual(compareWithPillow(photo("transparent.png"), (await lab.save("PNG")).blob).colours, [[0, 0, 255]]);
  });
});

test("a file with no end marker, or with zeros between its segments, opens as in a browser", async (t) => {
  const lab = await openLab(t, client, WORKERS);
  const zeros = Buffer.alloc(20);
  /** Inserts zeros before each table marker, scan marker and end marker of a JPEG file. */
  const padded = (file) =>
    Buffer.from(file.toString("latin1").replaceAll(/\xff[\xc4\xd9-\xdb]/g, `${zeros}$&`), "latin1");
  for (const [source, name, change] of [
    ["turned-6.jpg", "endless.jpg", (file) => file.subarray(0, -2)],
    ["turned-6.jpg", "zeros.jpg", padded],
    ["progressive.jpg", "endless-progressive.jpg", (file) => Buffer.concat([file.subarray(0, -2), zeros])],
    ["progressive.jpg", "zeros-progressive.jpg", padded],
    ["plain.png", "endless.png", (file) => file.subarray(0, -12)],
  ]) {
    writeFileSync(photo(name), change(readFileSync(photo(source))));
    await t.test(name, async () => {
      await lab.open(photo(name));
      assertNear(compareWithPillow(photo(source), await lab.shown()), 1.5);
    });
  }
});

test("what a file says of its colours and orientation holds on screen, when saved, and for the model", async (t) => {
  const coloured = makePhotos("coloured");
  const lab = await openLab(t, client, WORKERS, { capabilities: { updateModelContext: { text: {}, image: {} } } });
  for (const [name, twin = name] of [
    ["wide.png"],
    ["wide.jpg"],
    ["grey.png"],
    ["press.jpg"],
    ["gamma.png", "gamma-twin.png"],
    ["p3.png", "p3-twin.png"],
  ]) {
    await t.test(name, async () => {
      await lab.open(coloured(name));
      assertNear(compareWithPillow(coloured(twin), await lab.shown()), 2.5);
      assert.equal(await lab.news(), "");
      assertNear(compareWithPillow(coloured(twin), (await lab.save("PNG")).blob), 2.5);
    });
  }

  await t.test("a saved JPEG keeps the wide gamut, and the model, which reads no profile, gets sRGB", async () => {
    await lab.open(coloured("wide.png"));
    const saved = compareWithPillow(coloured("wide.png"), (await lab.save("JPEG")).blob);
    await button(lab.frame, "Show to the model").click();
    await eventually(lab.news, /The model will see it/);
    const [, image] = await lab.page.evaluate(() => host.heard.updatemodelcontext[0].content);
    const sent = compareWithPillow(coloured("wide.png"), image.data);
    assert.deepEqual([saved.hasProfile, sent.hasProfile], [true, false]);
    for (const facts of [saved, sent]) assertNear(facts, 6);
  });

  await t.test("colours that cannot be followed are said to be", async () => {
    for (const name of ["hdr.png", "spoilt-profile.png"]) {
      await lab.open(coloured(name));
      assert.match(await lab.news(), /colours may be wrong/);
    }
  });
});

test("a file that cannot be opened is explained, and the picture stays", async (t) => {
  const lab = await openLab(t, client, ENGINES.js);
  const [jpeg, png] = ["turned-1.jpg", "plain.png"].map((name) => readFileSync(photo(name)));
  writeFileSync(photo("half.jpg"), jpeg.subarray(0, jpeg.length / 2));
  writeFileSync(photo("half.png"), png.subarray(0, png.length / 2));
  writeFileSync(photo("gap.jpg"), Buffer.concat([jpeg.subarray(0, jpeg.length / 2), jpeg.subarray(-2)]));
  writeFileSync(photo("spoilt.png"), Buffer.from(png).fill(0, 5000, 5100));
  writeFileSync(photo("text.png"), "hello");
  writeFileSync(photo("empty.jpg"), "");
  for (const [names, message] of [
    [["half.jpg", "half.png"], /cut short/],
    [["gap.jpg", "spoilt.png"], /damaged/],
    [["text.png", "empty.jpg"], /neither a JPEG nor a PNG/],
    [["vast.jpg", "vast.png"], /6000 × 5000 pixels is past the limit of 25 megapixels/],
  ]) {
    for (const name of names) {
      await lab.choose(photo(name));
      await lab.frame.getByText(`${name} was not opened.`).waitFor({ timeout: 20_000 });
      assert.match(await lab.alert(), message);
    }
  }
  assert.equal(await lab.size(), "960 × 640");
  await lab.set("Size", "Width", 9000);
  await lab.tab("Save");
  await button(lab.frame, "Save JPEG").click();
  assert.match(await lab.alert(), /9000 × 6000 pixels is past the limit/);
});

test("a drop opens, a drag crops, the histogram follows, and each step can be undone", async (t) => {
  const lab = await openLab(t, client, ENGINES.js);
  const { frame, page } = lab;
  const dataTransfer = await frame.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "<b>Zoë.png"));
      return transfer;
    },
    [...readFileSync(photo("transparent.png"))],
  );
  await frame.locator("canvas").dispatchEvent("drop", { dataTransfer });
  await frame.getByRole("heading", { name: "<b>Zoë.png" }).waitFor();
  await lab.settled();

  const { x, y, width, height } = await frame.locator("canvas").boundingBox();
  await page.mouse.move(x + width * 0.25, y + height * 0.25);
  await page.mouse.down();
  await page.mouse.move(x + width + 50, y + height + 5);
  await page.mouse.up();
  // The pointer lands on a whole pixel of the screen.
  const cropped = await lab.size();
  assert.match(cropped, /^300 × 22[4-6]$/);

  const peakOfRed = async () => / (\d+),0\b/.exec(await frame.locator("polygon").first().getAttribute("points"))[1];
  await eventually(peakOfRed, "0");
  await lab.set("Look", "Brightness", 50);
  await eventually(peakOfRed, "16");
  await button(frame, "Undo").click();
  await eventually(peakOfRed, "0");
  assert.equal(await lab.size(), cropped);
  await button(frame, "Undo").click();
  assert.equal(await lab.size(), "400 × 300");
  assert.equal(await button(frame, "Undo").isDisabled(), true);
});

test("the model is shown a small copy, and only when the user asks", async (t) => {
  const lab = await openLab(t, client, ENGINES.wasm, { capabilities: { updateModelContext: { text: {}, image: {} } } });
  await lab.set("Size", "Width", 1920);
  await lab.tab("Save");
  assert.equal(await lab.page.evaluate(() => host.heard.updatemodelcontext.length), 0);
  await button(lab.frame, "Show to the model").click();
  await eventually(lab.news, "The model will see it with your next message.");
  const [text, image] = await lab.page.evaluate(() => host.heard.updatemodelcontext[0].content);
  assert.match(text.text, /"sample.jpg".*1920 × 1280/);
  assert.deepEqual(compareWithPillow(photo("plain.png"), image.data).size, [1024, 683]);
});

test("saving can be cancelled", async (t) => {
  const lab = await openLab(t, client, ENGINES.js);
  await lab.set("Size", "Width", 6000);
  await lab.set("Look", "Blur", 20);
  await lab.tab("Save");
  await button(lab.frame, "Save JPEG").click();
  await button(lab.frame, "Cancel").click();
  await lab.set("Size", "Width", 96);
  assert.deepEqual(compareWithPillow(photo("plain.png"), (await lab.save("PNG")).blob).size, [96, 64]);
});

test("a photo of 12 megapixels is opened and saved on the JavaScript engine", SLOW, async (t) => {
  const lab = await openLab(t, client, ENGINES.js);
  const large = makePhotos("large");
  await lab.choose(large("large.png"));
  await button(lab.frame, "Cancel").click();
  await lab.open(large("large.jpg"));
  assert.equal(await lab.size(), "3,000 × 4,000");
  assertNear(compareWithPillow(large("large.jpg"), (await lab.save("JPEG")).blob), 4);
});
