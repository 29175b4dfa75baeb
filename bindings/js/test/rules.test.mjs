// Loading projects, and rules on maps and worlds of one's own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as plain from "tilewright";
import * as tw from "tilewright/rules";

const TEXT = `
tile = 16
[[material]]
name = "rock"
sheet = "wall #1.png"
[[rule]]
name = "drip"
pattern = ["R", "w"]
legend = { R = "rock", w = { is = "rock", layer = "wet" } }
sheet = "wall #1.png"
mirror = "y"
`;
const picture = readFileSync(new URL("./phaser/wall.png", import.meta.url));
const load = (text) =>
  tw.loadProject("art/a.toml", {
    read: async (path) => ({ "art/a.toml": text, "art/wall #1.png": picture })[path],
  });
await tw.init();

test("a world of one's own gets a project's rules, and follows another layer", async () => {
  const project = await load(TEXT);
  const [world, wet] = [0, 1].map(() => new plain.World(project.materials, 2));
  project.giveRules(world, "cave");
  assert.deepEqual([world.rules, world.otherLayers], [["drip"], ["wet"]]);
  assert.deepEqual(world.cellToPixel(2, 0), { x: 32, y: 0, width: 16, height: 16 });
  world.setOtherLayer("wet", wet);
  assert.equal(world.load(-1, 0, Uint8Array.of(0, 0, 1, 0)).addedDecals.length, 0);

  wet.load(-1, 0, Uint8Array.of(1, 0, 0, 0));
  const [drip, ...others] = world.follow("wet", wet, wet.chunkArea(-1, 0)).addedDecals;
  assert.deepEqual([drip.x, drip.y, drip.flip.y, drip.source.width, others], [-2, 1, true, 16, []]);
  assert.deepEqual([...world.unload(-1, 0).removedDecals], [drip]);
  assert.throws(() => world.follow("wet", world, wet.chunkArea(0, 0)), /itself/);
});

test("a mistake is underlined, and a missing file is named", async () => {
  await assert.rejects(load(TEXT.replace('"w"]', '"x"]')), /a.toml, line 8.*\n.*\n.*\^/);
  await assert.rejects(load(TEXT.replace("wall #1", "gone")), /art\/gone.png/);
  await assert.rejects(tw.loadLdtk("gone.ldtk"), /gone.ldtk/);
  const project = await load(TEXT);
  assert.throws(() => project.layer("cave"), /no layer "cave": there are none/);
});

test("it says when the smaller module was loaded first", () => {
  const both = `await (await import("tilewright")).init();
    await (await import("tilewright/rules")).init();`;
  const run = () =>
    execFileSync(process.execPath, ["--input-type=module", "-e", both], { stdio: "pipe" });
  assert.throws(run, /loaded without rules/);
});
