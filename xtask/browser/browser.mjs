// Serves a folder on 127.0.0.1 and opens pages in headless Chromium. Run `npm ci` here first.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  // WebGL in software, so that pixels do not depend on a graphics card.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const found = names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  if (!found) throw new Error("chromium is not on PATH; install it to run the browser tests");
  return found;
}

/** Serves `folder` on a free port while `use(url)` runs. */
export async function withServer(folder, use) {
  const server = createServer(sirv(folder, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    return await use(`http://127.0.0.1:${server.address().port}/`);
  } finally {
    server.close().closeAllConnections();
  }
}

/**
 * Opens `url` and gives `use` its Playwright page. Fails as soon as the page throws or logs an
 * error. `options` are those of Playwright's `newPage`, such as `viewport`.
 */
export async function withPage(url, use, options = {}) {
  // An emulated ratio alone does not reach the sizes that a ResizeObserver reports in device pixels.
  const args = [...FLAGS, `--force-device-scale-factor=${options.deviceScaleFactor ?? 1}`];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  try {
    const page = await browser.newPage(options);
    const failed = new Promise((_, reject) => {
      page.on("pageerror", reject);
      page.on("console", (message) => {
        const from = message.location().url;
        if (message.type() === "error" && !from.endsWith("/favicon.ico")) {
          reject(new Error(`the page logged an error: ${message.text()} (${from})`));
        }
      });
    });
    return await Promise.race([failed, page.goto(url).then(() => use(page))]);
  } finally {
    await browser.close();
  }
}
