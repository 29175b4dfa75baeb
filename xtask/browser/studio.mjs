// Plays a session in the web studio, and leaves its screenshots and downloads for `xtask` to judge.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { withPage, withServer } from "./browser.mjs";

const { site, downloads, shots, sheet, prop, level, session } = JSON.parse(process.argv[2]);

const PNG_CHIP = [856, 328];

/** Waits until what was last done has been drawn. */
const settle = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
  });

async function started(page) {
  await page.waitForFunction(() => document.title.includes("Untitled"));
  await settle(page);
}

async function press(page, keys) {
  await page.keyboard.press(keys);
  await settle(page);
}

async function stroke(page, [from, to]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
  await settle(page);
}

async function shoot(page, name) {
  await page.mouse.move(...session.rest);
  await settle(page);
  await page.screenshot({ path: join(shots, name) });
}

/** Drops these files on the page together. */
async function drop(page, ...paths) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files)
        transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    paths.map((path) => [basename(path), [...readFileSync(path)]]),
  );
  await page.dispatchEvent("#studio", "drop", { dataTransfer });
}

/** The unsaved work that the page has kept, as text in which the names of its files can be seen. */
const kept = (page) =>
  page.evaluate(async () => {
    const result = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("tilewright-studio"));
    const records = await result(database.transaction("unsaved").objectStore("unsaved").getAll());
    return records.map((bytes) => new TextDecoder("latin1").decode(bytes)).join("");
  });

/** Those of `keys` that, with Ctrl, the browser is told to leave to the studio. */
const claimed = (page, keys) =>
  page.evaluate(
    (keys) =>
      keys.filter(
        (key) =>
          !dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: true, cancelable: true })),
      ),
    keys,
  );

async function until(what, isDone) {
  for (
    const start = Date.now();
    !(await isDone());
    await new Promise((go) => setTimeout(go, 100))
  ) {
    assert(Date.now() - start < 60_000, `gave up waiting for ${what}`);
  }
}

async function download(page, keys, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, keys)]);
  await file.saveAs(join(downloads, name ?? file.suggestedFilename()));
}

async function onLaptop(page) {
  const [questions, pickers] = [[], []];
  // The browser takes a moment to start handing pickers over, and loses one that opens before then.
  page.on("filechooser", (picker) => pickers.push(picker));
  page.on("dialog", (dialog) => dialog.accept().then(() => questions.push(dialog.type())));
  await started(page);
  assert.deepEqual(await claimed(page, ["=", "0", "e", "g", "l", "r"]), ["=", "0", "e", "g"]);
  await stroke(page, session.wall);
  await stroke(page, session.undone);
  await press(page, "Control+z");
  await drop(page, sheet);
  await until("the sheet to be taken in", async () => (await kept(page)).includes("brick.png"));
  await stroke(page, session.brick);
  await shoot(page, "studio-page.png");

  await page.reload();
  await started(page);
  assert.deepEqual(questions, ["beforeunload"], "leaving unsaved work must be questioned");
  await shoot(page, "studio-page-reloaded.png");

  await press(page, "Control+e");
  await download(page, "Enter");
  await press(page, "Control+e");
  await page.screenshot({ path: join(shots, "studio-page-export.png") });
  await page.mouse.click(...PNG_CHIP);
  await settle(page);
  await download(page, "Enter");
  await download(page, "Control+s");
  await until("nothing to be unsaved", async () => (await kept(page)) === "");

  await page.reload();
  await started(page);
  assert(!(await page.title()).startsWith("•"), "saved work must come back as saved");
  await shoot(page, "studio-page-saved.png");

  await press(page, "ArrowRight");
  const [x, y] = session.wall[0];
  const glance = () => page.screenshot({ clip: { x: x - 64, y, width: 72, height: 8 } });
  const panned = await glance();
  await page.reload();
  await started(page);
  assert(panned.equals(await glance()), "the view must come back as it was left");
  await press(page, "Delete");
  await download(page, "Control+s", "cleared.zip");
  const unpainted = await glance();
  await press(page, "Control+o");
  await until("the file picker", () => pickers.length > 0);
  await pickers[0].setFiles(join(downloads, "tilewright-project.zip"));
  await until("the saved wall to show", async () => !unpainted.equals(await glance()));
  await shoot(page, "studio-page-reopened.png");
  assert.equal(questions.length, 1, "leaving saved work needs no question");
}

/** A tab's unsaved work is its own while it is open, and the next tab's once it has closed. */
async function inTwoTabs(page, url) {
  const context = await page.context().browser().newContext({ viewport: page.viewportSize() });
  const open = async () => {
    const tab = await context.newPage();
    tab.on("dialog", (dialog) => dialog.accept());
    await tab.goto(url);
    await started(tab);
    return tab;
  };
  const isUnsaved = async (tab) => (await tab.title()).startsWith("•");
  const first = await open();
  await press(first, "Enter");
  await drop(first, sheet);
  await until("the sheet to be kept", async () => (await kept(first)).includes("brick.png"));
  const second = await open();
  assert(!(await isUnsaved(second)), "a tab must not take the work of one that is open");
  await second.close();
  await first.close();
  await until("a closed tab's work to come back", async () => {
    const tab = await open();
    return (await isUnsaved(tab)) || tab.close();
  });
}

/** Cutting and pasting, on a screen of two pixels to the point. */
async function onRetina(page) {
  await started(page);
  await stroke(page, session.wall);
  await until("the stroke to be kept", async () => (await kept(page)) !== "");
  await press(page, "r");
  await stroke(page, session.wall);
  for (const keys of ["Control+x", "Control+v"]) {
    const before = await kept(page);
    await page.mouse.move(...session.undone[0]);
    await press(page, keys);
    await until(`${keys} to change the map`, async () => (await kept(page)) !== before);
  }
}

/** A rule is made by eye, and then a Tiled map is painted with its own art. */
async function withRulesAndTiled(page) {
  const ratio = await page.evaluate(() => devicePixelRatio);
  await started(page);
  await press(page, "d");
  const corner = () => page.screenshot({ clip: { x: 0, y: 0, width: 32, height: 32 } });
  const undimmed = await corner();
  await drop(page, prop);
  await until("its dialog to dim the window", async () => !undimmed.equals(await corner()));
  await settle(page);
  await stroke(page, [session.middle, session.middle]);
  await press(page, "Enter");
  await until("the rule to be kept", async () => (await kept(page)) !== "");
  await shoot(page, `studio-rules-${ratio}.png`);
  await download(page, "Control+s", `rules-${ratio}.zip`);

  await drop(page, ...readdirSync(level).map((name) => join(level, name)));
  await page.waitForFunction(() => document.title.startsWith("map.tmx"));
  await settle(page);
  await stroke(page, [session.middle, session.middle]);
  await shoot(page, `studio-tiled-${ratio}.png`);
  await download(page, "Control+s", `painted-${ratio}.tmx`);
}

async function onPhone(page) {
  await started(page);
  await page.touchscreen.tap(195, 400);
  await until("a tap to paint", async () => (await page.title()).startsWith("•"));
  await page.screenshot({ path: join(shots, "studio-phone.png") });
}

await withServer(site, async (url) => {
  await withPage(url, onLaptop, { viewport: { width: 1360, height: 820 } });
  await withPage(url, onRetina, { viewport: { width: 1360, height: 820 }, deviceScaleFactor: 2 });
  for (const deviceScaleFactor of [1, 2]) {
    await withPage(url, withRulesAndTiled, {
      viewport: { width: 1360, height: 820 },
      deviceScaleFactor,
    });
  }
  await withPage("about:blank", (page) => inTwoTabs(page, url));
  await withPage(url, onPhone, {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
});
