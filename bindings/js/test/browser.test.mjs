// The examples in Chromium. `cargo xtask e2e bindings` runs this, with INSTALLED naming a folder
// that holds the installed tarball and a copy of them. Screenshots are left there for it to compare.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build, createServer } from "vite";
import { withPage, withServer } from "../../../xtask/browser/browser.mjs";

const folder = process.env.INSTALLED;
assert(folder, "INSTALLED is not set: run `cargo xtask e2e bindings`");

const phaser = fileURLToPath(import.meta.resolve("phaser"));
const config = { root: join(folder, "phaser"), logLevel: "error", resolve: { alias: { phaser } } };

// The cells to dig, each as [x, y].
const CLICKS = JSON.parse(process.env.CLICKS);

function digAndShoot(url, name) {
  const nextFrames = () =>
    new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return withPage(url, async (page) => {
    const canvas = page.locator("canvas");
    await canvas.waitFor();
    for (const [x, y] of CLICKS) {
      await page.evaluate(nextFrames);
      await canvas.click({ position: { x: 32 * x + 16, y: 32 * y + 16 } });
    }
    await page.evaluate(nextFrames);
    await canvas.screenshot({ path: join(folder, name) });
  });
}

test("a page with no bundler", () =>
  withServer(folder, (url) =>
    withPage(`${url}page.html`, (page) => page.getByText("-1 5 -1 -1 11 26 -1 4 34").waitFor()),
  ));

test("Phaser, built by Vite", async () => {
  await build(config);
  await withServer(join(config.root, "dist"), (url) => digAndShoot(url, "built.png"));
});

test("Phaser, on Vite's development server", async () => {
  const server = await createServer({
    ...config,
    server: { host: "127.0.0.1", port: 0, fs: { allow: [folder] } },
  });
  try {
    await digAndShoot((await server.listen()).resolvedUrls.local[0], "served.png");
  } finally {
    await server.close();
  }
});
